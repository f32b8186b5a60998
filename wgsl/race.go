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
type rasterisers struct{ tiled, blends bool }

// Tiled says that small additive sprites are summed in a compute shader.
func (r *rasterisers) Tiled() bool { return r.tiled }

// SetTiled overrides the timing.
func (r *rasterisers) SetTiled(tiled bool) { r.tiled = tiled }

// Blended says that other sprites are blended in a compute shader.
func (r *rasterisers) Blended() bool { return r.blends }

// SetBlended overrides the timing.
func (r *rasterisers) SetBlended(blended bool) { r.blends = blended }

// The trials scatter up to trialCount particles over trialArea.
const trialCount = 1 << 18

var trialArea = image.Rect(0, 0, 1024, 512)

// chooseRasterisers times each compute rasteriser against the render pass.
func (b *device) chooseRasterisers() error {
	turned := particles.Between(0, math.Pi)
	trial, err := effect.Compile(&particles.Effect{Layers: []particles.Layer{
		{Capacity: trialCount, Size: particles.Fixed(8), Rotation: turned, Blend: particles.BlendAdditive},
		{Capacity: trialCount / 16, Size: particles.Fixed(32), Rotation: turned},
	}}, effect.Atlases{})
	if err != nil {
		return err
	}
	b.usePrograms(&effect.Table{})
	b.programTable.Add(trial)
	region, err := b.Alloc(trialCount)
	if err != nil {
		return err
	}
	defer b.Free(region)
	defer b.Forget(trial.Layers[0].Atlas)

	slots, traits := make([]kernel.Slot, trialCount), make([]kernel.Traits, trialCount)
	for i := range slots {
		bits := int(uint32(kernel.Scramble(int32(i))) >> 1)
		slots[i].PositionAge = kernel.Vec4{X: float32(bits % trialArea.Dx()), Y: float32(bits / trialArea.Dx() % trialArea.Dy())}
		slots[i].VelocityLife.W, traits[i].Tint = 1, -1
	}
	if err := b.Write(region.Page, region.Base, slots, traits); err != nil {
		return err
	}
	for i, choice := range []*bool{&b.tiled, &b.blends} {
		l := trial.Layers[i]
		window := kernel.Window{Program: l.Address, Base: int32(region.Base), Capacity: trialCount, Count: int32(l.Capacity)}
		view := kernel.View{Window: window, Axes: kernel.Vec4{X: 1, W: 1}, Tint: kernel.Vec4{X: 1, Y: 1, Z: 1, W: 0.01}}
		if err := b.race(choice, backend.Item{View: view, Page: region.Page, Layer: l, Largest: float32(l.Size.Max * math.Sqrt2)}); err != nil {
			return err
		}
	}
	return nil
}

// race draws an item with a choice off and on by turns, and leaves it on if that
// clearly won. The render pass keeps a near tie, so that a device gives the same
// answer from run to run.
func (b *device) race(choice *bool, item backend.Item) error {
	const rounds, clearWin = 4, 0.8
	fastest := [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for round := range 2 * rounds {
		*choice = round%2 == 1
		start := time.Now()
		if _, err := b.paintPool(item, trialArea.Size()); err != nil {
			return err
		}
		fastest[round%2] = min(fastest[round%2], time.Since(start))
	}
	*choice = float64(fastest[1]) < clearWin*float64(fastest[0])
	return nil
}
