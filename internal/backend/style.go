package backend

import "github.com/hibana-go/hibana/internal/kernel"

// Flags are the layer's, with what the view adds: pixel art makes every sprite hard.
func (i *Item) Flags() int32 {
	if i.View.Pixel != 0 {
		return i.Layer.Rules.Flags | kernel.FlagNearest
	}
	return i.Layer.Rules.Flags
}

// Styled says that the view changes how the layer's pixels are painted.
func (i *Item) Styled() bool { return i.View.Pixel != 0 || i.View.Recolor.W != 0 }

// Plain says that kernel.PaintPlain and kernel.Ink are all that the item's pixels need.
func (i *Item) Plain() bool { return !i.Styled() && i.Layer.Plain() }

// PaintsLike says that two items' pixels are painted by the very same rules.
func (i *Item) PaintsLike(other *Item) bool {
	return i.Layer == other.Layer && i.Flags() == other.Flags() && i.View.Recolor == other.View.Recolor
}
