package wgsl

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
)

// drawBatch is consecutive items of a frame that one rasteriser paints together.
// Their atlases share a texture, and they have one operator.
type drawBatch struct {
	items    backend.Range
	count    int // particles
	operator effect.Operator
	// These say what is true of every item. oneLook is that they are of one layer,
	// which is not a ribbon.
	additive, plain, oneLook bool
	anyRibbon, anyStyled     bool
	// tileable says that the batch suits the tile rasteriser.
	tileable bool
	largest  float32 // the longest diagonal of any sprite, in pixels
	fill     float64 // about the most pixels that its quads cover
	settings arguments
	images   binding
}

// alike says that one pipeline, with one look, paints two items.
func (b *device) alike(first, other *backend.Item) bool {
	return first.Page == other.Page && tileable(first) == tileable(other) && (first.PaintsLike(other) ||
		(first.Layer.Operator() == other.Layer.Operator() && first.Plain() && other.Plain() && b.atlases.Find(first.Layer.Atlas).Page == b.atlases.Find(other.Layer.Atlas).Page))
}

// nextDrawBatch takes as many items as it can. Many particles that are alike get a
// batch of their own, so that the quickest pipeline can take them.
func (b *device) nextDrawBatch(frame *backend.Frame, from, end int, settings arguments) drawBatch {
	first := &frame.Items[from]
	page := b.atlases.Find(first.Layer.Atlas).Page
	batch := drawBatch{items: backend.Range{From: from, To: from}, operator: first.Layer.Operator(), additive: true, plain: true, oneLook: !first.Layer.Ribbon}
	for to := from; to < end && frame.Items[to].Layer.Operator() == batch.operator && b.atlases.Find(frame.Items[to].Layer.Atlas).Page == page; batch.items.To = to {
		count := 0
		for to < end && b.alike(&frame.Items[batch.items.To], &frame.Items[to]) {
			count, to = count+frame.Items[to].Count(), to+1
		}
		if count >= fewestTiled {
			if batch.items.To == from {
				batch.items.To, batch.tileable = to, b.tiled && tileable(first)
			}
			break
		}
	}
	for i := batch.items.From; i < batch.items.To; i++ {
		item := &frame.Items[i]
		batch.additive, batch.plain = batch.additive && item.Layer.Additive(), batch.plain && item.Plain()
		batch.oneLook, batch.largest = batch.oneLook && item.PaintsLike(first), max(batch.largest, item.Largest)
		batch.anyRibbon, batch.anyStyled = batch.anyRibbon || item.Layer.Ribbon, batch.anyStyled || item.Styled()
		batch.count += item.Count()
		batch.fill += float64(item.Count()) * float64(item.Largest) * float64(item.Largest) / 2
	}

	p := &first.Layer.Rules
	settings.book, settings.cell, settings.flags, settings.softness = p.Book, p.Cell, first.Flags(), p.Softness
	settings.recolor = first.View.Recolor
	settings.atlasPixel = kernel.Vec2{X: 1 / float32(page.Size.X), Y: 1 / float32(page.Size.Y)}
	batch.settings, batch.images = settings, binding{layout: b.layouts.images, textures: [2]webgpu.Texture{page.Texture, b.blank}}
	if b.depth != 0 {
		batch.images.textures[1] = b.depth
	}
	return batch
}

// pageTasks lists a batch's items from one on, for as long as their particles are in
// one page. The arguments' tasks.z is their particles. It returns the next item.
func (b *device) pageTasks(frame *backend.Frame, batch *drawBatch, from int) (settings arguments, page binding, next int) {
	tasks := b.newTasks()
	for next = from; next < batch.items.To && frame.Items[next].Page == frame.Items[from].Page; next++ {
		b.addTask(&tasks, viewOf(next), frame.Items[next].Count(), b.orderOf[next])
	}
	settings = batch.settings
	settings.tasks = tasks.with(tasks.total, 0).tasks
	return settings, binding{layout: b.layouts.pairToRead, page: frame.Items[from].Page}, next
}

// planQuads has the render pass take a draw batch.
func (b *device) planQuads(frame *backend.Frame, batch *drawBatch) {
	pipeline := b.pipelines.mixedSprites
	switch {
	case batch.operator.Screened():
		if pipeline = b.pipelines.screenedSprites; batch.operator == effect.Multiply {
			batch.settings.bins[0] = 1
		}
	case batch.plain:
		pipeline = b.pipelines.plainSprites
	case batch.oneLook:
		pipeline = b.pipelines.fullSprites
	}
	order := binding{layout: b.layouts.bufferToRead, buffers: [3]*buffer{&b.order}}
	for from := batch.items.From; from < batch.items.To; {
		settings, page, next := b.pageTasks(frame, batch, from)
		b.addDraw(drawQuads, pipeline, int(settings.tasks[2]), b.set(settings), [3]binding{page, order, batch.images})
		from = next
	}
}

// addDraw is add for the render pass, whose first draw on a surface clears it.
func (b *device) addDraw(kind commandKind, pipeline webgpu.Pipeline, count, arguments int, bind [3]binding) {
	b.add(kind, pipeline, count, arguments, bind)
	b.commands[len(b.commands)-1].fresh, b.rendered = !b.rendered, true
}
