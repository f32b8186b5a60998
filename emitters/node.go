package emitters

import (
	"cmp"
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// A Node is a handle to a container, an emitter or a sprite in a system's tree.
// Handles are small values that can be copied and compared.
//
// Once its node is removed a handle is stale, as the zero handle is: setting
// through it does nothing, and getting gives zero values. A setter returns an
// error only for a number that is not finite or is out of range, and then
// changes nothing.
type Node struct {
	system     *System
	node       *node
	generation uint64
}

type kind int

const (
	containerKind kind = iota
	emitterKind
	spriteKind
)

// node is used again after it is removed, with a new generation.
type node struct {
	system     *System
	generation uint64
	kind       kind
	serial     uint64 // order of joining the tree
	settings
	transform geom.Affine // into the parent
	namedAt   int         // among its namesakes
	links
	showing
	cachedPlacement
	cachedBounds
	emitterState
	drawable Drawable
}

// settings is what the game sets on any node.
type settings struct {
	name           string
	x, y, rotation float64
	scaleX, scaleY float64
	tint           particles.Color
	recolor        particles.Color
	timeScale      float64
	order          int
	hidden, paused bool
}

func (s *System) newNode(kind kind) *node {
	var n *node
	// A spare node may still be in the system's active list, and then stays in it.
	if last := len(s.spare) - 1; last >= 0 {
		n, s.spare = s.spare[last], s.spare[:last]
	} else {
		n = &node{}
	}
	if s.root == nil {
		n.tree = &tree{}
	} else {
		n.tree = s.root.tree
	}
	s.serial++
	s.generations++
	s.nodes++
	s.unsorted = s.unsorted || n.active
	*n = node{
		system: s, generation: s.generations, kind: kind, serial: s.serial, transform: geom.Identity,
		settings: settings{scaleX: 1, scaleY: 1, tint: particles.Hex(0xffffff, 1), timeScale: 1},
		links:    n.links, showing: n.showing, cachedPlacement: n.cachedPlacement,
		cachedBounds: cachedBounds{dirty: true},
		emitterState: emitterState{uniforms: n.uniforms[:0], active: n.active},
	}
	return n
}

func (n *node) handle(s *System) Node {
	if n.generation == 0 {
		return Node{system: s}
	}
	return Node{s, n, n.generation}
}

func (h Node) live() *node {
	if h.node == nil || h.node.generation != h.generation || h.system.closed {
		return nil
	}
	return h.node
}

// get returns the node's settings, or zero ones for a stale handle.
func (h Node) get() settings {
	if n := h.live(); n != nil {
		return n.settings
	}
	return settings{}
}

// Valid says that the handle is not stale.
func (h Node) Valid() bool { return h.live() != nil }

// Name returns what SetName was given.
func (h Node) Name() string { return h.get().name }

// SetName names the node, so that it can be found again after a snapshot is loaded.
func (h Node) SetName(name string) {
	if n := h.live(); n != nil {
		n.tree.names.remove(n)
		n.name = name
		n.tree.names.add(n)
	}
}

// Position is in the parent's pixels.
func (h Node) Position() (x, y float64) { return h.get().x, h.get().y }

// SetPosition moves the node within its parent. An emitter spreads its next
// births along the way; see [Emitter.Teleport].
func (h Node) SetPosition(x, y float64) error {
	n, err := h.live(), world.Numbers("position", x, y)
	if n != nil && err == nil {
		n.x, n.y, n.transform.X, n.transform.Y = x, y, x, y
		n.forgetPlacement()
		n.markDirty()
	}
	return err
}

// Rotation is in radians, clockwise on screen.
func (h Node) Rotation() float64 { return h.get().rotation }

// SetRotation turns the node about its position.
func (h Node) SetRotation(radians float64) error {
	n, err := h.live(), world.Numbers("rotation", radians)
	if n != nil && err == nil {
		n.rotation = radians
		n.placeAgain()
	}
	return err
}

// Scale is 1, 1 for a new node.
func (h Node) Scale() (x, y float64) { return h.get().scaleX, h.get().scaleY }

// SetScale scales the node along its own axes. A negative scale mirrors it. In
// world space, births take the scale for their shape, speed and size, but forces
// stay as they are.
func (h Node) SetScale(x, y float64) error {
	n, err := h.live(), world.Numbers("scale", x, y)
	if n != nil && err == nil {
		n.scaleX, n.scaleY = x, y
		n.placeAgain()
	}
	return err
}

// placeAgain works out the transform from the settings.
func (n *node) placeAgain() {
	sin, cos := math.Sincos(n.rotation)
	n.transform = geom.Affine{A: cos * n.scaleX, B: -sin * n.scaleY, C: sin * n.scaleX, D: cos * n.scaleY, X: n.x, Y: n.y}
	n.forgetPlacement()
	n.markDirty()
}

// Visible is the node's own setting, whatever its ancestors'.
func (h Node) Visible() bool { return h.Valid() && !h.get().hidden }

// SetVisible shows or hides the node and all inside it. Hidden emitters go on running.
func (h Node) SetVisible(visible bool) {
	if n := h.live(); n != nil {
		n.hidden = !visible
		n.reshow()
	}
}

// Tint is opaque white for a new node.
func (h Node) Tint() particles.Color { return h.get().tint }

// SetTint multiplies the colour of the node and all inside it, particles already
// born included. The zero colour makes them invisible.
func (h Node) SetTint(tint particles.Color) error {
	n, err := h.live(), world.Number("tint", min(tint.R, tint.G, tint.B, tint.A), 0)
	if err = cmp.Or(err, world.Numbers("tint", tint.R, tint.G, tint.B, tint.A)); n != nil && err == nil {
		n.tint = tint
	}
	return err
}

// TimeScale is 1 for a new node.
func (h Node) TimeScale() float64 { return h.get().timeScale }

// SetTimeScale sets how fast time runs for the node and all inside it. It is
// not negative, and all of an emitter's together count for at most 64.
func (h Node) SetTimeScale(scale float64) error {
	n, err := h.live(), world.Number("timeScale", scale, 0)
	if n != nil && err == nil {
		n.timeScale = scale
		n.forgetPlacement()
	}
	return err
}

// Paused is the node's own setting, whatever its ancestors'.
func (h Node) Paused() bool { return h.get().paused }

// SetPaused freezes or resumes the node and all inside it. They are still drawn.
func (h Node) SetPaused(paused bool) {
	if n := h.live(); n != nil {
		n.paused = paused
		n.forgetPlacement()
	}
}

// Order is 0 for a new node.
func (h Node) Order() int { return h.get().order }

// SetOrder places the node among its siblings. A higher order is drawn on top,
// and among equals, the one added later.
func (h Node) SetOrder(order int) {
	if n := h.live(); n != nil && n.order != order {
		if n.order = order; n.listed {
			n.parent.untidy, h.system.stir = true, true
		}
	}
}

// Parent is the container that holds the node. It is stale for the root and for
// a detached node.
func (h Node) Parent() Container {
	if n := h.live(); n != nil && n.parent != nil {
		return Container{n.parent.handle(h.system)}
	}
	return Container{}
}

// Detach takes the node out of the tree, until [Container.Add] puts it back.
// Meanwhile it is frozen, and the system neither draws nor saves it.
func (h Node) Detach() {
	if n := h.live(); n != nil {
		n.detach()
	}
}

// Remove destroys the node and all inside it, with their particles. To let
// particles finish, use [Emitter.Stop]. Removing twice is harmless. The root cannot be
// removed, so play what must end together in a container.
func (h Node) Remove() {
	if n := h.live(); n != nil && n != h.system.root {
		n.destroy()
	}
}
