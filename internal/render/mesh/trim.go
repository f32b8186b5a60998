package mesh

import (
	"image"
	"math/bits"

	"github.com/hibana-go/hibana/internal/kernel"
)

// minTrimmedArea is the least square pixels of a sprite for which the pixels saved
// repay an octagon's extra vertices.
const minTrimmedArea = 48 * 48

// hull is an octagon round some points of a frame, whose sides run from 0 to 1. It
// is the greatest of x, -x, y and -y among them, and then of x+y, x-y, y-x and -x-y.
type hull [8]float32

// nowhere is every number of a hull with no points, even once a margin is added.
const nowhere = -1e6

var emptyHull = hull{nowhere, nowhere, nowhere, nowhere, nowhere, nowhere, nowhere, nowhere}

func (h *hull) add(x, y float32) { h.join(&hull{x, -x, y, -y, x + y, x - y, y - x, -x - y}, 0, 0) }

// join covers another hull, grown by margins in x and y.
func (h *hull) join(other *hull, x, y float32) {
	h[0], h[1], h[2], h[3] = greater(h[0], other[0]+x), greater(h[1], other[1]+x), greater(h[2], other[2]+y), greater(h[3], other[3]+y)
	for i := 4; i < len(h); i++ {
		h[i] = greater(h[i], other[i]+x+y)
	}
}

// greater skips the work that max does for NaN and signed zeros.
func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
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
	return p.Hulls != nil && p.Item.Flags()&(kernel.FlagNearest|kernel.FlagRibbon) == 0 &&
		p.Item.Largest*p.Item.Largest >= 2*minTrimmedArea
}

// visible sets result to the hull of all that a sprite changes on an 8-bit target,
// where less than half a step is lost. margin is how far its filter reaches, in the frame.
func (h *Hulls) visible(result *hull, p *kernel.Program, frame, brightest float32, margin kernel.Vec2) {
	// Pixels below 2ⁿ, times the colour, must stay under 0.5.
	level := min(bits.Len(uint(0.49/greater(brightest, 1.0/512))+1)-1, hullLevels-1)
	frames := int(p.Book.Z)
	current := min(max(int(frame), 0), frames-1)
	*result = emptyHull
	f := &h.frames[current]
	if p.Flags&kernel.FlagCrossFade == 0 {
		result.join(&f.byLevel[level], margin.X, margin.Y)
		return
	}
	// A frame that is fading out or in is also warped, by up to its longest motion vector.
	warp, next := (frame-float32(current))*p.Book.W, &h.frames[0]
	if current+1 < frames {
		next = &h.frames[current+1]
	}
	result.join(&f.byLevel[level], margin.X+f.motion.X*warp, margin.Y+f.motion.Y*warp)
	warp = greater(p.Book.W-warp, 0)
	result.join(&next.byLevel[level], margin.X+next.motion.X*warp, margin.Y+next.motion.Y*warp)
}

// addTrimmed adds a sprite as an octagon round the part of it that shows. frame and z
// are as its vertices take them, and color has no look in it.
func (s *scratch) addTrimmed(pool *Pool, o *outline, centre kernel.Vec2, color kernel.Vec4, levels int32, frame, z float32) {
	p, size := &pool.Item.Layer.Rules, o.size
	level := kernel.Level(pool.Origin, p.Cell, p.Book, levels)
	// A filter reaches one pixel from a pixel's centre, and a smaller mip level has
	// spread it by up to another.
	texel := kernel.Vec2{X: 1 / level.Z, Y: 1 / level.W}
	margin := texel.Mul(kernel.Vec2{X: float32(1 + min(levels>>4, 1)), Y: float32(1 + min(levels&15, 1))})
	var h hull
	shown := frame
	if pool.Encoding == Plain {
		shown = 0
	}
	if pool.Hulls.visible(&h, p, shown, greater(greater(color.X, color.Y), greater(color.Z, color.W)), margin); h[0] < 0 {
		return
	}
	// As a whole quad does, it reaches at most half a pixel past the sprite.
	edge := kernel.Vec2{X: 0.5 / size.X, Y: 0.5 / size.Y}
	left, top := greater(-h[1], -edge.X), greater(-h[3], -edge.Y)
	right, bottom := -greater(-h[0], -1-edge.X), -greater(-h[2], -1-edge.Y)
	// How much of each corner of that box is cut off.
	topLeft, topRight := greater(-left-top-h[7], 0), greater(right-top-h[5], 0)
	bottomLeft, bottomRight := greater(bottom-left-h[6], 0), greater(right+bottom-h[4], 0)

	// Well inside a plain sprite there is no edge to smooth or clamp to.
	inset := greater(greater(edge.X, edge.Y), greater(texel.X, texel.Y)/2)
	toUV := kernel.Vec2{X: 1, Y: 1}
	if pool.Encoding == Mixed && greater(greater(-left, -top), greater(right, bottom)-1) <= -inset && pool.Item.Plain() {
		toUV, size, frame, z = level.ZW(), kernel.Vec2{}, level.X, level.Y
	} else {
		color.W += lookStep * float32(pool.Look)
	}
	vertices, first := s.grow(8)
	across, down := o.across, o.down
	zero := centre.Sub(across.Add(down).Scale(0.5))
	set := func(i int, x, y float32) {
		v := &vertices[i]
		v.At.X, v.At.Y, v.UV.X, v.UV.Y = zero.X+across.X*x+down.X*y, zero.Y+across.Y*x+down.Y*y, x*toUV.X, y*toUV.Y
	}
	set(0, left+topLeft, top)
	set(1, right-topRight, top)
	set(2, right, top+topRight)
	set(3, right, bottom-bottomRight)
	set(4, right-bottomRight, bottom)
	set(5, left+bottomLeft, bottom)
	set(6, left, bottom-bottomLeft)
	set(7, left, top+topLeft)
	setLook(vertices, color, size, frame, z)
	s.indices = append(s.indices,
		first, first+2, first+4, first, first+4, first+6, first, first+1, first+2,
		first+2, first+3, first+4, first+4, first+5, first+6, first+6, first+7, first)
}
