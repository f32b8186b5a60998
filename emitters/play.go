package emitters

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
)

// Variation returns what SetVariation was given.
func (e Emitter) Variation() particles.Variation {
	if n := e.live(); n != nil {
		return n.instance.Variation
	}
	return particles.Variation{}
}

// SetVariation varies this emitter's play of its effect, in place of any earlier
// variation. It compiles nothing and copies no particle, so it suits every shot and
// explosion: call it straight after Play. Particles that are already alive, or that
// the game gives to [particles.Pool.Emit], keep their own speeds, lives and scales,
// and take on only Size and the scaled forces.
func (e Emitter) SetVariation(variation particles.Variation) error {
	n, err := e.live(), variation.Validate()
	if n != nil && err == nil && variation != n.instance.Variation {
		n.instance.SetVariation(variation)
		n.wake()
		n.particlesChanged()
	}
	return err
}

// Attractor returns what SetAttractor was given.
func (e Emitter) Attractor() particles.Attractor {
	if n := e.live(); n != nil {
		return n.instance.Attractor
	}
	return particles.Attractor{}
}

// SetAttractor gives the emitter an attractor of its own, in world pixels, which no other
// emitter feels. It acts beside the system's, on the same layers: those with an
// Attraction and its Group. The zero value is none. To move it, call this again.
func (e Emitter) SetAttractor(attractor particles.Attractor) error {
	n, err := e.live(), world.CheckAttractor("attractor", &attractor)
	if n != nil && err == nil {
		n.instance.Attractor = attractor
	}
	return err
}

// BurstOptions are the options of [Emitter.BurstAt].
type BurstOptions struct {
	// Count is the births in each layer that is not a sub-emitter. Zero does not mean
	// none: it is all of each layer's own Bursts at once, times the emitter's intensity
	// and variation.
	Count int
	// Rotation turns the burst clockwise from the emitter's own axes, in radians. With
	// a Direction around 0, it is the way that the particles fly.
	Rotation float64
	// Scale multiplies shapes, speeds and sizes, as a node's scale does. Zero means 1.
	Scale float64
	// Tint multiplies the colour, and is kept to 8 bits a channel, from 0 to 1. The zero
	// value is opaque white. Sub-emitters take it if they have InheritColor.
	Tint particles.Color
	// UserData is the particles' [particles.Particle.UserData].
	UserData int
}

// BurstAt adds a burst at a position in the world, at the next update. The emitter
// stays where it is, and may be stopped. Each burst keeps its own place, direction and
// colour, so one emitter serves all of a game's hit sparks. options may be nil.
//
// Past 16,384 bursts between two updates the error is [particles.ErrStagingFull].
func (e Emitter) BurstAt(x, y float64, options *BurstOptions) error {
	if options == nil {
		options = &BurstOptions{}
	}
	tint := cmp.Or(options.Tint, particles.Color{R: 1, G: 1, B: 1, A: 1})
	if err := cmp.Or(world.Numbers("position", x, y), world.Numbers("rotation", options.Rotation), world.Numbers("tint", tint.R, tint.G, tint.B, tint.A),
		upTo("count", float64(options.Count), particles.MaxCapacity), upTo("scale", options.Scale, snapfile.MaxBurstScale)); err != nil {
		return err
	}
	n := e.live()
	if n == nil {
		return nil
	}
	if options.Count == 0 && !slices.ContainsFunc(n.instance.Effect.Layers, func(l *effect.Layer) bool { return len(l.Bursts) > 0 }) {
		return &particles.FieldError{Field: "count", Reason: "is needed, because no layer of the effect has bursts of its own"}
	}
	if !n.instance.AddBurst(&sim.Burst{
		X: x, Y: y, Rotation: options.Rotation, Scale: cmp.Or(options.Scale, 1), Count: options.Count, UserData: options.UserData,
		Tint: kernel.PackColor(kernel.Vec4{X: float32(tint.R), Y: float32(tint.G), Z: float32(tint.B), W: float32(tint.A)}),
	}, snapfile.MaxBursts) {
		return particles.ErrStagingFull
	}
	n.announced = false
	n.wake()
	return nil
}

func upTo(field string, value, most float64) error {
	if value >= 0 && value <= most {
		return nil
	}
	return &particles.FieldError{Field: field, Reason: fmt.Sprintf("is %.10g, but must be from 0 to %.10g", value, most)}
}

// converted is nil for an empty list.
func converted[From, To any](list []From, convert func(From) To) (all []To) {
	for _, item := range list {
		all = append(all, convert(item))
	}
	return all
}

func savedUserDataRun(run pool.UserDataRun) snapfile.UserDataRun {
	return snapfile.UserDataRun{First: run.First, Count: run.Count, UserData: int64(run.UserData)}
}

func loadedUserDataRun(run snapfile.UserDataRun) pool.UserDataRun {
	return pool.UserDataRun{First: run.First, Count: run.Count, UserData: int(run.UserData)}
}
