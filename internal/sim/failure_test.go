package sim_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/particles"
)

// failingBackend refuses to step while its error is set.
type failingBackend struct {
	backend.Backend
	err error
}

func (f *failingBackend) Step(batch *backend.Batch) error {
	if f.err != nil {
		return f.err
	}
	return f.Backend.Step(batch)
}

// The emitter makes a birth a tick, and jumps far enough in the failed tick to move
// its pool's origin. Its particles go down at 10 px a tick, and each leaves a trail.
func TestAFailedStepIsToldAndMovesNothing(t *testing.T) {
	for _, cause := range []error{backend.ErrTooLarge, atlas.ErrNoGame} {
		failing := &failingBackend{}
		engine, err := sim.New(sim.Config{Forced: backend.CPU, Openers: backend.Openers{CPU: func(config backend.Config) (_ backend.Backend, err error) {
			failing.Backend, err = cpu.Open(config)
			return failing, err
		}}})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(engine.Close)
		in, err := engine.Play(&particles.Effect{Layers: []particles.Layer{
			{Name: "parent", Rate: 16, Life: particles.Fixed(0.5), Drift: particles.Drift{Y: particles.Fixed(160)}},
			{Parent: &particles.Parent{Layer: "parent", On: particles.TriggerTrail}, Rate: 16, Life: particles.Fixed(0.01)},
		}}, 1)
		if err != nil {
			t.Fatal(err)
		}
		tick := func(x float64, err error) {
			failing.err, in.Continuous = err, false
			engine.Queue(in, geom.Affine{A: 1, D: 1, X: x}, 1.0/16)
			engine.Tick(1.0 / 16)
		}
		tick(0, nil)
		tick(0, nil)
		for range 20 { // longer than a life
			tick(5000, fmt.Errorf("%w: the true cause", cause))
		}
		tick(0, nil)

		if len(engine.Notices) == 0 || !errors.Is(engine.Notices[0], cause) {
			t.Errorf("the notices are %v, want %v", engine.Notices, cause)
		}
		p := in.Expose(0)
		slots, _, err := in.Read(p)
		if err != nil || len(slots) != 3 || p.Emitted != 3 || p.Dropped != 20 || in.Count(1) != 3*int(in.Effect.Layers[1].Rules.ChildrenPerParent) {
			t.Fatalf("%d particles and %d children's slots, with %d emitted and %d dropped (%v)", len(slots), in.Count(1), p.Emitted, p.Dropped, err)
		}
		for i, slot := range slots {
			at, box := geom.Point(p.OriginX+float64(slot.PositionAge.X), p.OriginY+float64(slot.PositionAge.Y), 0), in.Extent(0).Box
			if at != geom.Point(0, 10*float64(2-i), 0) || box.Union(at) != box {
				t.Errorf("particle %d is at %v, and the bounds are %v", i, at, box)
			}
		}
	}
}
