package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
)

// StepKind is what a Step does.
type StepKind int

const (
	// DrawQuads draws a range of Plan.Quads, which have one operator.
	DrawQuads StepKind = iota
	// DrawOverlay draws the overlay with the number From.
	DrawOverlay
	// DrawSprite draws the sprite whose Entry.Sprite is From.
	DrawSprite
	// BeginHaze sends the steps up to EndHaze to a clear image of shifts, and
	// EndHaze shifts the target by that. Both take a range of Plan.Hazes.
	BeginHaze
	EndHaze
)

// Step is one thing for a canvas to do.
type Step struct {
	Kind StepKind
	backend.Range
}

// Haze is a part of the target that is shifted by up to Strength pixels. Those of
// one pass do not overlap, and they hold every pixel that the pass reads.
type Haze struct {
	Area     image.Rectangle
	Strength float32
	// Pixel is the side of the art pixels that it is shifted by whole, or 0.
	Pixel float32
}

// Plan is the steps of one drawing. It keeps its memory from one to the next.
type Plan struct {
	Target
	Routing
	Lights
	Steps []Step
	Quads []*Entry
	Hazes []Haze
	Gases []*Entry

	ArtPasses []ArtPass

	// overlays are this drawing's, and then those of drawings that are expected.
	overlays    []plannedOverlay
	ownOverlays int
	items       []backend.Item
	strips      []backend.Strip
	batchTiles  int // in the latest batch of overlays
	weighed     Costs
	quadRoom    int // particles that may yet be fetched
	// The pools on the GPU whose particles the host needs, and those that it may need.
	wanted, spare []backend.Item

	// Scratch, for the list that is being planned:
	entries  []Entry
	overlaid []bool
	order    []ordered
	scheduler
	tiles, hazed tileSet
	hazeStrips   []backend.Strip
	surfaces     []tileSet
}

// plannedOverlay is a run of pools with one operator, and the tiles that they can light.
type plannedOverlay struct {
	items, strips backend.Range
	// batch numbers the request that paints it. It is 0 unless the drawing's overlays
	// are too large for one.
	batch   int
	surface int
	// source says that it is part of a source of glow or light. Its particles may then
	// stray beyond its tiles, so it shares no surface.
	source bool
}

// maxBatchTiles bounds the memory of one request to the GPU: 64 MB of pixels, or
// eight times a 1920×1080 target.
const maxBatchTiles = 1 << 16

// smallRunTiles is how much of a request small runs may fill. The rest is kept for
// large ones, which are often drawn last, as weather is.
const smallRunTiles = maxBatchTiles * 3 / 4

// Make plans the drawing of a list, which must not change while the plan is in use.
func (p *Plan) Make(target Target, routing Routing, entries []Entry) {
	p.Target, p.Routing = target, routing
	clear(p.Quads)
	clear(p.Gases)
	p.Gases = p.Gases[:0]
	p.Steps, p.Quads, p.Hazes = p.Steps[:0], p.Quads[:0], p.Hazes[:0]
	p.overlays, p.items, p.strips, p.batchTiles = p.overlays[:0], p.items[:0], p.strips[:0], 0
	p.wanted, p.spare, p.quadRoom = p.wanted[:0], p.spare[:0], maxFetched
	p.ArtPasses = p.ArtPasses[:0]
	p.weighCosts(entries)
	p.addWithLights(entries)
	p.ownOverlays = len(p.overlays)
	for _, e := range p.Quads {
		if paints(e) {
			p.wanted = append(p.wanted, e.Item)
		}
	}
}

// maxSparePool is the most particles of a pool that are fetched in case it is drawn
// with another camera than was expected. Its quads cost about as much as a wait.
const maxSparePool = 1 << 13

// Expect adds to the request what a later drawing of a list will need from the GPU,
// so that it need not wait again. The list holds the pools that are out of view
// too. Expect reorders it, and does not keep it.
func (p *Plan) Expect(gpu backend.Backend, entries []Entry) {
	seen := 0
	for i := range entries {
		if p.Unculled || !entries[i].Area.Empty() {
			entries[seen], entries[i] = entries[i], entries[seen]
			seen++
		}
	}
	steps, quads, hazes := len(p.Steps), len(p.Quads), len(p.Hazes)
	p.Steps = append(p.Steps, Step{Kind: DrawSprite}) // so that the drawing's last step is not lengthened
	p.add(entries[:seen])
	clear(p.Quads[quads:])
	p.Steps, p.Quads, p.Hazes = p.Steps[:steps], p.Quads[:quads], p.Hazes[:hazes]
	p.ExpectAgain(gpu, entries)
}

// ExpectAgain asks for the particles of the list that was planned last, in case it
// is drawn with another camera.
func (p *Plan) ExpectAgain(gpu backend.Backend, entries []Entry) {
	for i := range entries {
		switch e := &entries[i]; {
		case e.Backend != gpu || p.NoQuads:
		case i < len(p.overlaid) && !p.overlaid[i]:
			p.wanted = append(p.wanted, e.Item)
		case e.Count() <= maxSparePool:
			p.spare = append(p.spare, e.Item)
		}
	}
}

func (p *Plan) add(entries []Entry) {
	p.entries, p.overlaid = entries, resized(p.overlaid, len(entries))
	p.order = p.sort(p.order[:0], entries, &p.Target)
	for order := p.order; len(order) > 0; {
		turn, count := order[0].turn(), 1
		for count < len(order) && order[count].turn() == turn {
			count++
		}
		end, lit := p.beginTurn(order[:count])
		switch phase(turn) % phases {
		case hazePhase:
			p.addHazes(order[:count])
		case litPhase, particlePhase, litOverPhase:
			p.addInPalettes(order[:count])
		default:
			for _, o := range order[:count] {
				p.Steps = append(p.Steps, Step{DrawSprite, backend.Range{From: entries[o.index()].Sprite}})
			}
		}
		if order = order[count:]; lit {
			p.Steps = append(p.Steps, end)
		}
	}
	p.entries = nil
}

// Drawn is the pixels that are kept of an entry with an area.
func (p *Plan) Drawn(area image.Rectangle) image.Rectangle {
	if p.Unculled {
		return p.bounds()
	}
	return area
}

// addPools adds the steps for pools that are drawn one after another.
func (p *Plan) addPools(order []ordered) {
	for len(order) > 0 {
		operator, count := p.entries[order[0].index()].Layer.Operator(), 1
		for count < len(order) && p.entries[order[count].index()].Layer.Operator() == operator {
			count++
		}
		p.addOnGrids(order[:count])
		order = order[count:]
	}
}

// addRun is addPools for those that have one operator.
func (p *Plan) addRun(order []ordered) {
	p.chooseRoutes(order)
	for len(order) > 0 {
		overlaid, count := p.overlaid[order[0].index()], 1
		for count < len(order) && p.overlaid[order[count].index()] == overlaid {
			count++
		}
		if !overlaid || !p.addOverlay(order[:count]) {
			p.addQuads(order[:count])
		}
		order = order[count:]
	}
}

// Operator is that of all the quads of a DrawQuads step. A plan that only times some
// quads lists no entries, and draws them Over.
func (p *Plan) Operator(quads backend.Range) effect.Operator {
	if len(p.Quads) == 0 {
		return effect.Over
	}
	return p.Quads[quads.From].Layer.Operator()
}

func (p *Plan) addQuads(order []ordered) {
	operator := p.entries[order[0].index()].Layer.Operator()
	for _, o := range order {
		e := &p.entries[o.index()]
		if p.addGas(e) {
			continue
		}
		if last := len(p.Steps) - 1; last < 0 || p.Steps[last].Kind != DrawQuads || p.Operator(p.Steps[last].Range) != operator {
			p.Steps = append(p.Steps, Step{DrawQuads, backend.Range{From: len(p.Quads)}})
		}
		e.Follows = o.index() > 0 && len(p.Quads) > 0 && p.Quads[len(p.Quads)-1] == &p.entries[o.index()-1]
		p.Quads, p.overlaid[o.index()] = append(p.Quads, e), false
		p.Steps[len(p.Steps)-1].To = len(p.Quads)
	}
}

// addOverlay declines a small run that could lead to another wait for the GPU.
func (p *Plan) addOverlay(order []ordered) bool {
	p.tiles.reset(p.Size)
	particles := 0
	for _, o := range order {
		e := &p.entries[o.index()]
		p.tiles.addArea(p.Drawn(e.Area))
		particles += e.Count()
	}
	overlay, tiles := plannedOverlay{source: p.inSource}, p.tiles.count()
	if len(p.overlays) > 0 {
		overlay.batch = p.overlays[len(p.overlays)-1].batch
	}
	if p.batchTiles > 0 && p.batchTiles+tiles > smallRunTiles && particles <= min(maxSparePool, p.quadRoom) && !p.NoQuads {
		p.quadRoom -= particles
		return false
	}
	if p.batchTiles > 0 && p.batchTiles+tiles > maxBatchTiles {
		overlay.batch, p.batchTiles = overlay.batch+1, 0
	}
	p.batchTiles += tiles
	overlay.items.From, overlay.strips.From = len(p.items), len(p.strips)
	for _, o := range order {
		p.items = append(p.items, p.entries[o.index()].Item)
	}
	p.strips = p.tiles.appendStrips(p.strips)
	overlay.items.To, overlay.strips.To = len(p.items), len(p.strips)
	p.Steps = append(p.Steps, Step{DrawOverlay, backend.Range{From: len(p.overlays)}})
	p.overlays = append(p.overlays, overlay)
	return true
}

// maxExactHazes is the most hazes of a round that each shift the result of those
// before, where they overlap. That takes a pass for each, so when there are more,
// those of one strength blend their shifts as one pool's particles do.
const maxExactHazes = 8

// addHazes adds the passes for the hazes of one round.
func (p *Plan) addHazes(order []ordered) {
	strength := func(o ordered) float32 { return p.entries[o.index()].Haze }
	visible := 0
	for _, o := range order {
		visible += min(p.entries[o.index()].Area.Dx(), 1)
	}
	blend := visible > maxExactHazes
	if blend {
		slices.SortStableFunc(order, func(a, b ordered) int { return cmp.Compare(strength(a), strength(b)) })
	}
	p.hazed.reset(p.Size)
	first, hazes := 0, len(p.Hazes)
	for from, to := 0, 0; from < len(order); from = to {
		p.tiles.reset(p.Size)
		for to = from; to == from || (blend && to < len(order) && strength(order[to]) == strength(order[from])); to++ {
			p.tiles.addArea(p.Drawn(p.touched(&p.entries[order[to].index()])))
		}
		p.hazeStrips = p.tiles.appendStrips(p.hazeStrips[:0])
		if !p.hazed.addUnlessOverlapping(p.hazeStrips) {
			p.addHazePass(order[first:from], hazes)
			first, hazes = from, len(p.Hazes)
			p.hazed.reset(p.Size)
			p.hazed.addUnlessOverlapping(p.hazeStrips)
		}
		for _, strip := range p.hazeStrips {
			for strip.Tiles != 0 {
				p.Hazes = append(p.Hazes, Haze{NextSpan(&strip, backend.StripTiles).Intersect(p.bounds()), strength(order[from]), p.entries[order[from].index()].View.Pixel})
			}
		}
	}
	p.addHazePass(order[first:], hazes)
}

// addHazePass adds one pass, whose areas are those of p.Hazes from an index on.
func (p *Plan) addHazePass(order []ordered, firstHaze int) {
	areas := backend.Range{From: firstHaze, To: len(p.Hazes)}
	p.Steps = append(p.Steps, Step{BeginHaze, areas})
	p.addPools(order)
	p.Steps = append(p.Steps, Step{EndHaze, areas})
}
