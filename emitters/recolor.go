package emitters

import (
	"fmt"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Recolor is the zero colour for a new node.
func (h Node) Recolor() particles.Color { return h.get().recolor }

// SetRecolor changes the hue of the particles in and under the node, those already
// born included, and keeps their light and shade: a fire's orange becomes this colour,
// its red a deeper shade and its yellow a lighter one, and white and grey stay as they
// are. It acts on the sprite, the gradient and the tint together.
//
// Each channel is from 0 to 1. Alpha is how much of the change is made, so the zero
// colour makes none, and leaves the choice to the node's ancestors. The game's own
// sprites are not recoloured.
func (h Node) SetRecolor(color particles.Color) error {
	if !(min(color.R, color.G, color.B, color.A) >= 0 && max(color.R, color.G, color.B, color.A) <= 1) {
		return &particles.FieldError{Field: "recolor", Reason: fmt.Sprintf("is %g, %g, %g, %g, but each channel must be from 0 to 1", color.R, color.G, color.B, color.A)}
	}
	if n := h.live(); n != nil {
		n.recolor, h.system.stir = color, true
	}
	return nil
}

// recolored returns the colour that the node's particles take, given its parent's. Both
// are packed as by kernel.PackColor, and are zero for none.
func (n *node) recolored(inherited int32) int32 {
	c := &n.recolor
	if c.A < 0.5/255 {
		return inherited
	}
	return kernel.PackColor(kernel.Vec4{X: float32(c.R), Y: float32(c.G), Z: float32(c.B), W: float32(c.A)})
}

// inheritedRecolor is the colour that the node's ancestors give it.
func (n *node) inheritedRecolor() (packed int32) {
	for up := n.parent; up != nil && packed == 0; up = up.parent {
		packed = up.recolored(0)
	}
	return packed
}
