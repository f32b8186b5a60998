package demo

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/particles"
)

// A Gesture is something done on the picture, with the mouse or with fingers.
type Gesture string

const (
	// Drag acts in each tick for which the left button or a finger is down.
	Drag Gesture = "drag"
	// Point acts in each tick from the first move of the mouse, or the first touch.
	Point Gesture = "point"
	// Tap is a click, or a touch that neither travels nor becomes a pinch.
	Tap Gesture = "tap"
	// RightClick has no form for fingers, so an example offers a button as well.
	RightClick Gesture = "right click"
	// Zoom is the wheel, or a pinch.
	Zoom Gesture = "zoom"
)

// A Pointer is where a gesture is. With two fingers that is half-way between them.
type Pointer struct {
	// X and Y are in the world.
	X, Y float64
	// InPicture is the same place in the picture's pixels, and Moved is how far a drag has
	// gone there in this tick.
	InPicture, Moved particles.Vec2
	// Zoom is this tick's factor, above 1 to zoom in.
	Zoom float64
}

type gestureHandler struct {
	Gesture Gesture `json:"gesture"`
	Label   string  `json:"label"`
	act     func(Pointer) error
}

// On has a gesture act, from the demo's setup. The label says what it does, such as "move the
// fire". A gesture that an example does not take is left to the page, which then scrolls.
func (d *Demo) On(gesture Gesture, label string, act func(Pointer) error) {
	d.gestures = append(d.gestures, gestureHandler{gesture, label, act})
}

// OnZoom has the wheel and a pinch change a zoom, from a quarter to 4.
func (d *Demo) OnZoom(zoom *float64) {
	d.On(Zoom, "zoom", func(p Pointer) error {
		*zoom = min(max(*zoom*p.Zoom, 0.25), 4)
		return nil
	})
}

func (d *Demo) performGestures() error {
	toWorld, p := d.View.GeoM, &d.pointer
	enlarged := float64(max(d.Enlarged, 1))
	toWorld.Scale(enlarged, enlarged)
	toWorld.Invert()
	for _, handler := range d.gestures {
		for _, at := range p.places(handler.Gesture) {
			x, y := toWorld.Apply(at.X, at.Y)
			if err := handler.act(Pointer{X: x, Y: y, InPicture: at, Moved: p.moved, Zoom: p.zoom}); err != nil {
				return err
			}
		}
	}
	return nil
}

// tapTravel is the farthest that a tap may slide, in the picture's pixels. On a phone it is about 2 mm.
const tapTravel = 24

// A contact is a finger on the picture, or the mouse with its left button down.
type contact struct {
	id int
	at particles.Vec2
}

// pointer turns events into gestures. Its places are in the picture's pixels.
type pointer struct {
	contacts []contact
	at       particles.Vec2
	placed   bool    // at is known
	travel   float64 // since the first of the contacts came down

	// These are of the current tick.
	touched           bool
	moved             particles.Vec2
	zoom              float64
	taps, rightClicks []particles.Vec2
}

func (p *pointer) startTick() {
	p.touched, p.moved, p.zoom = len(p.contacts) > 0, particles.Vec2{}, 1
	p.taps, p.rightClicks = p.taps[:0], p.rightClicks[:0]
}

// places has one place for each time that a gesture acts in this tick.
func (p *pointer) places(gesture Gesture) []particles.Vec2 {
	switch {
	case gesture == Tap:
		return p.taps
	case gesture == RightClick:
		return p.rightClicks
	case gesture == Drag && p.touched, gesture == Point && p.placed, gesture == Zoom && p.zoom != 1:
		return []particles.Vec2{p.at}
	}
	return nil
}

func (p *pointer) apply(e event) {
	at := particles.Vec2{X: e.X, Y: e.Y}
	i := slices.IndexFunc(p.contacts, func(c contact) bool { return c.id == e.ID })
	switch {
	case e.Kind == pointerDown && i < 0:
		p.contacts, p.touched, p.placed, p.travel = append(p.contacts, contact{e.ID, at}), true, true, 0
		if len(p.contacts) > 1 {
			p.travel = math.Inf(1)
		}
		p.at, _ = p.span()
	case e.Kind == pointerMoved && i >= 0:
		p.move(i, at)
	case e.Kind == pointerMoved && len(p.contacts) == 0:
		p.at, p.placed = at, true
	case (e.Kind == pointerUp || e.Kind == pointerLost) && i >= 0:
		if e.Kind == pointerUp && p.travel <= tapTravel {
			p.taps = append(p.taps, p.contacts[i].at)
		}
		p.contacts = slices.Delete(p.contacts, i, i+1)
	case e.Kind == rightClicked:
		p.rightClicks = append(p.rightClicks, at)
	case e.Kind == wheelTurned:
		p.at, p.zoom = at, p.zoom*e.Factor
	}
}

func (p *pointer) move(i int, to particles.Vec2) {
	from, wasApart := p.span()
	p.contacts[i].at = to
	middle, apart := p.span()
	p.at, p.travel = middle, p.travel+math.Hypot(middle.X-from.X, middle.Y-from.Y)
	p.moved.X, p.moved.Y = p.moved.X+middle.X-from.X, p.moved.Y+middle.Y-from.Y
	if wasApart > 0 && apart > 0 {
		p.zoom *= apart / wasApart
	}
}

// span is the middle of the first two contacts, and their distance apart. One alone is its own middle.
func (p *pointer) span() (middle particles.Vec2, apart float64) {
	a, b := p.contacts[0].at, p.contacts[min(1, len(p.contacts)-1)].at
	return particles.Vec2{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}, math.Hypot(a.X-b.X, a.Y-b.Y)
}
