package render

import (
	"image"
	"math/rand/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/particles"
)

// Planning calls no method of a backend. It only asks whether that paints.
type (
	fakeCPU     struct{ backend.Backend }
	fakePainter struct {
		backend.Backend
		backend.Painter
	}
)

var (
	cpu backend.Backend = &fakeCPU{}
	gpu backend.Backend = &fakePainter{}

	plainLayer       = &effect.Layer{}
	multiplyingLayer = &effect.Layer{Layer: particles.Layer{Blend: particles.BlendMultiply}}

	fullHD = Target{Size: image.Pt(1920, 1080)}
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// pool is on the GPU, and has a number of square particles of a side, all in view.
func pool(area image.Rectangle, count int, side float32) Entry {
	e := Entry{Backend: gpu, Area: area, Seen: 1, Fill: float32(count) * side * side}
	e.Layer, e.Largest, e.View.Window.Count = plainLayer, 1.42*side, int32(count)
	return e
}

func sprite(area image.Rectangle) Entry { return Entry{Area: area} }

func haze(area image.Rectangle, strength float32, leading bool) Entry {
	e := pool(area, 10, 8)
	e.Haze, e.Leading = strength, leading
	return e
}

// listOf marks each entry with its index, so that it can be known again in a plan.
func listOf(entries ...Entry) []Entry {
	for i := range entries {
		entries[i].Sprite, entries[i].Revision = i, uint64(i)
	}
	return entries
}

func planOf(target Target, routing Routing, entries []Entry) *Plan {
	p := &Plan{}
	p.Make(target, routing, entries)
	return p
}

// randomArea has at least one pixel, is inside a size, and has sides of up to a length.
func randomArea(r *rand.Rand, size image.Point, longest int) image.Rectangle {
	x, y := r.IntN(size.X), r.IntN(size.Y)
	return image.Rect(x, y, x+1+r.IntN(longest), y+1+r.IntN(longest)).Intersect(image.Rectangle{Max: size})
}

// randomScene mixes sprites, hazes, and pools of both backends and two operators.
func randomScene(r *rand.Rand) (Target, Routing, []Entry) {
	target := Target{Size: image.Pt(1+r.IntN(700), 1+r.IntN(400))}
	routing := [...]Routing{{}, {Costs: &TypicalCosts}, {Costs: &TypicalCosts}, {QuadsOnly: true}}[r.IntN(4)]
	sprites, hazes, leading := 0.2*float64(r.IntN(2)), 0.2*float64(r.IntN(3)), 0.5*float64(r.IntN(3))
	entries, longest := make([]Entry, r.IntN(50)), 20<<r.IntN(4)
	for i := range entries {
		e, area := &entries[i], randomArea(r, target.Size, longest)
		switch kind := r.Float64(); {
		case kind < sprites:
			*e = sprite(area)
			continue
		case kind < sprites+hazes:
			*e = haze(area, 2.5*float32(1+r.IntN(3)), r.Float64() < leading)
		default:
			if *e = pool(area, 1<<r.IntN(14), 4); r.IntN(5) == 0 {
				e.Layer = multiplyingLayer
			}
		}
		if r.IntN(4) == 0 {
			e.Backend = cpu
		}
	}
	return target, routing, listOf(entries...)
}

// drawnBy is the indices in the list of what one step draws, in order.
func drawnBy(p *Plan, step Step) (indices []int) {
	switch step.Kind {
	case DrawSprite:
		indices = append(indices, step.From)
	case DrawQuads:
		for _, e := range Part(p.Quads, step.Range) {
			indices = append(indices, int(e.Revision))
		}
	case DrawOverlay:
		for _, item := range p.Items(step.From) {
			indices = append(indices, int(item.Revision))
		}
	case BeginHaze, EndHaze:
	}
	return indices
}

func stepsOfKind(p *Plan, kind StepKind) (count int) {
	for _, step := range p.Steps {
		if step.Kind == kind {
			count++
		}
	}
	return count
}

// pixelsOf counts how often some areas cover each pixel of a target, row after row.
func pixelsOf(size image.Point, areas ...image.Rectangle) []uint8 {
	pixels := make([]uint8, size.X*size.Y)
	for _, area := range areas {
		area = area.Intersect(image.Rectangle{Max: size})
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				pixels[y*size.X+x]++
			}
		}
	}
	return pixels
}

// tilesOf lists the pixels of each of some strips' tiles.
func tilesOf(strips []backend.Strip) (tiles []image.Rectangle) {
	for _, s := range strips {
		for i := range backend.StripTiles {
			if s.Tiles>>i&1 == 1 {
				tiles = append(tiles, image.Rect(0, 0, tileSide, tileSide).Add(image.Pt(int(s.X)+i*tileSide, int(s.Y))))
			}
		}
	}
	return tiles
}

// covers says whether areas that do not overlap each other hold all of another.
func covers(areas []image.Rectangle, whole image.Rectangle) bool {
	left := whole.Dx() * whole.Dy()
	for _, area := range areas {
		part := area.Intersect(whole)
		left -= part.Dx() * part.Dy()
	}
	return left == 0
}
