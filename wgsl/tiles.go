package wgsl

import (
	"image"
	"math"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/gpu"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/rules"
	"github.com/hibana-go/hibana/particles"
)

// These match tiles.wgsl and bins.wgsl.
const (
	patchSide = 36
	chunkSize = 2048
)

const (
	// smallestTile is the side, in pixels, below which adding patches to the
	// layer costs more than summing them.
	smallestTile = 8
	// fewestTiled is the particles that repay the compute rasteriser's passes.
	fewestTiled = 1 << 14
	// quadSlack is the pixels that widening and smoothing add to a sprite's radius.
	quadSlack = 1.25
)

func margin(largest float32) int { return int(math.Ceil(min(float64(largest)/2+quadSlack, patchSide))) }

func tileable(item *backend.Item) bool {
	return item.Layer.Additive() && !item.Layer.Ribbon && patchSide-2*margin(item.Largest) >= smallestTile
}

// Tiled says that the compute rasteriser is used where it can be. The two
// rasterisers round differently, so a snapshot keeps this.
func (b *device) Tiled() bool { return b.tiled }

// SetTiled overrides the timing.
func (b *device) SetTiled(tiled bool) { b.tiled = tiled }

// planTiles has the compute rasteriser take a stroke, if it suits it.
func (b *device) planTiles(scene *backend.Scene, s *stroke, first bool) bool {
	margin, lightBytes := margin(s.largest), 12*scene.Crop.Dx()*scene.Crop.Dy()
	side := patchSide - 2*margin
	if !b.tiled || !s.additive || s.first.Layer.Ribbon || side < smallestTile || s.count < fewestTiled {
		return false
	}
	// The size of the target decides this, and not the crop, so that culling changes no pixel.
	if limit := b.gpu.Info().MaxBinding; 12*scene.Size.X*scene.Size.Y > limit || 8*s.count > limit {
		return false
	}
	if first {
		b.reserve(&b.light, "light", lightBytes, gpu.Storage)
		b.erase(&b.light, lightBytes)
	}
	tiles := scene.Crop.Inset(-margin).Size().Add(image.Pt(side-1, side-1)).Div(side)
	b.planBins(tiles.X*tiles.Y, s.count)
	s.settings.bins = [4]int32{int32(tiles.X), int32(tiles.Y), int32(side), int32(margin)}
	arguments, sum := b.set(s.settings), b.pipelines.sumFullTiles
	if s.first.Layer.Plain() {
		sum = b.pipelines.sumPlainTiles
	}
	bind := [3]binding{s.page, {layout: b.layouts.scratch, buffers: [3]*buffer{&b.bins, &b.entries, &b.light}}, s.images}
	b.add(dispatch, b.pipelines.findTiles, groupsFor(s.count), arguments, bind)
	b.add(dispatch, b.pipelines.startTiles, 1, arguments, bind)
	b.add(dispatch, b.pipelines.fillTiles, groupsFor(s.count), arguments, bind)
	b.add(dispatch, sum, min(tiles.X*tiles.Y, s.count)+s.count/chunkSize, arguments, bind)
	return true
}

// chooseRasteriser times both on this device. The render pass keeps a near
// tie, so that the same device gives the same answer from run to run.
func (b *device) chooseRasteriser() error {
	const count, rounds, clearWin = 1 << 18, 4, 0.8
	effect, err := program.Compile(&particles.Effect{Layers: []particles.Layer{{
		Capacity: count, Size: particles.Fixed(8), Rotation: particles.Between(0, math.Pi), Blend: particles.BlendAdditive,
	}}}, program.Sheets{})
	if err != nil {
		return err
	}
	b.usePrograms(&program.Table{})
	b.programTable.Add(effect)
	region, err := b.Alloc(count)
	if err != nil {
		return err
	}
	defer b.Free(region)
	defer b.Forget(effect.Layers[0].Sheet)

	area := image.Rect(0, 0, 1024, 512)
	slots := make([]rules.Slot, count)
	for i := range slots {
		bits := int(uint32(rules.Scramble(int32(i))) >> 1)
		slots[i] = rules.Slot{Place: rules.Vec4{X: float32(bits % area.Dx()), Y: float32(bits / area.Dx() % area.Dy())}, Motion: rules.Vec4{W: 1}}
	}
	traits := make([]rules.Traits, count)
	for i := range traits {
		traits[i].Tint = -1
	}
	if err := b.Write(region.Page, region.Base, slots, traits); err != nil {
		return err
	}
	scene := backend.Scene{Size: area.Size(), Crop: area, Items: []backend.Item{{
		Page: region.Page, Layer: effect.Layers[0], Largest: 8 * math.Sqrt2,
		View: rules.View{
			Window: rules.Window{Base: int32(region.Base), Capacity: count, Count: count},
			Axes:   rules.Vec4{X: 1, W: 1}, Tint: rules.Vec4{X: 1, Y: 1, Z: 1, W: 0.01},
		},
	}}}

	fastest := map[bool]time.Duration{false: math.MaxInt64, true: math.MaxInt64}
	for round := range 2 * rounds {
		b.tiled = round%2 == 1
		start := time.Now()
		if err := b.Paint(&scene, 0); err != nil {
			return err
		}
		if _, err := b.Pixels(0, true); err != nil {
			return err
		}
		fastest[b.tiled] = min(fastest[b.tiled], time.Since(start))
	}
	b.tiled = float64(fastest[true]) < clearWin*float64(fastest[false])
	return nil
}
