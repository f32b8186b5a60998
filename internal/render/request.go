package render

import (
	"image"
	"math/bits"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
)

// Request is a batch of overlays as a painter takes them. It stands alone, so it
// can be kept with its result and found again by a later plan.
type Request struct {
	backend.Frame
	Overlays []Overlay

	byFirstPool map[drawnPool]int
}

// Overlay is ranges of its request's items and strips.
type Overlay struct {
	Items, Strips backend.Range
	// Turn is greater for one that is drawn later.
	Turn int
}

// Operator is how one of the request's overlays is laid on the target. One with no
// pools, which times the carrying of clear tiles, is laid Over.
func (r *Request) Operator(o Overlay) effect.Operator {
	if o.Items.From == o.Items.To {
		return effect.Over
	}
	return r.Items[o.Items.From].Layer.Operator()
}

// poolState is a pool as it is between two changes to its particles.
type poolState struct {
	revision   uint64
	page, base int32
}

// drawnPool tells a pool's own picture from its sources of glow and light.
type drawnPool struct {
	poolState
	layer *effect.Layer
}

func stateOf(item *backend.Item) poolState {
	return poolState{item.Revision, int32(item.Page), item.View.Window.Base}
}

// Part is the elements of a slice in a range.
func Part[T any](s []T, r backend.Range) []T { return s[r.From:r.To] }

// Overlays is how many the drawing itself has. They are numbered from 0.
func (p *Plan) Overlays() int { return p.ownOverlays }

// Batch is the number of the request that paints an overlay.
func (p *Plan) Batch(overlay int) int { return p.overlays[overlay].batch }

// Items is an overlay's pools.
func (p *Plan) Items(overlay int) []backend.Item { return Part(p.items, p.overlays[overlay].items) }

// AllItems is the pools of every overlay, those that are only expected included.
func (p *Plan) AllItems() []backend.Item { return p.items }

// Request makes r the request for one batch of overlays, with no spans. Overlays
// whose tiles do not overlap share a surface, so that a few passes paint them all.
func (p *Plan) Request(batch int, r *Request) {
	surfaces := 0
	for i := range p.overlays {
		o := &p.overlays[i]
		if o.surface = -1; o.batch != batch {
			continue
		}
		for o.surface = 0; ; o.surface++ {
			if o.surface == surfaces {
				if surfaces++; surfaces > len(p.surfaces) {
					p.surfaces = append(p.surfaces, tileSet{})
				}
				if p.surfaces[o.surface].reset(p.Room()); o.source {
					p.surfaces[o.surface].addArea(image.Rectangle{Max: p.Room()})
					break
				}
			}
			if !o.source && p.surfaces[o.surface].addUnlessOverlapping(Part(p.strips, o.strips)) {
				break
			}
		}
	}

	r.Reset()
	r.Size, r.Depth = p.Room(), p.Depth
	for number := range surfaces {
		surface := backend.Surface{Items: backend.Range{From: len(r.Items)}, Strips: backend.Range{From: len(r.Strips)}}
		for i := range p.overlays {
			if o := &p.overlays[i]; o.surface == number {
				r.add(Part(p.items, o.items), Part(p.strips, o.strips), i)
			}
		}
		surface.Items.To, surface.Strips.To = len(r.Items), len(r.Strips)
		surface.Crop = BoxOf(Part(r.Strips, surface.Strips)).Intersect(image.Rectangle{Max: r.Size})
		r.Surfaces = append(r.Surfaces, surface)
	}
}

// BoxOf is the pixels round some strips' tiles.
func BoxOf(strips []backend.Strip) (box image.Rectangle) {
	for _, s := range strips {
		x, y := int(s.X), int(s.Y)
		box = box.Union(image.Rect(x+tileSide*bits.TrailingZeros32(s.Tiles), y, x+tileSide*bits.Len32(s.Tiles), y+tileSide))
	}
	return box
}

// Reset empties the request, and keeps its memory.
func (r *Request) Reset() {
	clear(r.Items)
	clear(r.byFirstPool)
	r.Frame = backend.Frame{Surfaces: r.Surfaces[:0], Items: r.Items[:0], Strips: r.Strips[:0]}
	r.Overlays = r.Overlays[:0]
}

func (r *Request) add(items []backend.Item, strips []backend.Strip, turn int) {
	if r.byFirstPool == nil {
		r.byFirstPool = map[drawnPool]int{}
	}
	r.byFirstPool[drawnPool{stateOf(&items[0]), items[0].Layer}] = len(r.Overlays)
	r.Overlays = append(r.Overlays, Overlay{
		backend.Range{From: len(r.Items), To: len(r.Items) + len(items)},
		backend.Range{From: len(r.Strips), To: len(r.Strips) + len(strips)},
		turn,
	})
	r.Items, r.Strips = append(r.Items, items...), append(r.Strips, strips...)
}

// Set makes r a copy of another request, with no spans.
func (r *Request) Set(other *Request) {
	r.Reset()
	r.Size, r.Depth, r.Surfaces = other.Size, other.Depth, append(r.Surfaces, other.Surfaces...)
	for _, o := range other.Overlays {
		r.add(Part(other.Items, o.Items), Part(other.Strips, o.Strips), o.Turn)
	}
}

// Find returns the request's overlay that has the very pixels of a plan's.
func (r *Request) Find(p *Plan, overlay int) (_ Overlay, found bool) {
	items := p.Items(overlay)
	number, found := r.byFirstPool[drawnPool{stateOf(&items[0]), items[0].Layer}]
	if !found || r.Size != p.Room() || r.Depth != p.Depth {
		return Overlay{}, false
	}
	o := r.Overlays[number]
	return o, slices.Equal(Part(r.Items, o.Items), items) && slices.Equal(Part(r.Strips, o.Strips), Part(p.strips, p.overlays[overlay].strips))
}

// Holds says whether the request has all of a drawing's own overlays in a batch.
func (r *Request) Holds(p *Plan, batch int) bool {
	for overlay := range p.Overlays() {
		if p.Batch(overlay) != batch {
			continue
		}
		if _, found := r.Find(p, overlay); !found {
			return false
		}
	}
	return true
}
