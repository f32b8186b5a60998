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

// planTiles has the compute rasteriser take a drawBatch, if it suits it.
func (b *device) planTiles(scene *backend.Scene, s *drawBatch) bool {
	margin, lightBytes := margin(s.largest), 12*scene.Crop.Dx()*scene.Crop.Dy()
	side := patchSide - 2*margin
	if !b.tiled || !s.additive || s.first.Layer.Ribbon || side < smallestTile || s.count < fewestTiled {
		return false
	}
	// The size of the target decides this, and not the crop, so that culling changes no pixel.
	if limit := b.gpu.Info().MaxBinding; 12*scene.Size.X*scene.Size.Y > limit || 8*s.count > limit {
		return false
	}
	if b.pending&pendingLight == 0 {
		b.pending |= pendingLight
		b.reserve(&b.light, "light", lightBytes, webgpu.Storage)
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
