package bounds

import (
	"math"

	"github.com/hibana-go/hibana/internal/geom"
)

// Layout identifies the order and meaning of a track's words in a snapshot. It
// is the number that version 2 files carry. Another order needs another number,
// and SetWords must then go on reading this one.
const Layout uint32 = 3865828051

// Words returns all of the track but what it only caches.
func (t *Track) Words() []float64 {
	var c wordCodec
	c.track(t)
	return c.words
}

// SetWords undoes Words, and says whether the words were finite and as many as
// a track needs. If not, the track is partly set.
func (t *Track) SetWords(words []float64) bool {
	*t = Track{Model: t.Model}
	c := wordCodec{words: words, reading: true}
	c.track(t)
	return !c.failed && len(c.words) == 0
}

// wordCodec either appends each field that it is shown to words, or sets it from
// the next of them, so that one list of fields serves both ways.
type wordCodec struct {
	words           []float64
	reading, failed bool
}

func (c *wordCodec) track(t *Track) {
	c.floats(&t.clock)
	c.forces(&t.forces)
	c.boxes(&t.centre)
	if count := c.whole(len(t.groups), maxGroups); c.reading {
		t.groups = make([]group, count)
	}
	for i := range t.groups {
		g := &t.groups[i]
		c.boxes(&g.position, &g.velocity, &g.source)
		c.floats(&g.away, &g.speed, &g.life, &g.scale, &g.stretch)
		c.flag(&g.anyLife)
		c.forces(&g.Forces)
		c.floats(&g.first, &g.last, &g.travel, &g.shifts)
	}
}

func (c *wordCodec) forces(f *Forces) {
	c.boxes(&f.Air)
	c.floats(&f.Pull, &f.Step)
	f.Contact = Contact(c.whole(int(f.Contact), int(MovingColliders)))
}

func (c *wordCodec) boxes(boxes ...*geom.Box) {
	for _, b := range boxes {
		c.floats(&b.X.Low, &b.X.High, &b.Y.Low, &b.Y.High, &b.Z.Low, &b.Z.High)
	}
}

func (c *wordCodec) flag(field *bool) {
	number := 0
	if *field {
		number = 1
	}
	*field = c.whole(number, 1) == 1
}

// whole passes a whole number from 0 to most, and returns it as written or read.
func (c *wordCodec) whole(number, most int) int {
	word := float64(number)
	if c.floats(&word); word < 0 || word > float64(most) || word != math.Round(word) {
		c.failed = true
		return number
	}
	return int(word)
}

func (c *wordCodec) floats(fields ...*float64) {
	for _, field := range fields {
		switch {
		case !c.reading:
			c.words = append(c.words, *field)
		case len(c.words) == 0 || math.IsNaN(c.words[0]) || math.IsInf(c.words[0], 0):
			c.failed = true
		default:
			*field, c.words = c.words[0], c.words[1:]
		}
	}
}
