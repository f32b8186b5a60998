package snapshot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
)

// A Life is a Particle Life world, as version 1 stores it. The file has no
// walls, friction or forces: those are the [particles.Swarm]'s that it is loaded
// into. Reading a file and writing it again keeps every float's bits and every
// header value, those of unknown keys included.
type Life struct {
	// Size is the world's extent in pixels. A Z of zero makes it flat.
	Size particles.Vec3
	// Colors has one colour for each species, from 1 to [particles.MaxSpecies].
	Colors []particles.Color
	// Attraction[a][b] is what species a feels toward b, usually -1 to 1.
	Attraction [][]float64
	// MinRadius[a][b] is in pixels.
	MinRadius [][]float64
	// MaxRadius[a][b] is in pixels.
	MaxRadius [][]float64
	// Particles has x, y, vx, vy and the species' index for each particle of a
	// flat world, and otherwise x, y, z, vx, vy, vz and the index. The world
	// runs from 0 to Size, in pixels, and velocities are in px/s.
	Particles []float32

	// others are the header's values that the fields do not hold.
	others map[string]json.RawMessage
}

// Dimensions is 2 or 3.
func (l *Life) Dimensions() int {
	if l.Size.Z == 0 {
		return 2
	}
	return 3
}

func (l *Life) floatsPerParticle() int { return 2*l.Dimensions() + 1 }

// Count is the number of particles.
func (l *Life) Count() int { return len(l.Particles) / l.floatsPerParticle() }

// Effect returns an effect of one layer, with a copy of the world's rules, no
// walls, and room for its particles. It has no births: Emitter.LoadLife in
// package emitters puts the particles in.
func (l *Life) Effect() *particles.Effect {
	swarm := &particles.Swarm{Colors: l.Colors, Attraction: l.Attraction, MinRadius: l.MinRadius, MaxRadius: l.MaxRadius, Size: l.Size}
	return &particles.Effect{Layers: []particles.Layer{{
		Capacity: max(l.Count(), 1), Space: particles.SpaceLocal, Swarm: clone.Of(swarm), Size: particles.Fixed(6),
	}}}
}

// Validate returns the first thing wrong with the world. Reading, writing and
// loading all validate it.
func (l *Life) Validate() error {
	if l == nil {
		return errEmpty
	}
	return cmp.Or(l.checkRules(), l.checkParticles())
}

func (l *Life) checkRules() error {
	species := len(l.Colors)
	if err := cmp.Or(snapfile.Within("species", int64(species), particles.MaxSpecies), snapfile.Within("particles", int64(l.Count()), particles.MaxCapacity)); err != nil {
		return err
	}
	numbers := []float64{l.Size.X, l.Size.Y, l.Size.Z}
	for _, c := range l.Colors {
		numbers = append(numbers, c.R, c.G, c.B, c.A)
	}
	for i, matrix := range l.matrices() {
		if len(*matrix) != species {
			return fmt.Errorf("%w: %s has %d rows for %d species", ErrCount, matrixKeys[i], len(*matrix), species)
		}
		for _, row := range *matrix {
			if len(row) != species {
				return fmt.Errorf("%w: %s has a row of %d for %d species", ErrCount, matrixKeys[i], len(row), species)
			}
			numbers = append(numbers, row...)
		}
	}
	for _, n := range numbers {
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return fmt.Errorf("%w: a size, colour, rule or radius is %g", ErrNotFinite, n)
		}
	}
	if err := l.Effect().Validate(); err != nil {
		return fmt.Errorf("%w: %w", ErrHeader, err)
	}
	return nil
}

func (l *Life) checkParticles() error {
	stride, species := l.floatsPerParticle(), float32(len(l.Colors))
	if len(l.Particles)%stride != 0 {
		return fmt.Errorf("%w: %d floats are not a whole number of particles of %d", ErrCount, len(l.Particles), stride)
	}
	for i, value := range l.Particles {
		if value-value != 0 {
			return fmt.Errorf("%w: particle %d has %g", ErrNotFinite, i/stride, value)
		}
	}
	for i := stride - 1; i < len(l.Particles); i += stride {
		if index := l.Particles[i]; index < 0 || index >= species || index != float32(int32(index)) {
			return fmt.Errorf("%w: particle %d is of species %g, and there are %g", ErrSpecies, i/stride, index, species)
		}
	}
	return nil
}

func (l *Life) matrices() [3]*[][]float64 {
	return [3]*[][]float64{&l.Attraction, &l.MinRadius, &l.MaxRadius}
}
