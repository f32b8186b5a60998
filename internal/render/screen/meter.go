package screen

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/render/mesh"
)

// Meter measures what the two routes cost on this machine. It runs one short trial
// at a time, so that no frame is held up for long.
type Meter struct {
	canvas  Canvas
	sources render.Sources
	atlases effect.Atlases
	// target is drawn on, and dot is read to wait for that.
	target, dot *ebiten.Image
	picture     picture

	costs     render.Costs
	measuring int // index of the cost
	render.Gauge
}

// The sides of the trials' sprites, in pixels.
const (
	smallSide = 4
	largeSide = 128
)

// Step runs the next trial in a running game, and says whether the costs are now
// known. It must not be called during a drawing.
func (m *Meter) Step(painter backend.Painter, sources *render.Sources) (costs render.Costs, done bool, err error) {
	if m.target == nil {
		if m.target, err = (textures{}).NewTexture(backend.TrialSize); err != nil {
			return costs, false, err
		}
		m.dot, m.atlases, m.sources.Workers = newImage(image.Pt(1, 1)), effect.Atlases{}, sources.Workers
		m.canvas.Sources, m.canvas.Target = &m.sources, m.target
	}
	const largeArea, stripPixels = largeSide * largeSide, backend.StripTiles * backend.TileBytes / 4
	// A trial copies pixels and then uploads them. In a game, the copy of one frame
	// overlaps the upload of the last, which leaves about this much.
	const overlapped = 0.75
	// Each has the first and the greatest amount to try, and the units in one of that amount.
	trials := [...]struct {
		cost        *float64
		first, most int
		units       float64
		run         func(amount int) (time.Duration, error)
	}{
		{&m.costs.Quad, 1 << 15, 1 << 15, 1, func(count int) (time.Duration, error) { return m.timeQuads(count, smallSide, false) }},
		{&m.costs.QuadFill, 1 << 6, 1 << 12, largeArea, func(count int) (time.Duration, error) { return m.timeQuads(count, largeSide, true) }},
		{&m.costs.OverlayFill, 1 << 8, 1 << 12, largeArea, func(count int) (time.Duration, error) { return m.timeOverlay(painter, count) }},
		{&m.costs.Carry, 1 << 6, 1 << 8, stripPixels / overlapped, func(strips int) (time.Duration, error) { return m.timeCarry(painter, strips) }},
	}
	trial := trials[m.measuring]
	took, err := trial.run(m.Amount(trial.first))
	if err != nil {
		return costs, false, err
	}
	if each, known := m.Record(took, trial.most); known {
		*trial.cost = each / trial.units
		m.measuring++
	}
	return m.costs, m.measuring == len(trials), nil
}

// Close frees everything, and starts again.
func (m *Meter) Close() {
	m.canvas.Close()
	for _, img := range [...]*ebiten.Image{m.target, m.dot, m.picture.image} {
		deallocate(img)
	}
	*m = Meter{}
}

// timed is how long some drawing on the target takes the host, or with finished set, how
// long until the GPU has done it too.
func (m *Meter) timed(finished bool, draw func() error) (time.Duration, error) {
	wait := func() error {
		m.dot.DrawImage(m.target, nil)
		_, err := atlas.Read(m.dot)
		return err
	}
	if err := wait(); err != nil {
		return 0, err
	}
	start := time.Now()
	if err := draw(); err != nil || !finished {
		return time.Since(start), err
	}
	err := wait()
	return time.Since(start), err
}

func (m *Meter) timeQuads(count int, side float64, finished bool) (time.Duration, error) {
	trial, err := backend.NewTrial(count, side, m.atlases)
	if err != nil {
		return 0, err
	}
	var sprites backend.HostSprites
	pools := []mesh.Pool{{Item: &trial.Item, Source: &sprites, Number: sprites.Add(&trial.Item, &trial.Memory)}}
	plan := &render.Plan{Target: render.Target{Size: backend.TrialSize}, Steps: []render.Step{{Kind: render.DrawQuads, Range: backend.Range{To: 1}}}}
	return m.timed(finished, func() error {
		defer m.canvas.End()
		if err := m.canvas.Begin(plan, pools); err != nil {
			return err
		}
		return m.canvas.drawQuads(plan, 0)
	})
}

func (m *Meter) timeOverlay(painter backend.Painter, count int) (time.Duration, error) {
	trial, err := backend.NewTrial(count, largeSide, m.atlases)
	if err != nil {
		return 0, err
	}
	return painter.Time(trial)
}

// timeCarry brings some strips of clear tiles to the target.
func (m *Meter) timeCarry(painter backend.Painter, strips int) (time.Duration, error) {
	r, all := &m.picture.request, backend.Range{To: strips}
	r.Frame = backend.Frame{Size: backend.TrialSize, KeepClear: true, Surfaces: []backend.Surface{{Strips: all, Crop: image.Rectangle{Max: backend.TrialSize}}}}
	for i := range strips {
		r.Strips = append(r.Strips, backend.Strip{Y: int32(i * backend.TileSide % backend.TrialSize.Y), Tiles: 1<<backend.StripTiles - 1})
	}
	return m.timed(true, func() error {
		const slot = backend.PaintSlots - 1
		if err := painter.Paint(&r.Frame, slot); err != nil {
			return err
		}
		if _, err := painter.Result(slot, true, &m.canvas.result); err != nil {
			return err
		}
		m.canvas.upload(&m.picture, &m.canvas.result)
		m.canvas.composite(m.target, &m.picture, render.Overlay{Strips: all})
		return nil
	})
}
