package main

import (
	"cmp"
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// The inside of the house, in pixels.
const (
	left, right    = 44, 872
	ceiling, floor = 92, 488
	thickness      = 24

	partition, lintel        = 556, 300 // the middle wall's left side, and the top of its doorway
	windowTop, windowSill    = 384, 456 // in the left wall
	fanY, fanRadius          = 164, 40  // in the right wall
	fireX, shelfX, shelfY    = 220, 440, 392
	shelfRadius, doorBreadth = 44, 8
)

type box struct{ left, top, right, bottom float64 }

func (b box) corners() []particles.Vec2 {
	return []particles.Vec2{{X: b.left, Y: b.top}, {X: b.right, Y: b.top}, {X: b.right, Y: b.bottom}, {X: b.left, Y: b.bottom}}
}

var (
	walls = []box{
		{left - thickness, ceiling - thickness, right + thickness, ceiling}, {-200, floor, 1200, 700},
		{left - thickness, ceiling, left, windowTop}, {left - thickness, windowSill, left, floor},
		{partition, ceiling, partition + thickness, lintel},
		{right, ceiling, right + thickness, fanY - fanRadius}, {right, fanY + fanRadius, right + thickness, floor},
	}
	shelf = box{shelfX - shelfRadius, shelfY, shelfX + shelfRadius, shelfY + 8}
	door  = box{partition + doorBreadth, lintel, partition + 2*doorBreadth, floor}
)

// house is the level. All that the player changes is kept in the system, so that a saved
// scene brings it back.
type house struct {
	fx *emitters.System
	// The door is shut while it is visible. The hand is where the player wants the ghost,
	// which wanders until that is visible.
	ghost, door, hand emitters.Container

	colliders []particles.Collider
	seconds   float64
}

func newHouse(fx *emitters.System) (*house, error) {
	h := &house{fx: fx}
	for _, name := range []string{"ghost", "door", "hand"} {
		node, err := fx.Root().NewContainer()
		if err != nil {
			return nil, err
		}
		node.SetName(name)
		node.SetVisible(false)
	}
	h.find()
	for _, solid := range append(walls, shelf) {
		h.colliders = append(h.colliders, particles.Collider{ID: len(h.colliders), Points: solid.corners()})
	}
	id := len(h.colliders)
	h.colliders = append(h.colliders, particles.Collider{ID: id, Points: make([]particles.Vec2, len(ghostOutline))}, particles.Collider{ID: id + 1, Points: door.corners()})
	return h, cmp.Or(h.ghost.SetPosition(wandering(0)), h.setFan(true))
}

// find looks for the house's nodes, as it must again after a load.
func (h *house) find() bool {
	var found [3]bool
	h.ghost, found[0] = h.fx.Container("ghost")
	h.door, found[1] = h.fx.Container("door")
	h.hand, found[2] = h.fx.Container("hand")
	return found == [3]bool{true, true, true}
}

// ghostOutline is the shape that pushes the gas, round the ghost's position.
var ghostOutline = []particles.Vec2{{X: -24, Y: 36}, {X: -24, Y: -14}, {X: -17, Y: -31}, {X: 0, Y: -38}, {X: 17, Y: -31}, {X: 24, Y: -14}, {X: 24, Y: 36}}

// Colliders implements particles.ColliderSource.
func (h *house) Colliders() []particles.Collider {
	x, y := h.ghost.Position()
	last := len(h.colliders) - 1
	for i, p := range ghostOutline {
		h.colliders[last-1].Points[i] = particles.Vec2{X: x + p.X, Y: y + p.Y}
	}
	if h.door.Visible() {
		return h.colliders
	}
	return h.colliders[:last]
}

// wandering is where the ghost is after some seconds, if it is left alone: it loops
// through both rooms, and ducks under the lintel.
func wandering(seconds float64) (x, y float64) {
	phase := seconds * 2 * math.Pi / 8
	return partition + thickness/2 + 230*math.Cos(phase), 290 + 100*math.Cos(2*phase+math.Pi)
}

func (h *house) move(seconds float64) error {
	h.seconds = seconds
	if !h.hand.Visible() {
		return h.ghost.SetPosition(wandering(seconds))
	}
	const easing = 0.15 // of the way to the hand, each tick
	x, y := h.ghost.Position()
	toX, toY := h.hand.Position()
	return h.ghost.SetPosition(x+easing*(toX-x), y+easing*(toY-y))
}

func (h *house) drag(x, y float64) error {
	h.hand.SetVisible(true)
	return h.hand.SetPosition(x, y)
}

func (h *house) fanRuns() bool { return len(h.fx.Wind().Zones) > 0 }

// setFan starts or stops the fan, which is a zone of the wind.
func (h *house) setFan(runs bool) error {
	var wind particles.Wind
	if runs {
		wind.Zones = []particles.Zone{{Center: particles.Vec2{X: right + thickness/2, Y: fanY}, Radius: 1.5 * fanRadius, Velocity: particles.Vec2{X: 150}}}
	}
	return h.fx.SetWind(wind)
}
