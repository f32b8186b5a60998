package particles

import (
	"fmt"
	"strings"
)

// Space says what a particle's position is measured from.
type Space int

const (
	// SpaceWorld leaves particles behind when the emitter moves.
	SpaceWorld Space = iota
	// SpaceLocal moves, turns and scales particles with the emitter.
	// They cannot collide, or feel wind or attractors.
	SpaceLocal
)

var spaceNames = names{"world", "local"}

// String returns the name used in effect files.
func (s Space) String() string { return spaceNames.of(int(s)) }

// MarshalText implements [encoding.TextMarshaler].
func (s Space) MarshalText() ([]byte, error) { return spaceNames.marshal(int(s)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (s *Space) UnmarshalText(text []byte) error { return spaceNames.unmarshal(text, (*int)(s)) }

// ShapeKind is the form of a [Shape].
type ShapeKind int

const (
	// ShapePoint is the shape's centre.
	ShapePoint ShapeKind = iota
	// ShapeLine runs along the x axis.
	ShapeLine
	// ShapeRectangle is a filled rectangle.
	ShapeRectangle
	// ShapeDisc is a filled circle, perhaps with a hole.
	ShapeDisc
	// ShapeRing is the edge of a circle.
	ShapeRing
	// ShapeCone is a slice of a disc that fires outward from its tip.
	ShapeCone
	// ShapeImage is the pixels of an image that are at least half opaque.
	ShapeImage
	// ShapePath is the path that the game gives the emitter, and may move at every
	// tick. Until then, and for a sub-emitter, it runs from the centre along the x axis.
	ShapePath
)

var shapeKindNames = names{"point", "line", "rectangle", "disc", "ring", "cone", "image", "path"}

// String returns the name used in effect files.
func (s ShapeKind) String() string { return shapeKindNames.of(int(s)) }

// MarshalText implements [encoding.TextMarshaler].
func (s ShapeKind) MarshalText() ([]byte, error) { return shapeKindNames.marshal(int(s)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (s *ShapeKind) UnmarshalText(text []byte) error {
	return shapeKindNames.unmarshal(text, (*int)(s))
}

// Trigger is what makes a parent particle give birth.
type Trigger int

const (
	// TriggerDeath fires when the parent dies, from any cause.
	TriggerDeath Trigger = iota
	// TriggerCollision fires at an impact, unless the children of the parent's last
	// impact still live. Direction is measured from the surface's normal.
	TriggerCollision
	// TriggerTrail fires along the parent's way, at the sub-emitter's Rate.
	TriggerTrail
)

var triggerNames = names{"death", "collision", "trail"}

// String returns the name used in effect files.
func (t Trigger) String() string { return triggerNames.of(int(t)) }

// MarshalText implements [encoding.TextMarshaler].
func (t Trigger) MarshalText() ([]byte, error) { return triggerNames.marshal(int(t)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (t *Trigger) UnmarshalText(text []byte) error { return triggerNames.unmarshal(text, (*int)(t)) }

// Response is what a particle does when it meets a surface.
type Response int

const (
	// ResponseNone passes through.
	ResponseNone Response = iota
	// ResponseBounce rebounds, slides and comes to rest.
	ResponseBounce
	// ResponseStick stays on the surface, and moves with it.
	ResponseStick
	// ResponseDie ends the particle's life.
	ResponseDie
)

var responseNames = names{"none", "bounce", "stick", "die"}

// String returns the name used in effect files.
func (r Response) String() string { return responseNames.of(int(r)) }

// MarshalText implements [encoding.TextMarshaler].
func (r Response) MarshalText() ([]byte, error) { return responseNames.marshal(int(r)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (r *Response) UnmarshalText(text []byte) error { return responseNames.unmarshal(text, (*int)(r)) }

// Filter is how a sprite is sampled when enlarged.
type Filter int

const (
	// FilterLinear is smooth.
	FilterLinear Filter = iota
	// FilterNearest keeps hard pixels and edges, at every size.
	FilterNearest
)

var filterNames = names{"linear", "nearest"}

// String returns the name used in effect files.
func (f Filter) String() string { return filterNames.of(int(f)) }

// MarshalText implements [encoding.TextMarshaler].
func (f Filter) MarshalText() ([]byte, error) { return filterNames.marshal(int(f)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (f *Filter) UnmarshalText(text []byte) error { return filterNames.unmarshal(text, (*int)(f)) }

// Align is what a sprite's x axis follows.
type Align int

const (
	// AlignEmitter follows the emitter's rotation at the particle's birth.
	AlignEmitter Align = iota
	// AlignDirection follows the particle's direction at birth.
	AlignDirection
	// AlignVelocity follows the particle's motion throughout.
	AlignVelocity
)

var alignNames = names{"emitter", "direction", "velocity"}

// String returns the name used in effect files.
func (a Align) String() string { return alignNames.of(int(a)) }

// MarshalText implements [encoding.TextMarshaler].
func (a Align) MarshalText() ([]byte, error) { return alignNames.marshal(int(a)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (a *Align) UnmarshalText(text []byte) error { return alignNames.unmarshal(text, (*int)(a)) }

// Blend is how particles combine with what is behind them. Only BlendAlpha
// changes the target's alpha.
type Blend int

const (
	// BlendAlpha covers it, as smoke does.
	BlendAlpha Blend = iota
	// BlendAdditive adds light to it, as fire does.
	BlendAdditive
	// BlendMultiply darkens it by the particle's colour, as a shadow or a stain does.
	// White changes nothing.
	BlendMultiply
	// BlendScreen lightens it, less and less as it nears white, as mist does.
	// Black changes nothing.
	BlendScreen
	// BlendSubtract takes the particle's colour away from it, down to black.
	BlendSubtract
)

var blendNames = names{"alpha", "additive", "multiply", "screen", "subtract"}

// String returns the name used in effect files.
func (b Blend) String() string { return blendNames.of(int(b)) }

// MarshalText implements [encoding.TextMarshaler].
func (b Blend) MarshalText() ([]byte, error) { return blendNames.marshal(int(b)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (b *Blend) UnmarshalText(text []byte) error { return blendNames.unmarshal(text, (*int)(b)) }

// Order is the order in which a layer's particles are drawn.
type Order int

const (
	// OrderOldestFirst puts the newest on top.
	OrderOldestFirst Order = iota
	// OrderNewestFirst puts the oldest on top.
	OrderNewestFirst
	// OrderDepth puts the greatest z on top, and among equals the newest.
	OrderDepth
	// OrderY puts on top those that are lowest on the screen, before any ZLift, and among
	// equals the newest. In a top-down game they are the nearest.
	OrderY
)

var orderNames = names{"oldestFirst", "newestFirst", "depth", "y"}

// String returns the name used in effect files.
func (o Order) String() string { return orderNames.of(int(o)) }

// MarshalText implements [encoding.TextMarshaler].
func (o Order) MarshalText() ([]byte, error) { return orderNames.marshal(int(o)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (o *Order) UnmarshalText(text []byte) error { return orderNames.unmarshal(text, (*int)(o)) }

// Walls is what happens at the edge of a [Swarm]'s world.
type Walls int

const (
	// WallsNone lets particles leave.
	WallsNone Walls = iota
	// WallsBounce turns them back.
	WallsBounce
	// WallsWrap brings them in at the far side.
	WallsWrap
)

var wallsNames = names{"none", "bounce", "wrap"}

// String returns the name used in effect files.
func (w Walls) String() string { return wallsNames.of(int(w)) }

// MarshalText implements [encoding.TextMarshaler].
func (w Walls) MarshalText() ([]byte, error) { return wallsNames.marshal(int(w)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (w *Walls) UnmarshalText(text []byte) error { return wallsNames.unmarshal(text, (*int)(w)) }

// names lists an enumeration's values in order.
type names []string

func (n names) of(value int) string {
	if value < 0 || value >= len(n) {
		return fmt.Sprintf("unknown(%d)", value)
	}
	return n[value]
}

func (n names) marshal(value int) ([]byte, error) {
	if value < 0 || value >= len(n) {
		return nil, fmt.Errorf("%d is not one of %s", value, strings.Join(n, ", "))
	}
	return []byte(n[value]), nil
}

func (n names) unmarshal(text []byte, value *int) error {
	for i, name := range n {
		if strings.EqualFold(name, strings.TrimSpace(string(text))) {
			*value = i
			return nil
		}
	}
	return unknownName(fmt.Sprintf("%q is not one of %s", text, strings.Join(n, ", ")))
}

// unknownName matches [ErrInvalid]. It has no field, which only its reader knows.
type unknownName string

func (e unknownName) Error() string { return string(e) }
func (unknownName) Unwrap() error   { return ErrInvalid }
