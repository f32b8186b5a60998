package emitters

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/particles"
)

// A Sprite is a node that draws one of the game's own things.
type Sprite struct{ Node }

// A Drawable is a game's own sprite, which takes its turn among the particles.
type Drawable interface {
	// Bounds covers all that Draw touches, before geoM. When the answer
	// changes, call [Node.UpdateBounds].
	Bounds() Bounds
	// Draw draws on dst. geoM and tint include the node's, its ancestors' and
	// the camera's.
	Draw(dst *ebiten.Image, geoM ebiten.GeoM, tint ebiten.ColorScale)
}

// NewSprite adds a sprite.
func (c Container) NewSprite(drawable Drawable) (Sprite, error) {
	parent, err := c.open()
	if err != nil {
		return Sprite{}, err
	}
	if drawable == nil {
		return Sprite{}, &particles.FieldError{Field: "drawable", Reason: "is nil"}
	}
	n := c.system.newNode(spriteKind)
	n.drawable = drawable
	n.attach(parent)
	return Sprite{n.handle(c.system)}, nil
}

// Sprite finds the first sprite made that has a name, anywhere in the tree.
// After [System.Load] it has its old settings and its old place in the order,
// and draws nothing until [Sprite.SetDrawable].
func (s *System) Sprite(name string) (sprite Sprite, found bool) {
	h := s.find(spriteKind, name)
	return Sprite{h}, h.Valid()
}

// SetDrawable changes what the sprite draws. Nil is nothing.
func (s Sprite) SetDrawable(drawable Drawable) {
	if n := s.live(); n != nil && n.kind == spriteKind {
		n.drawable = drawable
		n.markDirty()
		n.reshow()
	}
}
