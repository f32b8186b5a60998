package render

import (
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
)

// The steps of glow and light.
const (
	// BeginSource sends the steps up to EndSource to a clear source. From is the
	// effect.Emission, and To the grade.
	BeginSource StepKind = 16 + iota
	EndSource
	// Blur makes the map of the emission From out of its sources.
	Blur
	// LightTarget multiplies the whole target by the light.
	LightTarget
	// BeginLit sends the steps up to EndLit to a clear image, and EndLit lays that on
	// the target, multiplied by the light. Both take a range of Plan.LitAreas.
	BeginLit
	EndLit
	// WriteLight replaces the target with the light.
	WriteLight
	// AddGlow screens the glow's map onto the target.
	AddGlow
)

// Lights is what a plan needs to know of glow and light. Its owner sets the exported
// fields before each Make, and the zero value is neither.
type Lights struct {
	// Spreads has one for each effect.Emission.
	Spreads [effect.Emissions]Spread
	Ambient kernel.Vec3
	// LightsBackdrop says that what is already on the target is lit too.
	LightsBackdrop bool

	// LitAreas are the parts of the target that lit entries are drawn in. Make sets them.
	LitAreas []image.Rectangle

	// allLit says that all that is on the target so far is waiting for LightTarget.
	allLit     bool
	inSource   bool
	spanStrips []backend.Strip
	// mapSteps and mapQuads count those that make the light's map. They come first.
	mapSteps, mapQuads int
}

// Room is a size that holds the target and any source. The GPU paints them all on
// surfaces of one size.
func (t *Target) Room() image.Point {
	return image.Pt(max(t.Size.X, t.SourceSize.X), max(t.Size.Y, t.SourceSize.Y))
}

// addWithLights is add for the drawing's own list, with the steps of glow and light round it.
func (p *Plan) addWithLights(entries []Entry) {
	p.LitAreas = p.LitAreas[:0]
	p.addSpread(&p.Spreads[effect.Light])
	p.mapSteps, p.mapQuads = len(p.Steps), len(p.Quads)
	glow := &p.Spreads[effect.Glow]
	p.addSpread(glow)
	p.allLit = p.LightsBackdrop
	p.add(entries)
	p.lightTarget()
	if len(glow.Areas) > 0 {
		p.Steps = append(p.Steps, Step{Kind: AddGlow})
	}
}

func (p *Plan) lightTarget() {
	if p.allLit {
		p.Steps, p.allLit = append(p.Steps, Step{Kind: LightTarget}), false
	}
}

// beginTurn comes before the steps of a turn, whose entries are all lit or all not.
// Until something that shines by itself is drawn, lit entries go straight on the target,
// and one pass lights them together with the backdrop. After that, each turn of them
// takes a pass of its own, and beginTurn returns the step that ends it.
func (p *Plan) beginTurn(order []ordered) (end Step, needed bool) {
	first := &p.entries[order[0].index()]
	if !first.Lit && first.Haze == 0 {
		p.lightTarget()
	}
	if !first.Lit || p.allLit {
		return Step{}, false
	}
	p.tiles.reset(p.Size)
	for _, o := range order {
		p.tiles.addArea(p.Drawn(p.entries[o.index()].Area))
	}
	areas := backend.Range{From: len(p.LitAreas)}
	p.LitAreas = p.appendSpans(p.LitAreas, p.Size)
	areas.To = len(p.LitAreas)
	p.Steps = append(p.Steps, Step{BeginLit, areas})
	return Step{EndLit, areas}, true
}

// maxExactLit is the most lit pools of a list that keep their places between or in front of
// their effects' unlit layers. Where they overlap, that takes a pass and an overlay for each.
const maxExactLit = 8

func placeOf(e *Entry) effect.LitPlace {
	if !e.Lit || e.Layer == nil {
		return effect.Apart
	}
	return e.Layer.Place
}

// placeLit says which of a list's lit pools may pass unlit particles, and so share a
// pass with other lit ones.
func placeLit(entries []Entry) {
	costly := 0
	for i := range entries {
		if placeOf(&entries[i]) > effect.Behind && !entries[i].Area.Empty() {
			costly++
		}
	}
	for i := range entries {
		e, many := &entries[i], costly > maxExactLit
		place := placeOf(e)
		e.sinks, e.rises = place == effect.Behind || (many && place == effect.Between), many && place == effect.InFront
	}
}

// KeepOnlyLight cuts a plan down to writing the light on the target. Whatever has been
// fetched for the whole plan then serves the drawing that follows.
func (p *Plan) KeepOnlyLight() {
	clear(p.Quads[p.mapQuads:])
	p.Steps, p.Quads = append(p.Steps[:p.mapSteps], Step{Kind: WriteLight}), p.Quads[:p.mapQuads]
}

// ExpectSources is Expect for the sources of a later drawing.
func (p *Plan) ExpectSources(gpu backend.Backend, s *Spread) {
	steps, quads := len(p.Steps), len(p.Quads)
	p.addSources(s)
	p.want(gpu, p.Quads[quads:])
	clear(p.Quads[quads:])
	p.Steps, p.Quads = p.Steps[:steps], p.Quads[:quads]
}

// MirrorsSources is Mirrors for the pools of a plan's sources.
func (s *Sources) MirrorsSources(p *Plan, gpu backend.Backend) bool {
	lacks := func(entries []Entry) bool { return !s.Mirrors(entries, gpu) }
	return !slices.ContainsFunc(p.Spreads[effect.Light].entries[:], lacks) && !slices.ContainsFunc(p.Spreads[effect.Glow].entries[:], lacks)
}

// HasSources says whether anything in the drawing glows or gives light.
func (p *Plan) HasSources() bool {
	var none [Grades]float32
	return p.Spreads[effect.Light].Ranges != none || p.Spreads[effect.Glow].Ranges != none
}

// ExpectQuads asks for the particles of all the plan's quads that are on a GPU backend,
// even one that could locate them itself, so that other drawings find them in the mirror.
func (p *Plan) ExpectQuads(gpu backend.Backend) { p.want(gpu, p.Quads) }

func (p *Plan) want(gpu backend.Backend, quads []*Entry) {
	for _, e := range quads {
		if e.Backend == gpu {
			p.wanted = append(p.wanted, e.Item)
		}
	}
}
