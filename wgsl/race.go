package wgsl

import (
	"image"
	"math"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// rasterisers says which compute rasterisers beat the render pass on this
// device. Each rounds in its own way, so a snapshot keeps the choice.
type rasterisers struct {
	tiled, blends bool
	// These say that a rasteriser passed its check. No other is ever switched on.
	canTile, canBlend bool
}

// Tiled says that small additive sprites are summed in a compute shader.
func (r *rasterisers) Tiled() bool { return r.tiled }

// SetTiled overrides the timing, but not the check.
func (r *rasterisers) SetTiled(tiled bool) { r.tiled = tiled && r.canTile }

// Blended says that other sprites are blended in a compute shader.
func (r *rasterisers) Blended() bool { return r.blends }

// SetBlended overrides the timing, but not the check.
func (r *rasterisers) SetBlended(blended bool) { r.blends = blended && r.canBlend }

// The races scatter up to raceCount particles over raceArea.
const raceCount = 1 << 18

var raceArea = image.Rect(0, 0, 1024, 512)

// timeRasterisers times each compute rasteriser against the render pass, and
// sets the budget from the faster way to draw small particles.
func (b *device) timeRasterisers() error {
	turned := particles.Between(0, math.Pi)
	t, err := b.startTrial(
		particles.Layer{Capacity: raceCount, Size: particles.Fixed(8), Rotation: turned, Blend: particles.BlendAdditive},
		particles.Layer{Capacity: raceCount / 16, Size: particles.Fixed(32), Rotation: turned},
	)
	if err != nil {
		return err
	}
	defer b.endTrial(t)

	slots, traits := make([]kernel.Slot, t.Slots), make([]kernel.Traits, t.Slots)
	for i := range slots {
		bits := int(uint32(kernel.Scramble(int32(i))) >> 1)
		slots[i].PositionAge = kernel.Vec4{X: float32(bits % raceArea.Dx()), Y: float32(bits / raceArea.Dx() % raceArea.Dy())}
		slots[i].VelocityLife.W, traits[i].Tint = 1, -1
	}
	if err := b.Write(t.region.Page, t.region.Base, slots, traits); err != nil {
		return err
	}
	faint := func(l *effect.Layer) backend.Item {
		item := t.item(l)
		item.View.Tint.W = 0.01
		return item
	}
	sparks, smoke := faint(t.Layers[0]), faint(t.Layers[1])
	// A slow device races with an eighth of the particles, so that it still opens
	// soon. That is as few as the compute rasterisers take.
	const slow, part = 25 * time.Millisecond, 8
	few := sparks
	few.View.Window.Count /= part
	if took, err := b.fastestPaint(few); err != nil {
		return err
	} else if took > slow {
		sparks, smoke.View.Window.Count = few, smoke.View.Window.Count/part
	}
	whole, err := b.race(b.SetTiled, sparks)
	if err != nil {
		return err
	}
	few.View.Window.Count = 1
	fixed, err := b.fastestPaint(few)
	if err != nil {
		return err
	}
	b.budget = budgetFor(int(sparks.View.Window.Count), whole, fixed, b.gpu.Info().MaxBinding)
	_, err = b.race(b.SetBlended, smoke)
	return err
}

// race draws an item with a compute rasteriser off and on by turns, leaves it on
// if that clearly won, and returns the winner's time. The render pass keeps a
// near tie, so that a device gives the same answer from run to run.
func (b *device) race(use func(compute bool), item backend.Item) (time.Duration, error) {
	const turns, clearWin = 2, 0.8
	fastest := [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for turn := range 2 * turns {
		use(turn%2 == 1)
		took, err := b.fastestPaint(item)
		if err != nil {
			return 0, err
		}
		fastest[turn%2] = min(fastest[turn%2], took)
	}
	if float64(fastest[1]) < clearWin*float64(fastest[0]) {
		return fastest[1], nil
	}
	use(false)
	return fastest[0], nil
}

// fastestPaint times drawing an item and reading it back. It draws twice, since
// the first time may also make buffers.
func (b *device) fastestPaint(item backend.Item) (time.Duration, error) {
	fastest := time.Duration(math.MaxInt64)
	for range 2 {
		start := time.Now()
		if _, err := b.paintPool(item, raceArea.Size()); err != nil {
			return 0, err
		}
		fastest = min(fastest, time.Since(start))
	}
	return fastest, nil
}

// budgets are a factor of two apart, so that a device seldom gives another from
// run to run. The largest takes about 250 MB.
var budgets = []int{4_000_000, 2_000_000, 1_000_000, 500_000, 250_000, 120_000, 60_000, 30_000, 15_000, 7_500}

// budgetFor is how many small particles a device draws in half a frame. whole is
// the time that count of them took, and fixed the time that one took.
// Stepping costs about a twentieth of drawing, so it is left out.
func budgetFor(count int, whole, fixed time.Duration, maxBinding int) int {
	const halfFrame = time.Second / 120
	// The difference of two long waits is mostly noise, so it is not believed
	// below a quarter of the whole.
	each := float64(max(whole-fixed, whole/4, 1)) / float64(count)
	// A quarter of a binding leaves room for event records and a ring's spare slots.
	most := min(float64(halfFrame)/each, float64(maxBinding/slotBytes/4))
	for _, budget := range budgets {
		if float64(budget) <= most {
			return budget
		}
	}
	return budgets[len(budgets)-1]
}
