package wgsl

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// These match tiles.wgsl and bins.wgsl.
const (
	patchSide = 36
	chunkSize = 2048
)

const (
	// smallestTile is the side, in pixels, below which adding patches to the
	// surface costs more than summing them.
	smallestTile = 8
	// fewestTiled is the particles that repay the tile rasteriser's passes.
	fewestTiled = 1 << 14
	// quadSlack is the pixels that widening and smoothing add to a sprite's radius.
	quadSlack = 1.25
)

func margin(largest float32) int { return int(math.Ceil(min(float64(largest)/2+quadSlack, patchSide))) }

func tileable(item *backend.Item) bool {
	return item.Layer.Additive() && !item.Layer.Ribbon && patchSide-2*margin(item.Largest) >= smallestTile
}

// planTiles has the tile rasteriser take a draw batch, if it suits it. Its pools are
// then all in one page.
func (b *device) planTiles(frame *backend.Frame, batch *drawBatch) bool {
	// The size of the target decides this, and not the crop, so that culling changes no pixel.
	if limit := b.gpu.Info().MaxBinding; !batch.tileable || 12*frame.Size.X*frame.Size.Y > limit || 8*batch.count > limit {
		return false
	}
	margin, crop := margin(batch.largest), b.surface.Crop
	side := patchSide - 2*margin
	if b.pending&pendingLight == 0 {
		b.pending |= pendingLight
		b.reserve(&b.light, "light", 12*crop.Dx()*crop.Dy(), webgpu.Storage)
		light := binding{layout: b.layouts.buffer, buffers: [3]*buffer{&b.light}}
		b.add(dispatch, b.pipelines.clearLight, int(batch.settings.strips[1]), b.set(batch.settings), [3]binding{light})
	}
	tiles := crop.Inset(-margin).Size().Add(image.Pt(side-1, side-1)).Div(side)
	b.planBins(tiles.X*tiles.Y, batch.count)
	settings, page, _ := b.pageTasks(frame, batch, batch.items.From)
	settings.bins = [4]int32{int32(tiles.X), int32(tiles.Y), int32(side), int32(margin)}
	arguments, sum := b.set(settings), b.pipelines.sumFullTiles
	if batch.plain {
		sum = b.pipelines.sumPlainTiles
	}
	bind := [3]binding{page, {layout: b.layouts.scratch, buffers: [3]*buffer{&b.bins, &b.entries, &b.light}}, batch.images}
	b.add(dispatch, b.pipelines.findTiles, groupsFor(batch.count), arguments, bind)
	b.add(dispatch, b.pipelines.startTiles, 1, arguments, bind)
	b.add(dispatch, b.pipelines.fillTiles, groupsFor(batch.count), arguments, bind)
	b.add(dispatch, sum, min(tiles.X*tiles.Y, batch.count)+batch.count/chunkSize, arguments, bind)
	return true
}
