package wgsl

import (
	"math"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/particles"
)

// stepChecks has a layer for each kernel that steps. Their positions are
// continuous in every input, so that no rounding can tip a sound device into failing.
func stepChecks() []particles.Layer {
	const count = 300 // more than one workgroup
	plain := particles.Layer{
		Name: "the plain step", Capacity: count, Life: particles.Between(1, 2),
		Shape: particles.Shape{Kind: particles.ShapeRectangle, Width: 80, Height: 60},
		Speed: particles.Between(50, 200), Direction: particles.Between(0, 2*math.Pi),
		Gravity: particles.Vec3{Y: 400}, Drag: 1.5,
	}
	full := plain
	full.Name, full.Turbulence.Strength, full.Orbit = "the step with forces", 900, particles.Between(-2, 2)
	swarm := particles.Layer{Name: "the swarm's step", Capacity: count, Space: particles.SpaceLocal, Swarm: &particles.Swarm{
		Colors: []particles.Color{{A: 1}}, Size: particles.Vec3{X: 200, Y: 200}, Walls: particles.WallsNone, Force: 20,
		Attraction: [][]float64{{1}}, MinRadius: [][]float64{{8}}, MaxRadius: [][]float64{{24}},
	}}
	return []particles.Layer{plain, full, swarm}
}

// checkStep bears and moves the same particles on the device and in Go, and
// compares where they end.
func (b *device) checkStep() error {
	// In pixels. Sound devices differ from Go by about a thousandth of this.
	const tolerance = 0.1
	t, err := b.startTrial(stepChecks()...)
	if err != nil {
		return err
	}
	defer b.endTrial(t)
	got, err := stepTwice(b, t)
	if err != nil {
		return err
	}

	var workers parallel.Workers
	defer workers.Close()
	reference, err := cpu.Open(backend.Config{Programs: b.programTable, Workers: &workers})
	if err != nil {
		return err
	}
	defer reference.Close()
	inGo := trial{Compiled: t.Compiled}
	if inGo.region, err = reference.Alloc(t.Slots); err != nil {
		return err
	}
	want, err := stepTwice(reference, inGo)
	if err != nil {
		return err
	}

	for _, l := range t.Layers {
		for i := l.Base; i < l.Base+l.Capacity; i++ {
			at, expected := got[i].PositionAge, want[i].PositionAge
			// Written so that a NaN fails.
			if !(at.XY().Sub(expected.XY()).Length() <= tolerance && math.Abs(float64(at.W-expected.W)) <= 1e-4) {
				return b.wrong(l.Name, "a particle's position and age are %v, and should be %v", at, expected)
			}
		}
	}
	return nil
}

// stepTwice fills every pool of a trial in one step, moves it in another, and
// returns all the slots.
func stepTwice(on backend.Backend, t trial) ([]kernel.Slot, error) {
	const dt = 1.0 / 30
	still := kernel.Vec4{X: 1, W: 1}
	batch := backend.Batch{World: &kernel.World{Ground: kernel.NoGround}}
	for _, l := range t.Layers {
		step := kernel.Step{Window: t.window(l), Dt: dt, FromAxes: still, ToAxes: still, RunCount: 1}
		step.Runs[0] = kernel.Run{End: step.Window.Count, Age: dt, Staged: kernel.AlongPath}
		if l.Swarm != nil {
			step.CellsX, step.CellsY, step.CellsZ = l.Cells(l.Capacity)
		}
		batch.Steps, batch.Jobs = append(batch.Steps, step), append(batch.Jobs, backend.Job{Page: t.region.Page, Layer: l})
	}
	if err := on.Step(&batch); err != nil {
		return nil, err
	}
	for i := range batch.Steps {
		batch.Steps[i].Newborn, batch.Steps[i].RunCount = batch.Steps[i].Window.Count, 0
	}
	if err := on.Step(&batch); err != nil {
		return nil, err
	}
	slots := make([]kernel.Slot, t.Slots)
	return slots, on.Read(t.region.Page, t.region.Base, slots, make([]kernel.Traits, t.Slots))
}
