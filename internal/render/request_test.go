package render

import (
	"image"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
)

func TestARequestHasEachOverlayOnTilesOfItsOwn(t *testing.T) {
	var p Plan
	var request, copied Request
	sharing := 0
	for seed := range 300 {
		target, routing, entries := randomScene(seeded(seed))
		p.Make(target, routing, entries)
		p.Request(0, &request)
		copied.Set(&request)
		for _, r := range []*Request{&request, &copied} {
			for number := range p.Overlays() {
				o, found := r.Find(&p, number)
				if !found || o.Turn != number || !slices.Equal(Part(r.Items, o.Items), p.Items(number)) {
					t.Fatalf("seed %d: overlay %d is %+v, and found is %v", seed, number, o, found)
				}
				if !slices.ContainsFunc(r.Surfaces, func(s backend.Surface) bool {
					return s.Items.From <= o.Items.From && o.Items.To <= s.Items.To && s.Strips.From <= o.Strips.From && o.Strips.To <= s.Strips.To
				}) {
					t.Fatalf("seed %d: no surface has overlay %d", seed, number)
				}
				for _, item := range p.Items(number) {
					if !covers(tilesOf(Part(r.Strips, o.Strips)), entries[item.Revision].Area) {
						t.Fatalf("seed %d: the tiles of overlay %d miss some of entry %d", seed, number, item.Revision)
					}
				}
			}
		}
		for _, surface := range request.Surfaces {
			seen := map[image.Rectangle]bool{}
			for _, tile := range tilesOf(Part(request.Strips, surface.Strips)) {
				if seen[tile] || !tile.Intersect(target.bounds()).In(surface.Crop) || !surface.Crop.In(target.bounds()) {
					t.Fatalf("seed %d: the tile %v is used twice, or the crop %v is wrong", seed, tile, surface.Crop)
				}
				seen[tile] = true
			}
		}
		sharing += len(request.Overlays) - len(request.Surfaces)
	}
	if sharing < 100 {
		t.Errorf("only %d overlays shared a surface", sharing)
	}
}

func TestARequestIsUsedAgainOnlyForTheVeryPixels(t *testing.T) {
	area := image.Rect(100, 100, 200, 200)
	scene := func() []Entry { return listOf(pool(area, 9, 4), sprite(area), pool(area, 9, 4), pool(area, 9, 4)) }
	var r Request
	planOf(fullHD, Routing{}, scene()).Request(0, &r)
	for _, c := range []struct {
		name   string
		change func(*Target, []Entry) []Entry
		holds  bool
	}{
		{"nothing", func(_ *Target, e []Entry) []Entry { return e }, true},
		{"drawing only the second overlay", func(_ *Target, e []Entry) []Entry { return e[2:] }, true},
		{"joining the overlays", func(_ *Target, e []Entry) []Entry { return slices.Delete(e, 1, 2) }, false},
		{"hiding a pool", func(_ *Target, e []Entry) []Entry { return e[:3] }, false},
		{"stepping the first pool", func(_ *Target, e []Entry) []Entry { e[0].Revision += 10; return e }, false},
		{"stepping the last pool", func(_ *Target, e []Entry) []Entry { e[3].Revision += 10; return e }, false},
		{"a tint", func(_ *Target, e []Entry) []Entry { e[3].View.Tint.X = 0.5; return e }, false},
		{"more tiles", func(_ *Target, e []Entry) []Entry { e[3].Area.Max.X += tileSide; return e }, false},
		{"another size", func(t *Target, e []Entry) []Entry { t.Size.X++; return e }, false},
		{"a depth image", func(t *Target, e []Entry) []Entry { t.Depth = &image.RGBA{}; return e }, false},
	} {
		target := fullHD
		entries := c.change(&target, scene())
		if holds := r.Holds(planOf(target, Routing{}, entries), 0); holds != c.holds {
			t.Errorf("after %s, Holds is %v", c.name, holds)
		}
	}
	if r.Reset(); r.Holds(planOf(fullHD, Routing{}, scene()), 0) {
		t.Error("an emptied request holds a drawing")
	}
}

func TestARequestHoldsTheDrawingsThatWereExpected(t *testing.T) {
	area := image.Rect(100, 100, 200, 200)
	entries := listOf(pool(area, 9, 4), haze(area, 3, true), pool(area, 9, 4), pool(area, 9, 4))
	first, expected, unexpected := entries[:1], entries[1:3], entries[3:]
	p, r := planOf(fullHD, Routing{}, first), &Request{}
	p.Expect(gpu, slices.Clone(expected))
	p.Request(0, r)
	holds := func(entries []Entry) bool { return r.Holds(planOf(fullHD, Routing{}, entries), 0) }
	if !holds(first) || !holds(expected) || holds(unexpected) {
		t.Errorf("Holds is %v for the drawing, %v for the one expected, and %v for another", holds(first), holds(expected), holds(unexpected))
	}
}
