package wgsl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
)

type painting struct {
	atlases     atlas.Pages[webgpu.Texture]
	blank       webgpu.Texture
	depth       webgpu.Texture
	depthPixels *image.RGBA

	// target covers the whole of Ebitengine's, so that a quad's pixels do not
	// depend on the crop. Every surface of a frame uses it in turn.
	target     webgpu.Texture
	targetSize image.Point
	// pixels is the frame's image of tiles, and placements says where each strip is in it.
	pixels, placements buffer
	keptClear          []backend.Placement
	results            [backend.PaintSlots]result

	sorting
	rasterisers
	light, blended, quads buffer

	// Of the surface that is being planned:
	surface  backend.Surface
	rendered bool  // the render pass has drawn on the target
	pending  int32 // what the compute rasterisers have drawn, and the target does not hold yet
}

// Bits of pending, as in pending.wgsl.
const (
	pendingBlend = 1
	pendingLight = 2
)

func (b *device) pendingBinding() binding {
	return binding{layout: b.layouts.pairToRead, buffers: [3]*buffer{&b.light, &b.blended}}
}

// textures is the device as an atlas.Device.
type textures device

func (t *textures) NewTexture(size image.Point) (webgpu.Texture, error) {
	return t.gpu.NewTexture("atlases", size.X, size.Y, webgpu.Image)
}

func (t *textures) WriteTexture(texture webgpu.Texture, area image.Rectangle, pixels []byte) {
	t.gpu.WriteTexture(texture, area, pixels)
}

func (t *textures) FreeTexture(texture webgpu.Texture) { (*device)(t).releaseTexture(texture) }

func (b *device) Preload(a *atlas.Atlas) error { return b.atlases.Add((*textures)(b), a) }

func (b *device) Forget(a *atlas.Atlas) { b.atlases.Forget((*textures)(b), a) }

// admit refuses what the device's limits rule out, before anything can fail.
func (b *device) admit(frame *backend.Frame) error {
	info, sorted, tiles := b.gpu.Info(), 0, frame.TileGrid()
	if size := frame.Size; max(size.X, size.Y) > info.MaxTextureSide || max(4*size.X*size.Y, backend.TileBytes*tiles.X*tiles.Y) > info.MaxBinding {
		return fmt.Errorf("%w: the target is %d×%d, and this GPU's limits are %d pixels a side and %d in all",
			backend.ErrTooLarge, size.X, size.Y, info.MaxTextureSide, info.MaxBinding/4)
	}
	for i := range frame.Items {
		if frame.Items[i].Layer.Sorted() {
			sorted += sortEntries(&frame.Items[i])
		}
	}
	if sorted > info.MaxBinding/entryBytes {
		return fmt.Errorf("%w: sorting by depth needs %d entries, and this GPU's limit is %d", backend.ErrTooLarge, sorted, info.MaxBinding/entryBytes)
	}
	return nil
}

// viewOf is where an item's View is. They come first in the frame table, each
// followed by the corner of its atlas.
func viewOf(item int) int32 { return int32(item * (kernel.ViewWords + 2)) }

// placementBytes is the size of a backend.Placement, and of the count before them.
const placementBytes = int(unsafe.Sizeof(backend.Placement{}))

// recordFrame records the passes that leave a frame's tiles in b.pixels and
// b.placements, and its spans in b.staging.
func (b *device) recordFrame(frame *backend.Frame) error {
	if err := b.admit(frame); err != nil {
		return err
	}
	if err := b.preloadFrame(frame); err != nil {
		return err
	}
	b.begin()
	settings := arguments{targetSize: kernel.Vec2{X: float32(frame.Size.X), Y: float32(frame.Size.Y)}}
	for i := range frame.Items {
		item := &frame.Items[i]
		origin := b.atlases.Find(item.Layer.Atlas).Origin
		put(&b.plan, unsafe.Slice(&item.View, 1))
		put(&b.plan, []float32{float32(origin.X), float32(origin.Y)})
	}
	firstStrip := b.putStrips(frame)
	b.planWindows(frame.Spans, outOfPages)
	b.planSort(frame.Items)

	tiles := frame.TileGrid()
	if len(frame.Surfaces) > 0 {
		b.reserve(&b.pixels, "pixels", backend.TileBytes*tiles.X*tiles.Y, webgpu.Storage)
		b.reserve(&b.placements, "placements", placementBytes*(1+len(frame.Strips)), webgpu.Storage)
		b.erase(&b.placements, placementBytes)
	}
	for _, b.surface = range frame.Surfaces {
		for i := b.surface.Items.From; i < b.surface.Items.To; i++ {
			if item := &frame.Items[i]; item.Layer.Softness > 0 {
				// These depend only on the camera, and a surface has one.
				settings.depthAxes, settings.depthOffset, settings.surface = item.View.DepthAxes, item.View.DepthOffset, item.View.Surface
			}
		}
		crop, strips := b.surface.Crop, b.surface.Strips
		settings.crop = [4]int32{int32(crop.Min.X), int32(crop.Min.Y), int32(crop.Dx()), int32(crop.Dy())}
		settings.strips = [2]int32{firstStrip + 4*int32(strips.From), int32(strips.To - strips.From)}
		b.planSurface(frame, settings, tiles.X)
	}
	return b.record("draw particles", frame.Size)
}

// putStrips appends the strips as strips.wgsl reads them, and returns their word offset.
func (b *device) putStrips(frame *backend.Frame) int32 {
	start := int32(len(b.frame))
	if b.keptClear = b.keptClear[:0]; frame.KeepClear {
		b.keptClear = frame.AppendPlacements(b.keptClear)
	}
	for i, strip := range frame.Strips {
		first := int32(-1)
		if frame.KeepClear {
			first = int32(b.keptClear[i].First)
		}
		b.frame = append(b.frame, strip.X, strip.Y, int32(strip.Tiles), first)
	}
	return start
}

// planSurface rasterises b.surface, and packs it into an image with some columns of tiles.
func (b *device) planSurface(frame *backend.Frame, settings arguments, columns int) {
	b.rendered, b.pending = false, 0
	for from := b.surface.Items.From; from < b.surface.Items.To; {
		batch := b.nextDrawBatch(frame, from, b.surface.Items.To, settings)
		if from = batch.items.To; b.planTiles(frame, &batch) || b.planBlend(frame, &batch) {
			continue
		}
		// Light can go on top of other light at any time.
		if b.pending != 0 && (b.pending != pendingLight || !batch.additive) {
			settings.tasks[3], b.pending = b.pending, 0
			b.addDraw(drawTriangle, b.pipelines.layPending, 0, b.set(settings), [3]binding{b.pendingBinding()})
		}
		b.planQuads(frame, &batch)
	}

	target := b.blank
	if settings.tasks[3] = b.pending; b.rendered {
		b.reserveTarget(frame.Size)
		target, settings.tasks[2] = b.target, 1
	}
	settings.bins = [4]int32{int32(columns), int32(b.surface.Strips.From)}
	output := binding{layout: b.layouts.output, buffers: [3]*buffer{&b.pixels, &b.placements}, textures: [2]webgpu.Texture{target}}
	b.add(dispatch, b.pipelines.packStrips, int(settings.strips[1]), b.set(settings), [3]binding{b.pendingBinding(), output})
	b.stats.Surfaces++
}

func (b *device) preloadFrame(frame *backend.Frame) (err error) {
	for i := range frame.Items {
		if l := frame.Items[i].Layer; i == 0 || l != frame.Items[i-1].Layer {
			if err := b.Preload(l.Atlas); err != nil {
				return err
			}
		}
	}
	if len(frame.Items) > 0 && frame.Depth != b.depthPixels {
		b.releaseTexture(b.depth)
		if b.depth, b.depthPixels = 0, frame.Depth; frame.Depth != nil {
			b.depth, err = b.newImage("depth", frame.Depth)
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
	b.target, b.failure = b.gpu.NewTexture("surface", b.targetSize.X, b.targetSize.Y, webgpu.Target)
}
