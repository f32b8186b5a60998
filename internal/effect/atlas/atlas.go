// Package atlas reads the game's images, and turns a sprite into the texture that
// kernel.Paint reads.
package atlas

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math/bits"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
)

// Source is what an atlas is made from.
type Source struct {
	Sprite, Motion image.Image
	Columns, Rows  int
}

// Atlas is a sprite's frames at every mip level. Its pixels are made
// when first needed, because an Ebitengine image cannot be read before the game runs.
type Atlas struct {
	Source
	original, motion, pixels *image.RGBA
}

// Cell is the size of one frame.
func (s *Source) Cell() image.Point {
	size := fields.BoundsOf(s.Sprite).Size()
	return image.Pt(size.X/s.Columns, size.Y/s.Rows)
}

// Shared returns the source of an atlas that serves s, and as many other cuts of
// its sprite as can be. If the sprite's sides are powers of two, each mip level
// of each frame lies just where it does in the atlas of the uncut sprite.
func (s *Source) Shared() Source {
	size := fields.BoundsOf(s.Sprite).Size()
	if s.Motion == nil && bits.OnesCount(uint(size.X)) == 1 && bits.OnesCount(uint(size.Y)) == 1 {
		return Source{Sprite: s.Sprite, Columns: 1, Rows: 1}
	}
	return *s
}

// Bytes is the size of the atlas's pixels, whether or not they have been made.
func (s *Source) Bytes() int {
	if s.Motion != nil {
		return 8 * Bytes(s.Sprite)
	}
	return 4 * Bytes(s.Sprite)
}

// Originals returns the sprite and the motion vectors as they were first read.
func (s *Atlas) Originals() (sprite, motion *image.RGBA, err error) {
	if s.original == nil {
		if s.Motion != nil {
			if s.motion, err = Read(s.Motion); err != nil {
				return nil, nil, err
			}
		}
		s.original, err = Read(s.Sprite)
	}
	return s.original, s.motion, err
}

// Pixels returns the texture, premultiplied.
func (s *Atlas) Pixels() (*image.RGBA, error) {
	if s.pixels != nil {
		return s.pixels, nil
	}
	sprite, motion, err := s.Originals()
	if err != nil {
		return nil, err
	}
	size := sprite.Rect.Size().Mul(2)
	if motion == nil {
		s.pixels = image.NewRGBA(image.Rectangle{Max: size})
	} else {
		s.pixels = image.NewRGBA(image.Rect(0, 0, size.X, 2*size.Y))
		s.addLevels(motion, size.Y)
	}
	s.addLevels(sprite, 0)
	return s.pixels, nil
}

// addLevels fills the half of the atlas that starts at the row top.
func (s *Atlas) addLevels(source *image.RGBA, top int) {
	cell := s.original.Rect.Size()
	cell = image.Pt(cell.X/s.Columns, cell.Y/s.Rows)
	level := func(x, y int) plane {
		left := int(kernel.LevelStart(int32(cell.X), int32(x))) * s.Columns
		above := int(kernel.LevelStart(int32(cell.Y), int32(y))) * s.Rows
		pixels := s.pixels.Pix[s.pixels.PixOffset(left, top+above):]
		return plane{pixels, 4, s.pixels.Stride, (cell.X >> x) * s.Columns, (cell.Y >> y) * s.Rows}
	}
	whole := plane{source.Pix, 4, source.Stride, source.Rect.Dx(), source.Rect.Dy()}
	if first := level(0, 0); whole.width == first.width && whole.height == first.height {
		draw.Draw(s.pixels, source.Rect.Add(image.Pt(0, top)), source, image.Point{}, draw.Src)
	} else {
		between := plane{make([]byte, 4*first.width*whole.height), 4, 4 * first.width, first.width, whole.height}
		resample(between, whole)
		resample(first.transposed(), between.transposed())
	}
	for y := range bits.Len(uint(cell.Y)) {
		if y > 0 {
			resample(level(0, y).transposed(), level(0, y-1).transposed())
		}
		for x := 1; x < bits.Len(uint(cell.X)); x++ {
			resample(level(x, y), level(x-1, y))
		}
	}
}

// plane is a rectangle of pixels with a step, in bytes, along each axis.
type plane struct {
	pixels        []byte
	across, down  int
	width, height int
}

func (p plane) transposed() plane { return plane{p.pixels, p.down, p.across, p.height, p.width} }

// resample averages src over the area of each pixel of dst, along x. Frames
// divide both evenly, so none takes anything from its neighbour.
func resample(dst, src plane) {
	if src.width == 2*dst.width {
		halve(dst, src)
		return
	}
	for x := range dst.width {
		// In these units a source pixel is dst.width wide.
		begin, end := x*src.width, (x+1)*src.width
		first := begin / dst.width
		// Rounding up and down by turns keeps the mean through many levels.
		for y := range dst.height {
			half := (src.width - (x+y)&1) / 2
			r, g, b, a := half, half, half, half
			for i := first; i*dst.width < end; i++ {
				weight := min(end, (i+1)*dst.width) - max(begin, i*dst.width)
				p := src.pixels[y*src.down+i*src.across:][:4]
				r, g, b, a = r+weight*int(p[0]), g+weight*int(p[1]), b+weight*int(p[2]), a+weight*int(p[3])
			}
			p, area := dst.pixels[y*dst.down+x*dst.across:][:4], uint32(src.width)
			p[0], p[1], p[2], p[3] = byte(uint32(r)/area), byte(uint32(g)/area), byte(uint32(b)/area), byte(uint32(a)/area)
		}
	}
}

// halve is resample for the usual ratio, on four channels at once.
func halve(dst, src plane) {
	partner := src.across
	src.across *= 2
	if dst.across > dst.down {
		dst, src = dst.transposed(), src.transposed() // so as to walk memory in order
	}
	for y := range dst.height {
		from, to := src.pixels[y*src.down:], dst.pixels[y*dst.down:]
		for x := range dst.width {
			a, b := binary.LittleEndian.Uint32(from[x*src.across:]), binary.LittleEndian.Uint32(from[x*src.across+partner:])
			roundUp := uint32(^(x+y)&1) * 0x01010101
			binary.LittleEndian.PutUint32(to[x*dst.across:], a&b+(a^b)&0xfefefefe>>1+(a^b)&roundUp)
		}
	}
}
