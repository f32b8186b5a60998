package wgsl

import (
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// These match blend.wgsl.
const (
	blendTileSide = 16
	quadBytes     = 80
)

// leastBlendFill is the pixels of quads that repay a pass over the crop.
const leastBlendFill = 2 << 20

// blendBatch is the quads listed at a time, so that scratch memory does not grow
// with the pool. Tests lower it.
var blendBatch = 1 << 17

// planBlend has the ordered compute rasteriser take a drawBatch, if it suits it.
func (b *device) planBlend(scene *backend.Scene, s *drawBatch) bool {
	if !b.blends || s.first.Layer.Ribbon || s.fill < leastBlendFill || 8*scene.Size.X*scene.Size.Y > b.gpu.Info().MaxBinding {
		return false
	}
	tiles := scene.Crop.Size().Add(image.Pt(blendTileSide-1, blendTileSide-1)).Div(blendTileSide)
	b.reserve(&b.blended, "blended", 8*scene.Crop.Dx()*scene.Crop.Dy(), webgpu.Storage)
	scratch := func(third *buffer) binding {
		return binding{layout: b.layouts.scratch, buffers: [3]*buffer{&b.bins, &b.quads, third}}
	}
	// The blended colour is written, so it cannot also be bound beside the light.
	light := binding{layout: b.layouts.pairToRead, buffers: [3]*buffer{&b.light, &b.light}}
	for first := 0; first < s.count; first += blendBatch {
		count := min(s.count-first, blendBatch)
		words := (count + 31) / 32
		b.reserve(&b.quads, "quads", quadBytes*count, webgpu.Storage)
		b.reserve(&b.bins, "bins", 4*words*(tiles.X+tiles.Y), webgpu.Storage)
		b.erase(&b.bins, 4*words*(tiles.X+tiles.Y))
		s.settings.tasks[2], s.settings.tasks[3] = int32(count), int32(first)
		s.settings.bins = [4]int32{int32(tiles.X), int32(tiles.Y), int32(words), b.pending}
		arguments := b.set(s.settings)
		b.add(dispatch, b.pipelines.listQuads, groupsFor(count), arguments, [3]binding{s.page, scratch(&b.order), s.images})
		b.add(dispatch, b.pipelines.blendTiles, tiles.X*tiles.Y, arguments, [3]binding{light, scratch(&b.blended), s.images})
		b.pending = pendingBlend
	}
	return true
}
