package render

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
)

// Costs are the nanoseconds that the two routes take on some machine. The wait for
// the GPU is not among them, since a pool that is on the GPU needs it either way.
type Costs struct {
	// Quad is the host's time for each particle that is drawn as a quad.
	Quad float64
	// QuadFill is for each pixel of quads, and OverlayFill for each pixel of the
	// particles in an overlay. Both are for one filtered read of a sprite.
	QuadFill, OverlayFill float64
	// Carry is for each pixel that is brought from the GPU backend to the target.
	Carry float64
}

// TypicalCosts stand in until the machine has been measured.
var TypicalCosts = Costs{Quad: 90, QuadFill: 0.05, OverlayFill: 0.02, Carry: 1.5}

const (
	// overlayCost is what one more overlay adds in draw calls and passes, in nanoseconds.
	overlayCost = 10_000
	// litOfOne is about how much of a pool's bounds its particles light, and litOfMany
	// how much of the bounds of many that overlap.
	litOfOne, litOfMany = 0.45, 0.8
	// maxFetched is the most particles that a drawing fetches from the GPU to draw as
	// quads. They fit the smallest binding that WebGPU allows.
	maxFetched = 1 << 21
)

// Routing says how the pools of a painter choose their route.
type Routing struct {
	// Costs chooses the cheaper. If it is nil, all are overlays.
	Costs *Costs
	// QuadsOnly overrides that.
	QuadsOnly bool
	// NoQuads says that particles cannot be fetched, as where waiting takes frames.
	NoQuads bool
}

// fillWork is a pool's fill, in pixels of a plain sprite.
func fillWork(e *Entry) float64 {
	const trimmed = 0.8 // of a large sprite's quad is drawn
	work := float64(e.Fill) * trimmed
	switch p := &e.Layer.Rules; {
	case p.Flags&kernel.FlagCrossFade == 0:
		return work
	case p.Book.W == 0:
		return 2 * work
	}
	return 3 * work // two frames, and their motion vectors
}

// quadWork is a pool's particles, where one that is off the target costs a small
// part of one that is drawn.
func quadWork(e *Entry) float64 {
	const unseen = 0.15
	return float64(e.Count()) * (unseen + (1-unseen)*float64(e.Seen))
}

// sharedMaking is the nanoseconds of making quads below which a drawing is over before
// other cores have joined in, so that the caller does their half of the work too.
const sharedMaking = 200_000

// weighCosts fits the costs to a list. The host makes one frame's quads while the
// GPU fills the last one's, so where filling takes longer, quads are nearly free.
func (p *Plan) weighCosts(entries []Entry) {
	if p.Costs == nil {
		return
	}
	making, filling := 0.0, 0.0
	for i := range entries {
		if e := &entries[i]; paints(e) {
			making, filling = making+quadWork(e)*p.Costs.Quad, filling+fillWork(e)*p.Costs.QuadFill
		}
	}
	p.weighed, p.Costs = *p.Costs, &p.weighed
	if filling > making {
		p.weighed.Quad *= (making / filling) * (making / filling)
	} else if making < sharedMaking {
		p.weighed.Quad *= 2
	}
}

// saving is how much sooner a pool's particles are drawn in an overlay than as
// quads, before the overlay is carried.
func (c *Costs) saving(e *Entry) float64 {
	return quadWork(e)*c.Quad + fillWork(e)*(c.QuadFill-c.OverlayFill)
}

// litPixels is about how many pixels there are in the tiles that a pool lights.
func litPixels(e *Entry) float64 {
	each := float64(e.Largest)/2 + tileSide
	return min(litOfOne*float64((e.Area.Dx()+tileSide)*(e.Area.Dy()+tileSide)), float64(e.Count())*float64(e.Seen)*each*each)
}

func paints(e *Entry) bool {
	_, is := e.Backend.(backend.Painter)
	return is
}

// overlays says that an entry can be in an overlay. Only Ebitengine runs a layer's own shader.
func overlays(e *Entry) bool { return paints(e) && e.Layer.UserShader == nil }

// chooseRoutes sets p.overlaid for some entries that are drawn one after another.
// A dense pool repays carrying its own tiles. The sparse ones decide together,
// because each is cheap to carry where the others are carried anyway.
func (p *Plan) chooseRoutes(order []ordered) {
	costs, sparseSaving, anySparse := p.Costs, 0.0, false
	for _, o := range order {
		e := &p.entries[o.index()]
		overlaid := overlays(e) && !p.QuadsOnly
		if overlaid && costs != nil && e.Count() <= p.quadRoom {
			if saving := costs.saving(e); saving < litPixels(e)*costs.Carry+overlayCost {
				overlaid, sparseSaving, anySparse = false, sparseSaving+saving, true
				p.quadRoom -= e.Count()
			}
		}
		p.overlaid[o.index()] = overlaid
	}
	if anySparse && p.carrying(order, true) < p.carrying(order, false)+sparseSaving {
		for _, o := range order {
			p.overlaid[o.index()] = overlays(&p.entries[o.index()])
		}
	}
}

// carrying is what the overlays of some entries cost to bring to the target, with
// the routes as they stand, or with all that can be in overlays.
func (p *Plan) carrying(order []ordered, all bool) (nanoseconds float64) {
	overlaid := func(o ordered) bool { return p.overlaid[o.index()] || (all && overlays(&p.entries[o.index()])) }
	for i := 0; i < len(order); i++ {
		if !overlaid(order[i]) {
			continue
		}
		p.tiles.reset(p.Size)
		lit := 0.0
		for ; i < len(order) && overlaid(order[i]); i++ {
			e := &p.entries[order[i].index()]
			p.tiles.addArea(e.Area)
			lit += litPixels(e)
		}
		nanoseconds += overlayCost + min(lit, litOfMany*float64(p.tiles.count()*tilePixels))*p.Costs.Carry
	}
	return nanoseconds
}
