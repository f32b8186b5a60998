package screen

import (
	"image"
	"math"
	"slices"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/particles"
)

const (
	// mostFlights is how many paintings of one layer can be on their way. Pixels
	// take two to four frames.
	mostFlights = 4
	// idleFrames is how long a layer is kept while only others are drawn.
	idleFrames = 120
	// patientTicks is how long Behind goes on asking for a drawing.
	patientTicks = 60
)

// lateLayers is the state of the late route. Each kept layer follows one run of
// pools, as one camera sees it, from frame to frame.
type lateLayers struct {
	// flights has an entry for each of the painter's slots but the Go rasteriser's.
	flights [backend.PaintSlots - 1]flight
	frames  frameCounter
	// pools finds the items of the scene being drawn.
	pools     map[poolID]*backend.Item
	behindFor int // ticks
}

// flight is a painting on its way.
type flight struct {
	scene backend.Scene
	busy  bool
}

type lateLayer struct {
	// asked and target are those of the latest drawing, which was in the frame drawn.
	asked  backend.Scene
	target *ebiten.Image
	drawn  int

	slots   []int // of its flights, oldest first
	painted int   // the frame in which the newest set off
	refused bool  // it wants a slot, and there was none
}

// poolID is the same for all of a pool's life.
type poolID struct {
	layer      *effect.Layer
	page       int
	base, seed int32
}

func poolOf(item *backend.Item) poolID {
	return poolID{item.Layer, item.Page, item.View.Window.Base, item.View.Window.Seed}
}

// frameCounter counts the frames in which it is used. A frame ends when the
// browser regains control, which is also the only time that pixels arrive.
type frameCounter struct {
	number int
	// ended is an array, which end lengthens.
	ended, end js.Value
}

// advance says whether a new frame has begun.
func (f *frameCounter) advance() bool {
	if !f.ended.Truthy() {
		f.ended = js.Global().Get("Array").New()
		f.end = f.ended.Get("push").Call("bind", f.ended, true)
	} else if !f.ended.Call("pop").Truthy() {
		return false
	}
	js.Global().Call("queueMicrotask", f.end)
	f.number++
	return true
}

// NewTick is called once an update.
func (l *lateLayers) NewTick() { l.behindFor = max(l.behindFor-1, 0) }

// Behind says that the latest drawing showed an older layer than it was asked
// for, so the game should draw again.
func (l *lateLayers) Behind() bool { return l.behindFor > 0 }

func (c *Canvas) drawLate(scene *backend.Scene) error {
	if c.frames.advance() {
		if err := c.beginFrame(); err != nil {
			return err
		}
	}
	if c.pools == nil {
		c.pools = map[poolID]*backend.Item{}
	}
	defer clear(c.pools)
	for i := range scene.Items {
		c.pools[poolOf(&scene.Items[i])] = &scene.Items[i]
	}

	l := c.follower(scene)
	copyScene(&l.asked, scene)
	l.target, l.drawn, l.refused = c.Target, c.frames.number, false
	if l.shows(scene) {
		c.land(l, len(l.slots))
		c.composite(&l.picture)
		return nil
	}
	c.behindFor = patientTicks
	if then, now := c.anchor(&l.scene); then != nil {
		c.compositeMoved(&l.picture, motion(then, now))
	}
	return c.setOff(l)
}

// beginFrame takes the newest pixels that have arrived for each layer, and drops
// the layers that are no longer drawn.
func (c *Canvas) beginFrame() error {
	c.behindFor = 0
	c.kept = slices.DeleteFunc(c.kept, func(l *layer) bool {
		idle := c.frames.number-l.drawn > idleFrames
		if idle {
			c.land(l, len(l.slots))
			deallocate(l.image)
		}
		return idle
	})
	for _, l := range c.kept {
		for i, slot := range slices.Backward(l.slots) {
			pixels, err := c.painter.Pixels(slot, false)
			if err != nil {
				return err
			}
			if pixels != nil {
				l.write(&c.flights[slot].scene, pixels)
				c.land(l, i+1)
				break
			}
		}
	}
	return nil
}

// land frees the slots of a layer's oldest flights.
func (c *Canvas) land(l *layer, count int) {
	for _, slot := range l.slots[:count] {
		c.flights[slot].busy = false
	}
	l.slots = slices.Delete(l.slots, 0, count)
}

// follower returns the layer that has been following a scene's pools, or a new
// one. Ties go to the oldest, so cameras that draw in the same order each frame
// keep their own.
func (c *Canvas) follower(scene *backend.Scene) *layer {
	var best *layer
	bestLikeness := 0
	for _, l := range c.kept {
		if likeness := c.likeness(l, scene); likeness > bestLikeness {
			best, bestLikeness = l, likeness
		}
	}
	if best == nil {
		best = &layer{}
		c.kept = append(c.kept, best)
	}
	return best
}

// likeness is zero if a layer cannot be a scene's.
func (c *Canvas) likeness(l *layer, scene *backend.Scene) int {
	if sameScene(&l.asked, scene) {
		return math.MaxInt
	}
	if l.drawn == c.frames.number {
		return 0
	}
	if shared, _ := c.anchor(&l.asked); shared == nil {
		return 0
	}
	likeness := 1
	if l.asked.Size == scene.Size {
		likeness++
	}
	if l.target == c.Target {
		likeness += 2
	}
	return likeness
}

// anchor finds a pool that is in both an earlier scene and the one being drawn.
// It prefers one in world space, which moves only with the camera.
func (c *Canvas) anchor(earlier *backend.Scene) (then, now *backend.Item) {
	for i := range earlier.Items {
		item := &earlier.Items[i]
		switch same := c.pools[poolOf(item)]; {
		case same == nil:
		case item.Layer.Space == particles.SpaceWorld:
			return item, same
		case then == nil:
			then, now = item, same
		}
	}
	return then, now
}

// setOff starts to paint the scene that a layer was asked for, unless that is on
// its way, or must wait its turn.
func (c *Canvas) setOff(l *layer) error {
	if count := len(l.slots); count == mostFlights || (count > 0 && sameScene(&c.flights[l.slots[count-1]].scene, &l.asked)) {
		return nil
	}
	// Layers that have waited longer come first, or those drawn last would never get a slot.
	ahead := 0
	for _, other := range c.kept {
		if other.refused && other.drawn == c.frames.number-1 && other.painted < l.painted {
			ahead++
		}
	}
	slot, free := 0, 0
	for i := len(c.flights) - 1; i >= 0; i-- {
		if !c.flights[i].busy {
			slot, free = i, free+1
		}
	}
	if l.refused = free <= ahead; l.refused {
		return nil
	}
	if err := c.painter.Paint(&l.asked, slot); err != nil {
		return err
	}
	copyScene(&c.flights[slot].scene, &l.asked)
	c.flights[slot].busy, l.slots, l.painted = true, append(l.slots, slot), c.frames.number
	return nil
}

// motion maps where a pool's space was on the target to where it is now.
func motion(then, now *backend.Item) geom.Affine {
	toTarget := func(item *backend.Item) geom.Affine {
		axes, offset := item.View.Axes, item.View.Offset
		return geom.Affine{A: float64(axes.X), C: float64(axes.Y), B: float64(axes.Z), D: float64(axes.W), X: float64(offset.X), Y: float64(offset.Y)}
	}
	rebase := geom.Identity
	rebase.X = float64(then.View.Window.OriginX - now.View.Window.OriginX)
	rebase.Y = float64(then.View.Window.OriginY - now.View.Window.OriginY)
	return toTarget(then).Inverse().Then(rebase).Then(toTarget(now))
}

func (c *Canvas) compositeMoved(p *picture, by geom.Affine) {
	if !by.Within(math.MaxInt32, math.MaxInt32) {
		return // the camera flattened the world
	}
	size, corner := p.scene.Crop.Size(), c.Offset()
	var corners [4]ebiten.Vertex
	for i := range corners {
		from := image.Pt(i&1*size.X, i>>1*size.Y)
		x, y := by.Apply(float64(from.X+p.scene.Crop.Min.X), float64(from.Y+p.scene.Crop.Min.Y))
		corners[i] = ebiten.Vertex{
			DstX: float32(x) + corner.X, DstY: float32(y) + corner.Y, SrcX: float32(from.X), SrcY: float32(from.Y),
			ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1,
		}
	}
	part := p.image.RecyclableSubImage(image.Rectangle{Max: size})
	c.Target.DrawTriangles32(corners[:], quadIndices, part, &ebiten.DrawTrianglesOptions{
		Filter: ebiten.FilterLinear, Address: ebiten.AddressClampToZero, DisableMipmaps: true,
	})
	part.Recycle()
}
