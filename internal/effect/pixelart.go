package effect

import (
	"slices"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// A Palette is a particles.PixelArt's, as kernel.Quantise takes it.
type Palette struct {
	// Colors are opaque, and exactly those that an 8-bit target can hold.
	Colors []kernel.Vec4
	Dither float32
}

// PaletteOf returns nil if the art, which may be nil, allows any colour.
func PaletteOf(art *particles.PixelArt) *Palette {
	if art == nil || len(art.Palette) == 0 {
		return nil
	}
	p := &Palette{Dither: float32(art.Dither)}
	for _, c := range art.Palette {
		c.A = 1
		p.Colors = append(p.Colors, kernel.UnpackColor(kernel.PackColor(channels(c))))
	}
	return p
}

// Equal says that two palettes, either of which may be nil, give the same picture.
func (p *Palette) Equal(other *Palette) bool {
	return p == other || (p != nil && other != nil && p.Dither == other.Dither && slices.Equal(p.Colors, other.Colors))
}
