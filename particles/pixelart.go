package particles

// MaxPaletteColors is the most colours in a [PixelArt.Palette].
const MaxPaletteColors = 64

// PixelArt draws particles as whole pixels, with no smoothing of any kind. A side
// of a sprite, or a ribbon's width, is rounded to whole pixels and is at least
// one. The pixels are fixed to the world, so that a still particle keeps its
// place among the game's sprites as the camera scrolls.
type PixelArt struct {
	// Size is the side of one pixel of the art, in pixels of the world, so it
	// grows with the camera's zoom. It is drawn no smaller than a pixel of the
	// target, and zero means just that.
	Size float64 `json:"size,omitzero" unit:"px" min:"0" max:"256"`
	// Palette is the only colours that drawing may add to the target: each pixel
	// becomes the nearest of them, or is left as it was. They are opaque, whatever
	// their alpha. Empty allows any colour.
	Palette []Color `json:"palette,omitzero" items:"64" min:"0" max:"1"`
	// Dither is how much of the way between two colours of the Palette is drawn as
	// a regular pattern of both, from 0, flat bands, to 1.
	Dither float64 `json:"dither,omitzero" min:"0" max:"1"`
}
