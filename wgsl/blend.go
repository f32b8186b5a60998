package wgsl

import (
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// quadBytes is the size of a Quad in blend.wgsl.
const quadBytes = 96

// leastBlendFill is the pixels of quads below which a large batch is of specks, which
// each pixel would take too long to walk.
const leastBlendFill = 2 << 20

// blendBatch is the quads listed at a time, so that scratch memory does not grow
// with the pool. Tests lower it.
var blendBatch = 1 << 17

// planBlend has the ordered compute rasteriser take a draw batch, if it suits it. It
// knows only source-over.
func (b *device) planBlend(frame *backend.Frame, batch *drawBatch) bool {
	if !b.blends || batch.operator.Screened() || (batch.fill < leastBlendFill && batch.count >= fewestTiled) || 8*frame.Size.X*frame.Size.Y > b.gpu.Info().MaxBinding {
		return false
	}
	crop := b.surface.Crop
	tiles := crop.Size().Add(image.Pt(backend.TileSide-1, backend.TileSide-1)).Div(backend.TileSide)
	b.reserve(&b.blended, "blended", 8*crop.Dx()*crop.Dy(), webgpu.Storage)
	scratch := func(third *buffer) binding {
		return binding{layout: b.layouts.scratch, buffers: [3]*buffer{&b.bins, &b.quads, third}}
	}
	// The blended colour is written, so it cannot also be bound beside the light.
	light := binding{layout: b.layouts.pairToRead, buffers: [3]*buffer{&b.light, &b.light}}

	blendTiles := b.pipelines.blendTiles
	if batch.anyRibbon || batch.anyStyled {
		blendTiles = b.pipelines.blendRibbonTiles
	}

	// The pools of one page at a time, and how many of their quads have been listed.
	var settings arguments
	var page binding
	next, inPage, listed := batch.items.From, 0, 0
	for first := 0; first < batch.count; first += blendBatch {
		count := min(batch.count-first, blendBatch)
		words := (count + 31) / 32
		b.reserve(&b.quads, "quads", quadBytes*count, webgpu.Storage)
		b.reserve(&b.bins, "bins", 4*words*(tiles.X+tiles.Y), webgpu.Storage)
		b.erase(&b.bins, 4*words*(tiles.X+tiles.Y))
		for filled := 0; filled < count; {
			if listed == inPage {
				settings, page, next = b.pageTasks(frame, batch, next)
				inPage, listed = int(settings.tasks[2]), 0
			}
			more := min(inPage-listed, count-filled)
			settings.tasks[2], settings.tasks[3] = int32(more), int32(listed)
			settings.bins = [4]int32{int32(tiles.X), int32(tiles.Y), int32(words), int32(filled)}
			b.add(dispatch, b.pipelines.listQuads, groupsFor(more), b.set(settings), [3]binding{page, scratch(&b.order), batch.images})
			filled, listed = filled+more, listed+more
		}
		settings.bins[3] = b.pending
		b.add(dispatch, blendTiles, int(settings.strips[1])*backend.StripTiles, b.set(settings), [3]binding{light, scratch(&b.blended), batch.images})
		b.pending = pendingBlend
	}
	return true
}
