package mesh

import (
	"image"
	"math"
	"math/bits"

	"github.com/hibana-go/hibana/internal/kernel"
)

// minTrimmedArea is the least square pixels of a sprite for which the pixels saved
// repay an octagon's extra vertices.
const minTrimmedArea = 48 * 48

// hull is an octagon round some points of a frame, whose sides run from 0 to 1. It
// is the greatest of x, -x, y and -y among them, and then of x+y, x-y, y-x and -x-y.
type hull [8]float32

var emptyHull = hull{-9, -9, -9, -9, -9, -9, -9, -9}

func (h *hull) add(x, y float32) { h.join(&hull{x, -x, y, -y, x + y, x - y, y - x, -x - y}, 0, 0) }

// join covers another hull, grown by margins in x and y.
func (h *hull) join(other *hull, x, y float32) {
	for i, margin := range [...]float32{x, x, y, y, x + y, x + y, x + y, x + y} {
		if grown := other[i] + margin; grown > h[i] {
			h[i] = grown
		}
	}
}

// hullLevels is how many thresholds of brightness a frame has hulls for.
const hullLevels = 6

// frameHulls has, at each index n, the hull of the pixels with a channel of 2ⁿ or more.
type frameHulls struct {
	byLevel [hullLevels]hull
	// motion is the longest motion vector in x and in y, as a fraction of the longest possible.
	motion kernel.Vec2
}

// Hulls is the part of each frame of a sprite that is not clear.
type Hulls struct{ frames []frameHulls }

// minHullSide is the side, in pixels, of the smallest frame that has a margin worth trimming.
const minHullSide = 16

// NewHulls studies the pixels of an atlas with a number of columns and rows of
// frames. It returns nil if they are too small to trim.
func NewHulls(atlas *image.RGBA, cell image.Point, columns, rows int) *Hulls {
	if min(cell.X, cell.Y) < minHullSide {
		return nil
	}
	h := &Hulls{frames: make([]frameHulls, columns*rows)}
	motionTop := 2 * cell.Y * rows
	for i := range h.frames {
		f, corner := &h.frames[i], image.Pt(i%columns*cell.X, i/columns*cell.Y)
		for level := range f.byLevel {
			f.byLevel[level] = emptyHull
		}
		for y := range cell.Y {
			f.addRow(atlas.Pix[atlas.PixOffset(corner.X, corner.Y+y):][:4*cell.X], (float32(y)+0.5)/float32(cell.Y))
			if atlas.Rect.Dy() > motionTop {
				f.addMotion(atlas.Pix[atlas.PixOffset(corner.X, motionTop+corner.Y+y):][:4*cell.X])
			}
		}
	}
	return h
}

// addRow adds the first and the last pixel of each brightness.
func (f *frameHulls) addRow(row []byte, y float32) {
	width := len(row) / 4
	for _, way := range [2]struct{ x, step int }{{0, 1}, {width - 1, -1}} {
		for x, level := way.x, 0; x >= 0 && x < width && level < hullLevels; x += way.step {
			p := row[4*x:][:4]
			for ; level < min(bits.Len8(p[0]|p[1]|p[2]|p[3]), hullLevels); level++ {
				f.byLevel[level].add((float32(x)+0.5)/float32(width), y)
			}
		}
	}
}

func (f *frameHulls) addMotion(row []byte) {
	var x, y int
	for ; len(row) > 0; row = row[4:] {
		x, y = max(x, int(row[0])-128, 128-int(row[0])), max(y, int(row[1])-128, 128-int(row[1]))
	}
	f.motion = kernel.Vec2{X: max(f.motion.X, float32(x)/127), Y: max(f.motion.Y, float32(y)/127)}
}

// trims says whether some of the pool's sprites may be trimmed. Hard pixels are
// left alone, since moving a vertex could move an edge to the next pixel.
func (p *Pool) trims() bool {
	return p.Hulls != nil && p.Item.Layer.Rules.Flags&(kernel.FlagNearest|kernel.FlagRibbon) == 0 &&
		p.Item.Largest*p.Item.Largest >= 2*minTrimmedArea
}

// visible is the hull of all that a sprite changes on an 8-bit target, where less
// than half a step is lost. texel is the size of a pixel of its mip level, in the frame.
func (h *Hulls) visible(p *kernel.Program, frame, brightest float32, texel kernel.Vec2) hull {
	// Pixels below 2ⁿ, times the colour, must stay under 0.5.
	level := min(bits.Len(uint(min(0.49/brightest, 255))+1)-1, hullLevels-1)
	frames := int(p.Book.Z)
	current := min(max(int(frame), 0), frames-1)
	// A frame that is fading in or out is also warped, by up to its longest motion vector.
	result := emptyHull
	join := func(f *frameHulls, warp float32) {
		if f.byLevel[level] != emptyHull {
			result.join(&f.byLevel[level], texel.X+f.motion.X*p.Book.W*warp, texel.Y+f.motion.Y*p.Book.W*warp)
		}
	}
	if p.Flags&kernel.FlagCrossFade == 0 {
		join(&h.frames[current], 0)
		return result
	}
	progress := min(max(frame-float32(current), 0), 1)
	join(&h.frames[current], progress)
	join(&h.frames[(current+1)%frames], 1-progress)
	return result
}

// addTrimmed adds a sprite as an octagon round the part of it that shows. v has all
// but the position, and color is the sprite's own.
func (s *scratch) addTrimmed(pool *Pool, v *Vertex, color kernel.Vec4, centre kernel.Vec2, o *outline, levels int32) {
	p, frame := &pool.Item.Layer.Rules, v.Frame
	if pool.Encoding == Plain {
		frame = 0
	}
	level := kernel.Level(pool.Origin, p.Cell, p.Book, levels)
	// A filter reaches one pixel from a pixel's centre, and a smaller mip level has
	// spread it by up to another.
	filter := func(mip int32, side float32) float32 { return float32(1+min(mip, 1)) / side }
	texel := kernel.Vec2{X: filter(levels>>4, level.Z), Y: filter(levels&15, level.W)}
	h := pool.Hulls.visible(p, frame, max(color.X, color.Y, color.Z, color.W), texel)
	if h == emptyHull {
		return
	}
	_, least := kernel.Corner(centre, o.across, o.down, o.size, 0)
	left, top := max(-h[1], least.X), max(-h[3], least.Y)
	right, bottom := min(h[0], 1-least.X), min(h[2], 1-least.Y)
	// How much of each corner of that box is cut off.
	topLeft, topRight := max(-left-top-h[7], 0), max(right-top-h[5], 0)
	bottomLeft, bottomRight := max(bottom-left-h[6], 0), max(right+bottom-h[4], 0)
	corners := [8]kernel.Vec2{
		{X: left + topLeft, Y: top}, {X: right - topRight, Y: top}, {X: right, Y: top + topRight}, {X: right, Y: bottom - bottomRight},
		{X: right - bottomRight, Y: bottom}, {X: left + bottomLeft, Y: bottom}, {X: left, Y: bottom - bottomLeft}, {X: left, Y: top + topLeft},
	}

	// Well inside a plain sprite there is no edge to smooth or clamp to.
	inset := math.Max(0.5/float64(min(level.Z, o.size.X)), 0.5/float64(min(level.W, o.size.Y)))
	interior := pool.Encoding == Mixed && pool.Item.Layer.Plain() && float64(min(left, top, 1-right, 1-bottom)) >= inset
	if interior {
		v.Color, v.Size, v.Frame, v.Z = color, kernel.Vec2{}, level.X, level.Y
	}
	vertices, first := s.grow(len(corners))
	for i, uv := range corners {
		v.At, v.UV = centre.Add(o.across.Scale(uv.X-0.5)).Add(o.down.Scale(uv.Y-0.5)), uv
		if interior {
			v.UV = uv.Mul(level.ZW())
		}
		vertices[i] = *v
	}
	for _, corner := range [...]uint32{0, 2, 4, 0, 4, 6, 0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0} {
		s.indices = append(s.indices, first+corner)
	}
}
