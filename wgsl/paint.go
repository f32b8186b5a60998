package wgsl

import (
	"fmt"
	"image"
	"time"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
)

type painting struct {
	atlases     map[*atlas.Atlas]webgpu.Texture
	blank       webgpu.Texture
	depth       webgpu.Texture
	depthPixels *image.RGBA

	// target covers the whole of Ebitengine's, so that a quad's pixels do not
	// depend on the crop. Only the crop is packed and read back.
	target     webgpu.Texture
	targetSize image.Point
	pixels     buffer
	layers     [backend.PaintSlots]layer

	sorting
	rasterisers
	// What the compute rasterisers have drawn, and the target does not hold yet.
	pending        int32
	light, blended buffer
	quads          buffer
}

// Bits of pending, as in pending.wgsl.
const (
	pendingBlend = 1
	pendingLight = 2
)

func (b *device) pendingBinding() binding {
	return binding{layout: b.layouts.pairToRead, buffers: [3]*buffer{&b.light, &b.blended}}
}

// layer is where a painted crop is read back.
type layer struct {
	buffer
	mapped bool
}

func (b *device) Preload(s *atlas.Atlas) error {
	if b.atlases[s] != 0 {
		return nil
	}
	pixels, err := s.Pixels()
	if err == nil {
		b.atlases[s], err = b.newImage("sprite", pixels)
	}
	return err
}

func (b *device) Forget(s *atlas.Atlas) {
	b.releaseTexture(b.atlases[s])
	delete(b.atlases, s)
}

func (b *device) Paint(scene *backend.Scene, slot int) error {
	if err := b.admitScene(scene); err != nil {
		return err
	}
	l, size := &b.layers[slot], 4*scene.Crop.Dx()*scene.Crop.Dy()
	if l.mapped {
		b.gpu.Unmap(l.handle)
		l.mapped = false
	}
	b.reserve(&l.buffer, "layer", size, webgpu.Readback)
	if err := b.recordLayer(scene); err != nil {
		return err
	}
	b.gpu.Copy(l.handle, 0, b.pixels.handle, 0, size)
	l.mapped = true
	return b.submitAndMap(l.handle, size)
}

func (b *device) Pixels(slot int, wait bool) ([]byte, error) {
	start := time.Now()
	pixels, err := b.gpu.Mapped(b.layers[slot].handle, wait)
	b.stats.Waited += time.Since(start)
	return pixels, err
}

// admitScene refuses what the device's limits rule out, before anything can fail.
func (b *device) admitScene(scene *backend.Scene) error {
	info, sorted := b.gpu.Info(), 0
	if size := scene.Size; max(size.X, size.Y) > info.MaxTextureSide || 4*size.X*size.Y > info.MaxBinding {
		return fmt.Errorf("%w: the target is %d×%d, and this GPU's limits are %d pixels a side and %d in all",
			backend.ErrTooLarge, size.X, size.Y, info.MaxTextureSide, info.MaxBinding/4)
	}
	for i := range scene.Items {
		if scene.Items[i].Layer.Sorted() {
			sorted += sortEntries(&scene.Items[i])
		}
	}
	if sorted > info.MaxBinding/entryBytes {
		return fmt.Errorf("%w: sorting by depth needs %d entries, and this GPU's limit is %d", backend.ErrTooLarge, sorted, info.MaxBinding/entryBytes)
	}
	return nil
}

// recordLayer records the passes that leave a scene's crop in b.pixels.
func (b *device) recordLayer(scene *backend.Scene) error {
	if err := b.preloadScene(scene); err != nil {
		return err
	}
	b.begin()
	for i := range scene.Items {
		put(&b.plan, unsafe.Slice(&scene.Items[i].View, 1))
	}
	b.planSort(scene.Items)

	whole := arguments{
		crop:       [4]int32{int32(scene.Crop.Min.X), int32(scene.Crop.Min.Y), int32(scene.Crop.Dx()), int32(scene.Crop.Dy())},
		targetSize: kernel.Vec2{X: float32(scene.Size.X), Y: float32(scene.Size.Y)},
	}
	rendered := false
	b.pending = 0
	for from := 0; from < len(scene.Items); {
		s := b.nextDrawBatch(scene, from, whole)
		if from = s.end; b.planTiles(scene, &s) || b.planBlend(scene, &s) {
			continue
		}
		// Light can go on top of other light at any time.
		if b.pending != 0 && (b.pending != pendingLight || !s.additive) {
			whole.tasks[3], b.pending = b.pending, 0
			b.add(drawTriangle, b.pipelines.layPending, 0, b.set(whole), [3]binding{b.pendingBinding()})
		}
		b.planQuads(&s)
		rendered = true
	}

	target := b.blank
	if whole.tasks[3] = b.pending; rendered {
		b.reserveTarget(scene.Size)
		target, whole.tasks[2] = b.target, 1
	}
	area := scene.Crop.Dx() * scene.Crop.Dy()
	b.reserve(&b.pixels, "pixels", 4*area, webgpu.Storage)
	output := binding{layout: b.layouts.output, buffers: [3]*buffer{&b.pixels}, textures: [2]webgpu.Texture{target}}
	b.add(dispatch, b.pipelines.packLayer, groupsFor(area), b.set(whole), [3]binding{b.pendingBinding(), output})
	b.stats.Layers++
	return b.record("draw particles", scene.Size)
}

func (b *device) preloadScene(scene *backend.Scene) (err error) {
	for i := range scene.Items {
		if l := scene.Items[i].Layer; i == 0 || l != scene.Items[i-1].Layer {
			if err := b.Preload(l.Atlas); err != nil {
				return err
			}
		}
	}
	if scene.Depth != b.depthPixels {
		b.releaseTexture(b.depth)
		if b.depth, b.depthPixels = 0, scene.Depth; scene.Depth != nil {
			b.depth, err = b.newImage("depth", scene.Depth)
		}
	}
	return err
}

func (b *device) reserveTarget(size image.Point) {
	if b.failure != nil || (b.targetSize.X >= size.X && b.targetSize.Y >= size.Y) {
		return
	}
	b.releaseTexture(b.target)
	b.targetSize = image.Pt(max(size.X, b.targetSize.X), max(size.Y, b.targetSize.Y))
	b.target, b.failure = b.gpu.NewTexture("layer", b.targetSize.X, b.targetSize.Y, webgpu.Target)
}

// drawBatch is consecutive items that one draw or dispatch can paint.
type drawBatch struct {
	first    *backend.Item
	end      int
	count    int
	additive bool
	largest  float32
	fill     float64 // about the most pixels that its quads cover
	settings arguments
	page     binding
	images   binding
}

func (b *device) nextDrawBatch(scene *backend.Scene, from int, settings arguments) drawBatch {
	first, tasks := &scene.Items[from], b.newTasks()
	s := drawBatch{first: first, end: from, additive: true}
	// A pool that the compute rasteriser can take is kept apart from one that it cannot.
	for ; s.end < len(scene.Items); s.end++ {
		item := &scene.Items[s.end]
		if item.Page != first.Page || !item.PaintedAs(first) ||
			(b.tiled && tileable(first) != tileable(item) && tasks.total+int(item.View.Window.Count) >= fewestTiled) {
			break
		}
		b.addTask(&tasks, viewOf(s.end), int(item.View.Window.Count), b.orderOf[s.end])
		s.additive, s.largest = s.additive && item.Layer.Additive(), max(s.largest, item.Largest)
		s.fill += float64(item.View.Window.Count) * float64(item.Largest) * float64(item.Largest) / 2
	}

	p, view := &first.Layer.Rules, &first.View
	settings.tasks = tasks.with(tasks.total, 0).tasks
	settings.book, settings.cell, settings.flags, settings.softness = p.Book, p.Cell, p.Flags, p.Softness
	settings.depthAxes, settings.depthOffset, settings.surface = view.DepthAxes, view.DepthOffset, view.Surface
	pixels, _ := first.Layer.Atlas.Pixels() // they are there, since the sheet is loaded
	settings.atlasPixel = kernel.Vec2{X: 1 / float32(pixels.Rect.Dx()), Y: 1 / float32(pixels.Rect.Dy())}
	s.count, s.settings, s.page = tasks.total, settings, binding{layout: b.layouts.pairToRead, page: first.Page}
	s.images = binding{layout: b.layouts.images, textures: [2]webgpu.Texture{b.atlases[first.Layer.Atlas], b.blank}}
	if b.depth != 0 {
		s.images.textures[1] = b.depth
	}
	return s
}

// viewOf is where an item's View is. They come first in the frame table.
func viewOf(item int) int32 { return int32(item * kernel.ViewWords) }

func (b *device) planQuads(s *drawBatch) {
	pipeline := b.pipelines.fullSprites
	if s.first.Layer.Ribbon {
		pipeline = b.pipelines.ribbons
	} else if s.first.Layer.Plain() {
		pipeline = b.pipelines.plainSprites
	}
	order := binding{layout: b.layouts.bufferToRead, buffers: [3]*buffer{&b.order}}
	b.add(drawQuads, pipeline, s.count, b.set(s.settings), [3]binding{s.page, order, s.images})
}

// paintPool draws one pool on a clear target, waits, and returns the pixels row
// by row. It is for the trials that a device goes through as it opens.
func (b *device) paintPool(item backend.Item, size image.Point) ([]byte, error) {
	if err := b.Paint(&backend.Scene{Size: size, Crop: image.Rectangle{Max: size}, Items: []backend.Item{item}}, 0); err != nil {
		return nil, err
	}
	return b.Pixels(0, true)
}
