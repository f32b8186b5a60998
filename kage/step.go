package kage

import (
	"cmp"
	"fmt"
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Step reads nothing back, unless a layer reports its hits.
func (d *device) Step(batch *backend.Batch) (err error) {
	defer catchNoGame(&err)
	if err := cmp.Or(d.uploadPrograms(), d.uploadWorld(batch), d.uploadStaged(batch)); err != nil {
		return err
	}
	d.located.forget()
	put(d.inputs.world[:], batch.World, worldScalars)
	for generation := range particles.MaxGenerations {
		for i, job := range batch.Jobs {
			if job.Layer.Generation == generation {
				d.stepPool(job, &batch.Steps[i])
			}
		}
		d.copyBack()
	}
	for i, job := range batch.Jobs {
		if job.Layer.Swarm != nil {
			d.stepSwarm(job, batch.Steps[i])
		}
	}
	d.copyBack()
	d.stats.Submissions++
	if batch.MostImpacts == 0 {
		return nil
	}
	if err := d.gatherImpacts(batch); err != nil {
		return fmt.Errorf("%w: %w", backend.ErrImpactsLost, err)
	}
	return nil
}

func (d *device) stepPool(job backend.Job, step *kernel.Step) {
	// An emitter's particles get their traits at birth. A sub-emitter's can be
	// born in any slot.
	firstBorn := max(int(step.Newborn), 0)
	if job.Parent != nil {
		firstBorn = 0
		put(d.inputs.programs[1][:], &job.Parent.Rules, kernel.ProgramWords)
	}
	d.quads.reset()
	for _, s := range backend.Stretches(&step.Window) {
		count := s.To - s.From
		d.quads.cover(stateGrid, s.Slot, count)
		older := max(firstBorn-s.From, 0)
		d.quads.cover(traitGrid, s.Slot+older, count-older)
		if job.Layer.Rules.Flags&kernel.FlagEvents != 0 {
			d.quads.cover(stateGrid, s.Slot+int(step.Window.Capacity), count)
		}
	}
	d.drawBackBuffer(job, step, stepping(job.Layer, job.Parent))
}

func (d *device) stepSwarm(job backend.Job, step kernel.Step) {
	// A fragment shader cannot sort particles into cells.
	step.CellsX, step.CellsY, step.CellsZ = 1, 1, 1
	d.findPulls(job, &step)
	d.quads.reset()
	for _, s := range backend.Stretches(&step.Window) {
		d.quads.cover(stateGrid, s.Slot, s.To-s.From)
	}
	step.Window.Count = 0
	d.drawBackBuffer(job, &step, swarming)
}

// pullGrid is narrow, because fragments run in squares and a thin row wastes them.
var pullGrid = grid{perRow: 64, cell: image.Pt(1, 1)}

func (d *device) findPulls(job backend.Job, step *kernel.Step) {
	const axes = 3
	d.fit(&d.tables.pulls, image.Pt(pullGrid.perRow, pullGrid.rows(axes*int(step.Window.Capacity))))
	d.inputs.setStep(job.Layer, step)
	d.inputs.answer = [4]int32{int32(pullGrid.perRow), 0, axes}
	d.quads.reset()
	d.quads.cover(pullGrid, 0, axes*int(step.Window.Count))
	d.draw(d.tables.pulls, d.pages[job.Page].image, &d.quads, pulling)
}

// drawBackBuffer fills the quads in a page's back buffer, and notes them for copyBack.
func (d *device) drawBackBuffer(job backend.Job, step *kernel.Step, v variant) {
	if len(d.quads.indices) == 0 {
		return
	}
	p := d.pages[job.Page]
	d.inputs.setStep(job.Layer, step)
	d.draw(p.backBuffer, p.image, &d.quads, v)
	if len(p.changed.indices) == 0 {
		d.stepped = append(d.stepped, p)
	}
	p.changed.join(&d.quads)
}

func (d *device) copyBack() {
	for _, p := range d.stepped {
		d.draw(p.image, p.backBuffer, &p.changed, copying)
		p.changed.reset()
	}
	clear(d.stepped)
	d.stepped = d.stepped[:0]
}
