package emitters

import (
	"fmt"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// swarm returns the emitter's node and its first layer that has a swarm.
func (e Emitter) swarm() (n *node, layer int, err error) {
	if e.system != nil {
		if err := e.system.usable(); err != nil {
			return nil, 0, err
		}
	}
	if n = e.live(); n == nil {
		return nil, 0, ErrRemoved
	}
	layer = slices.IndexFunc(n.instance.Effect.Source.Layers, func(l particles.Layer) bool { return l.Swarm != nil })
	if layer < 0 {
		return nil, 0, fmt.Errorf("%w: the emitter has no swarm", snapshot.ErrKind)
	}
	return n, layer, nil
}

// centreOf is where a swarm's emitter is in a Particle Life file.
func centreOf(size particles.Vec3) kernel.Vec3 {
	return kernel.Vec3{X: float32(size.X), Y: float32(size.Y), Z: float32(size.Z)}.Scale(0.5)
}

// SaveLife returns the emitter's first swarm as a Particle Life world, which
// [snapshot.Write] stores as version 1. It waits for the GPU as [System.Save]
// does. An emitter with no swarm gives [snapshot.ErrKind].
func (e Emitter) SaveLife() (*snapshot.Life, error) {
	n, layer, err := e.swarm()
	if err != nil {
		return nil, err
	}
	in := n.instance
	swarm, program := clone.Of(in.Effect.Layers[layer].Swarm), &in.Effect.Layers[layer].Rules
	life := &snapshot.Life{Size: swarm.Size, Colors: swarm.Colors, Attraction: swarm.Attraction, MinRadius: swarm.MinRadius, MaxRadius: swarm.MaxRadius}
	centre, flat := centreOf(life.Size), life.Dimensions() == 2
	floats := make([]float32, 0, (in.Count(layer)+in.Waiting(layer))*(2*life.Dimensions()+1))
	err = in.ReadPieces(layer, func(slots []kernel.Slot, traits []kernel.Traits) {
		for i := range slots {
			at, v, species := slots[i].PositionAge.XYZ().Add(centre), &slots[i].VelocityLife, float32(kernel.SpeciesOf(program, traits[i].Pose))
			if flat {
				floats = append(floats, at.X, at.Y, v.X, v.Y, species)
			} else {
				floats = append(floats, at.X, at.Y, at.Z, v.X, v.Y, v.Z, species)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	life.Particles = floats
	return life, nil
}

// LoadLife gives the emitter's first swarm a Particle Life world's size, colours,
// matrices and particles, centred on the emitter. The layer keeps its looks, and
// the swarm its walls, friction and forces. The layer's capacity grows if it
// must, and its rates and bursts are taken away. To start from nothing, make the
// emitter with [snapshot.Life.Effect]. If LoadLife fails, nothing has changed.
// It opens WebGPU, and waits, only if the swarm is large enough to run there.
//
// A 3D world for a flat swarm, or the reverse, gives [snapshot.ErrDimensions].
// A [*snapshot.Scene], or an emitter with no swarm, gives [snapshot.ErrKind].
func (e Emitter) LoadLife(state snapshot.State) error {
	n, layer, err := e.swarm()
	if err != nil {
		return err
	}
	if _, isScene := state.(*snapshot.Scene); isScene {
		return fmt.Errorf("%w: it is a scene, not a Particle Life world", snapshot.ErrKind)
	}
	life, _ := state.(*snapshot.Life)
	if err := life.Validate(); err != nil {
		return err
	}
	for _, value := range life.Particles {
		if math.Abs(float64(value)) > particles.MaxMagnitude {
			return world.Numbers("particles", float64(value))
		}
	}
	effect := e.Effect()
	l := &effect.Layers[layer]
	if flat := l.Swarm.Size.Z == 0; flat != (life.Dimensions() == 2) {
		return fmt.Errorf("%w: it is %dD, and the swarm is %dD", snapshot.ErrDimensions, life.Dimensions(), 5-life.Dimensions())
	}
	l.Capacity = max(n.instance.Effect.Layers[layer].Capacity, life.Count())
	l.Rate, l.RatePerPixel, l.Bursts = 0, 0, nil
	l.Swarm.Size, l.Swarm.Colors = life.Size, life.Colors
	l.Swarm.Attraction, l.Swarm.MinRadius, l.Swarm.MaxRadius = life.Attraction, life.MinRadius, life.MaxRadius

	defer e.system.beginLoading()()
	defer e.system.trim()
	if err := n.instance.Refill(effect, layer, life.Count(), lifeFiller(life)); err != nil {
		return err
	}
	if n.pools != nil && n.pools[layer] != nil {
		_, description := (*pool.Handle[*particles.Layer])(n.pools[layer]).Open()
		*description = n.instance.Effect.Source.Layers[layer]
	}
	n.wake()
	n.particlesChanged()
	return nil
}

// lifeFiller returns a function that converts a world's next particles at each call.
func lifeFiller(life *snapshot.Life) func([]kernel.Slot, []kernel.Traits) {
	const white = -1 // as a packed tint
	floats, centre, flat := life.Particles, centreOf(life.Size), life.Dimensions() == 2
	return func(slots []kernel.Slot, traits []kernel.Traits) {
		f := floats
		for i := range slots {
			s := &slots[i]
			if flat {
				s.PositionAge, s.VelocityLife = kernel.Vec4{X: f[0] - centre.X, Y: f[1] - centre.Y}, kernel.Vec4{X: f[2], Y: f[3], W: kernel.Forever}
				traits[i], f = kernel.Traits{Tint: white, Pose: int32(f[4])}, f[5:]
			} else {
				s.PositionAge, s.VelocityLife = kernel.Vec4{X: f[0] - centre.X, Y: f[1] - centre.Y, Z: f[2] - centre.Z}, kernel.Vec4{X: f[3], Y: f[4], Z: f[5], W: kernel.Forever}
				traits[i], f = kernel.Traits{Tint: white, Pose: int32(f[6])}, f[7:]
			}
		}
		floats = f
	}
}
