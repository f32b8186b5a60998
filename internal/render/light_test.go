package render

import (
	"image"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/particles"
)

// compiled returns the layers of an effect.
func compiled(t *testing.T, layers ...particles.Layer) []*effect.Layer {
	t.Helper()
	e, err := effect.Compile(&particles.Effect{Layers: layers}, effect.Atlases{})
	if err != nil {
		t.Fatal(err)
	}
	return e.Layers
}

func poolOf(l *effect.Layer, area image.Rectangle) Entry {
	e := pool(area, 10, 8)
	e.Layer, e.Lit = l, l.Lit
	return e
}

func kindsOf(p *Plan) (kinds []StepKind) {
	for _, step := range p.Steps {
		kinds = append(kinds, step.Kind)
	}
	return kinds
}

func TestGlowCostsTheAreaThatGlows(t *testing.T) {
	spark := compiled(t, particles.Layer{Glow: 5})[0]
	// worked is the cells that are blurred, and the pixels that are drawn, for sparks in some cells.
	worked := func(target image.Point, sparks ...image.Point) (cells, pixels int) {
		p := &Plan{}
		glow, list := &p.Spreads[effect.Glow], []Entry(nil)
		for _, at := range sparks {
			list = append(list, poolOf(spark, image.Rectangle{at, at.Add(image.Pt(1, 1))}))
		}
		glow.LayOut(effect.Glow, target, 192)
		glow.Take(listOf(list...))
		p.Make(Target{Size: target, SourceSize: glow.Size}, Routing{}, nil)
		for _, area := range glow.Areas {
			drawn := glow.OnTarget(area, target)
			cells, pixels = cells+area.Dx()*area.Dy(), pixels+drawn.Dx()*drawn.Dy()
		}
		if slices.Contains(kindsOf(p), AddGlow) != (len(sparks) > 0) {
			t.Errorf("%d sparks take the steps %v", len(sparks), kindsOf(p))
		}
		return cells, pixels
	}
	// A spark's own tile, and three on each side, of 16 cells of 4 px.
	const one = 7 * 16 * 7 * 16
	for count, sparks := range [][]image.Point{nil, {{130, 130}}, {{130, 130}, {470, 270}}} {
		if cells, pixels := worked(fullHD.Size, sparks...); cells != count*one || pixels != 16*cells {
			t.Errorf("%d sparks take %d cells and %d pixels, want %d and %d", count, cells, pixels, count*one, 16*count*one)
		}
	}
}

func TestASourceIsBoundedAndKeepsItsWeight(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {320, 180}, {3840, 2160}, {16384, 4}} {
		var before Spread
		for radius := 0.5; radius < 5000; radius *= 1.01 {
			var s Spread
			s.LayOut(effect.Glow, size, radius)
			if sum := s.Weights[0] + s.Weights[1] + s.Weights[2] + s.Weights[3]; sum < 0.9999 || sum > 1.0001 {
				t.Fatalf("on %v, a radius of %g has the weights %v", size, radius, s.Weights)
			}
			if s.Size.X > 2200 || s.Size.X*s.Size.Y > 2*maxCells {
				t.Fatalf("on %v, a radius of %g has a source of %v", size, radius, s.Size)
			}
			if s.Levels > before.Levels && before.Levels > 0 && s.Weights[0] > 0.05 {
				t.Fatalf("on %v, a level appears at a radius of %g with a weight of %g", size, radius, s.Weights[0])
			}
			before = s
		}
	}
}

func TestLitEntriesSharePassesWhereOrderAllows(t *testing.T) {
	fire, smoke := compiled(t, particles.Layer{Lit: true}, particles.Layer{}), compiled(t, particles.Layer{Lit: true})[0]
	area := image.Rect(0, 0, 100, 100)
	under, flame := poolOf(fire[0], area), poolOf(fire[1], area)
	mixed := compiled(t, particles.Layer{}, particles.Layer{Lit: true}, particles.Layer{}, particles.Layer{Lit: true})
	layered := []Entry{poolOf(mixed[0], area), poolOf(mixed[1], area), poolOf(mixed[2], area), poolOf(mixed[3], area)}
	litPass := []StepKind{DrawOverlay, BeginLit, DrawOverlay, EndLit}
	person := sprite(area)
	person.Lit = true
	for name, c := range map[string]struct {
		list []Entry
		want []StepKind
	}{
		"nothing":                  {nil, []StepKind{LightTarget}},
		"overlapping fires":        {[]Entry{under, flame, under, flame, under, flame}, []StepKind{DrawOverlay, LightTarget, DrawOverlay}},
		"a few layered effects":    {slices.Repeat(layered, 4), append([]StepKind{LightTarget}, slices.Repeat(litPass, 8)...)},
		"many layered effects":     {slices.Repeat(layered, 50), append([]StepKind{DrawOverlay, LightTarget}, litPass...)},
		"many, under a sprite":     {append(slices.Repeat(layered, 50), person, flame), slices.Concat([]StepKind{DrawOverlay, LightTarget}, litPass, []StepKind{BeginLit, DrawSprite, EndLit, DrawOverlay})},
		"a sprite behind a fire":   {[]Entry{person, under, flame}, []StepKind{DrawSprite, DrawOverlay, LightTarget, DrawOverlay}},
		"a sprite before a flame":  {[]Entry{flame, person}, []StepKind{LightTarget, DrawOverlay, BeginLit, DrawSprite, EndLit}},
		"only smoke before flames": {[]Entry{flame, poolOf(smoke, area)}, []StepKind{LightTarget, DrawOverlay, BeginLit, DrawOverlay, EndLit}},
	} {
		p := &Plan{Lights: Lights{LightsBackdrop: true}}
		if p.Make(fullHD, Routing{}, listOf(c.list...)); !slices.Equal(kindsOf(p), c.want) {
			t.Errorf("%s takes the steps %v, want %v", name, kindsOf(p), c.want)
		}
	}
}
