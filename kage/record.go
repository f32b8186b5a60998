package kage

import (
	"image"
	"math"
	"math/bits"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
)

// fields says which words a sprite's record has, in this order.
type fields uint32

// Most sprites need only the three packed words:
//
//	20 bits of x, and 12 of the fraction of life; all zero if it is not drawn
//	20 bits of y, and 12 of angle
//	16 bits of width, and 16 signed bits of height
//
// The other fields are the words of a backend.Sprite, exactly.
const (
	packed fields = 1<<packedFields - 1

	exactX fields = 1 << (iota + packedFields - 1)
	exactY
	exactZ
	exactFraction
	exactWidth
	exactHeight
	exactAngle
	exactAge
	exactTint
	exactPose

	exact = exactX | exactY | exactZ | exactFraction | exactWidth | exactHeight | exactAngle | exactAge
)

const (
	packedFields  = 3
	fieldCount    = packedFields + slotWords
	positionBits  = 20
	fractionSteps = 1 << (32 - positionBits) // of a life, or of a turn
)

// Limits of the packed words, in pixels of the target.
const (
	longestPacked = 1024    // a sprite's diagonal
	widestPacked  = 1 << 14 // the span of positions, which then go in steps of 1/64
	// A longer diagonal gets an exact angle, or its ends would be over 1/20 out.
	longestTurned = 128
)

// format is how one item's sprites are recorded.
type format struct {
	fields  fields
	corner  kernel.Vec2 // where x and y are 0
	step    float32     // of x and y, in pixels
	longest float32     // side, before the view's axes
}

func formatFor(item *backend.Item, target image.Point) format {
	l, axes := item.Layer, item.View.Axes
	// What falls outside this span cannot touch the target.
	span := powerOfTwo(max(target.X, target.Y) + longestPacked + 8)
	zoom := math.Hypot(float64(axes.XY().Length()), float64(axes.ZW().Length())) / math.Sqrt2
	f := format{
		fields:  packed,
		corner:  kernel.Vec2{X: float32((target.X - span) / 2), Y: float32((target.Y - span) / 2)},
		step:    float32(span) / (1 << positionBits),
		longest: float32(longestPacked / max(zoom, 1e-20)),
	}
	add := func(more fields, needed bool) {
		if needed {
			f.fields |= more
		}
	}
	// A ribbon may reach the target from anywhere.
	if l.Ribbon || !(item.Largest <= longestPacked) || span > widestPacked {
		f.fields = exact
	}
	// Rounding must not move a flipbook to another frame.
	flips := l.Rules.Book.Z > 1 && l.Rules.Flags&kernel.FlagHoldFrame == 0
	add(exactFraction, flips && l.Rules.FPS <= 0)
	add(exactAge, flips && l.Rules.FPS > 0)
	add(exactZ, l.Sorted() || l.Softness > 0)
	add(exactAngle, item.Largest > longestTurned)
	add(exactTint, item.Wide)
	add(exactPose, l.Ribbon || l.Swarm != nil || l.Rules.FrameMask != 0)
	return f
}

func (f *format) words() int { return bits.OnesCount32(uint32(f.fields)) }

// scales is the uniform of locate.kage.
func (f *format) scales() [4]float32 {
	return [4]float32{f.corner.X, f.corner.Y, 1 / f.step, 1 / f.longest}
}

const untinted = -1

// decode fills dst from the records that words starts with.
func (f *format) decode(words []uint32, dst []backend.Sprite) {
	stride, next := f.words(), 0
	if f.fields&packed != 0 {
		f.unpack(words, stride, dst)
		next = packedFields
	} else {
		for i := range dst {
			dst[i].Traits = kernel.Traits{Tint: untinted}
		}
	}
	sprites := viewAs[[slotWords]uint32](dst)
	for rest := uint32(f.fields >> packedFields); rest != 0; rest, next = rest&(rest-1), next+1 {
		field := bits.TrailingZeros32(rest)
		for i := range sprites {
			sprites[i][field] = words[i*stride+next]
		}
	}
}

func (f *format) unpack(words []uint32, stride int, dst []backend.Sprite) {
	const positionMask = 1<<positionBits - 1
	corner, step := f.corner, f.step
	perWidth, perHeight := f.longest/(math.MaxUint16*math.MaxUint16), f.longest/(math.MaxInt16*math.MaxInt16)
	for i := range dst {
		record, s := words[i*stride:][:packedFields], &dst[i]
		width, height := float32(uint16(record[2])), int32(record[2])>>16
		s.Spot.X = corner.X + float32(record[0]&positionMask)*step
		s.Spot.Y = corner.Y + float32(record[1]&positionMask)*step
		s.Spot.Z, s.Spot.W = 0, float32(record[0]>>positionBits)*(1.0/(fractionSteps-1))
		if record[0] == 0 {
			s.Spot.W = -1
		}
		s.Form.X, s.Form.Y = width*width*perWidth, float32(height*max(height, -height))*perHeight
		s.Form.Z, s.Form.W = float32(record[1]>>positionBits)*(2*math.Pi/fractionSteps), 0
		s.Traits = kernel.Traits{Tint: untinted}
	}
}
