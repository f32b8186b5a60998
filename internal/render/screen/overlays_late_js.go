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
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/particles"
)

const (
	// maxFlights is how many requests of one camera can be on their way. Pixels take
	// two to four frames.
	maxFlights = 4
	// idleFrames is how long a picture is kept while only others are drawn.
	idleFrames = 120
	// patientTicks is how long Behind goes on asking for a drawing.
	patientTicks = 60
)

// lateOverlays is the state of the late transport. Each kept picture follows what
// one camera sees, from frame to frame.
type lateOverlays struct {
	// flights has an entry for each of the painter's slots but the last, which is for
	// those who wait.
	flights   [backend.PaintSlots - 1]flight
	frames    frameCounter
	behindFor int // ticks
	drawings  int // counts them
	unpacked  *ebiten.Image
	matches   []match
	failure   error // met while finding a picture
}

// flight is a request on its way.
type flight struct {
	request render.Request
	busy    bool
}

type latePicture struct {
	// asked and target are those of the latest drawing, which was in the frame drawn.
	asked  render.Request
	target *ebiten.Image
	drawn  int
	sent   bool // asked has set off

	slots   []int // of its flights, oldest first
	painted int   // the frame in which the newest set off
	refused bool  // it wants a slot, and there was none

	// pools finds the items of the picture that has arrived, and askedPools those of asked.
	pools, askedPools map[poolID]shownPool
	shownIn           []int // for each of the picture's overlays, the latest drawing to show it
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

// shownPool is indices into a request.
type shownPool struct{ overlay, item int }

func indexPools(pools map[poolID]shownPool, r *render.Request) map[poolID]shownPool {
	if clear(pools); pools == nil {
		pools = map[poolID]shownPool{}
	}
	for number, o := range r.Overlays {
		for i := o.Items.From; i < o.Items.To; i++ {
			pools[poolOf(&r.Items[i])] = shownPool{number, i}
		}
	}
	return pools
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
func (l *lateOverlays) NewTick() { l.behindFor = max(l.behindFor-1, 0) }

// Behind says that the latest drawing showed older particles than it was asked
// for, so the game should draw again.
func (l *lateOverlays) Behind() bool { return l.behindFor > 0 }

// receive takes, once a frame, the newest pixels that have arrived for each picture,
// and drops the pictures that are no longer drawn.
func (c *Canvas) receive() error {
	if !c.frames.advance() {
		return nil
	}
	c.behindFor = 0
	c.kept = slices.DeleteFunc(c.kept, func(p *keptPicture) bool {
		idle := c.frames.number-p.drawn > idleFrames
		if idle {
			c.land(p, len(p.slots))
			deallocate(p.image)
		}
		return idle
	})
	for _, p := range c.kept {
		for i, slot := range slices.Backward(p.slots) {
			arrived, err := c.painter.Result(slot, false, &c.result)
			if err != nil {
				return err
			}
			if arrived {
				p.request.Set(&c.flights[slot].request)
				p.pools, p.shownIn = indexPools(p.pools, &p.request), append(p.shownIn[:0], make([]int, len(p.request.Overlays))...)
				c.upload(&p.picture, &c.result)
				c.land(p, i+1)
				break
			}
		}
	}
	return nil
}

// land frees the slots of a picture's oldest flights.
func (c *Canvas) land(p *keptPicture, count int) {
	for _, slot := range p.slots[:count] {
		c.flights[slot].busy = false
	}
	p.slots = slices.Delete(p.slots, 0, count)
}

// findLate finds a picture that has been asked for all of a batch already.
func (c *Canvas) findLate(plan *render.Plan, batch int) bool {
	c.drawings++
	if c.failure = c.receive(); c.failure != nil {
		return false // fetchLate reports it
	}
	for _, p := range c.kept {
		if p.asked.Holds(plan, batch) {
			c.current, p.target, p.drawn = p, c.Target, c.frames.number
			c.failure = c.setOff(p)
			return c.failure == nil
		}
	}
	return false
}

func (c *Canvas) fetchLate(plan *render.Plan, batch int) error {
	if err := c.failure; err != nil {
		c.failure = nil
		return err
	}
	c.drawings++
	if err := c.receive(); err != nil {
		return err
	}
	p := c.follower(plan)
	plan.Request(batch, &p.asked)
	p.askedPools = indexPools(p.askedPools, &p.asked)
	c.current, p.target, p.drawn, p.sent = p, c.Target, c.frames.number, false
	return c.setOff(p)
}

// follower returns the picture that has been following a plan's pools, or a new
// one. Ties go to the oldest, so cameras that draw in the same order each frame
// keep their own.
func (c *Canvas) follower(plan *render.Plan) *keptPicture {
	var best *keptPicture
	bestLikeness := 0
	for _, p := range c.kept {
		if likeness := c.likeness(p, plan); likeness > bestLikeness {
			best, bestLikeness = p, likeness
		}
	}
	if best == nil {
		best = &keptPicture{}
		c.kept = append(c.kept, best)
	}
	return best
}

// likeness is zero if a picture cannot be a plan's.
func (c *Canvas) likeness(p *keptPicture, plan *render.Plan) int {
	asked := func(item backend.Item) bool {
		_, found := p.askedPools[poolOf(&item)]
		return found
	}
	if p.drawn == c.frames.number || !slices.ContainsFunc(plan.AllItems(), asked) {
		return 0
	}
	likeness := 1
	if p.asked.Size == plan.Room() {
		likeness++
	}
	if p.target == c.Target {
		likeness += 2
	}
	return likeness
}

// setOff starts to paint what a picture was asked for, unless that is done, or
// must wait its turn.
func (c *Canvas) setOff(p *keptPicture) error {
	if p.refused = false; p.sent || len(p.slots) == maxFlights {
		return nil
	}
	// Pictures that have waited longer come first, or those drawn last would never get a slot.
	ahead := 0
	for _, other := range c.kept {
		if other.refused && other.drawn == c.frames.number-1 && other.painted < p.painted {
			ahead++
		}
	}
	slot, free := 0, 0
	for i := len(c.flights) - 1; i >= 0; i-- {
		if !c.flights[i].busy {
			slot, free = i, free+1
		}
	}
	if p.refused = free <= ahead; p.refused {
		return nil
	}
	if err := c.painter.Paint(&p.asked.Frame, slot); err != nil {
		return err
	}
	c.flights[slot].request.Set(&p.asked)
	c.flights[slot].busy, p.slots, p.painted, p.sent = true, append(p.slots, slot), c.frames.number, true
	return nil
}

// match is an overlay that has arrived, and a pool that was in it, as it was and is.
type match struct {
	overlay   int
	then, now *backend.Item
}

// drawLate draws, in place of an overlay, those that have arrived and hold any of
// its pools. Each is drawn once, moved as the camera has moved since.
func (c *Canvas) drawLate(plan *render.Plan, number int) error {
	p := c.current
	if o, found := p.request.Find(plan, number); found {
		c.composite(c.Target, &p.picture, o)
		p.shownIn[p.pools[poolOf(&plan.Items(number)[0])].overlay] = c.drawings
		return nil
	}
	c.behindFor, c.matches = patientTicks, c.matches[:0]
	items := plan.Items(number)
	// A pool in world space moves only with the camera, so it is the best to go by.
	for _, space := range [...]particles.Space{particles.SpaceWorld, particles.SpaceLocal} {
		for i := range items {
			shown, found := p.pools[poolOf(&items[i])]
			if found && items[i].Layer.Space == space && p.shownIn[shown.overlay] != c.drawings {
				p.shownIn[shown.overlay] = c.drawings
				c.matches = append(c.matches, match{shown.overlay, &p.request.Items[shown.item], &items[i]})
			}
		}
	}
	slices.SortFunc(c.matches, func(a, b match) int { return p.request.Overlays[a.overlay].Turn - p.request.Overlays[b.overlay].Turn })
	for _, m := range c.matches {
		c.compositeMoved(&p.picture, p.request.Overlays[m.overlay], motion(m.then, m.now))
	}
	clear(c.matches)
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

func (c *Canvas) compositeMoved(p *picture, o render.Overlay, by geom.Affine) {
	if by == geom.Identity && p.request.Size == c.Target.Bounds().Size() {
		c.composite(c.Target, p, o)
		return
	}
	box := render.BoxOf(render.Part(p.request.Strips, o.Strips)).Intersect(image.Rectangle{Max: p.request.Size})
	if p.image == nil || !by.Within(math.MaxInt32, math.MaxInt32) {
		return // nothing is lit, or the camera flattened the world
	}
	// Tiles are not beside their neighbours in the picture, so it cannot be filtered.
	c.unpacked = atLeast(c.unpacked, p.request.Size)
	part := c.unpacked.RecyclableSubImage(box)
	defer part.Recycle()
	part.Clear()
	c.drawTiles(c.unpacked, p, o, ebiten.BlendCopy)

	c.rectangles.reset()
	corner, vertices := c.Target.Bounds().Min, c.rectangles.add(box, box.Min)
	for i := range vertices {
		x, y := by.Apply(float64(vertices[i].DstX), float64(vertices[i].DstY))
		vertices[i].DstX, vertices[i].DstY = float32(x+float64(corner.X)), float32(y+float64(corner.Y))
	}
	c.Target.DrawTriangles32(vertices, c.rectangles.indices, part, &ebiten.DrawTrianglesOptions{
		Blend: c.blend(p.request.Operator(o)), Filter: ebiten.FilterLinear, Address: ebiten.AddressClampToZero, DisableMipmaps: true,
	})
	c.Stats.DrawCalls += 2
}
