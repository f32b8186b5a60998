package render

import (
	"image"
	"math/bits"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
)

// touchedTiles finds the tiles of some areas pixel by pixel, and lists them row after row.
func touchedTiles(size image.Point, areas ...image.Rectangle) (tiles []image.Rectangle) {
	pixels := pixelsOf(size, areas...)
	for y := 0; y < size.Y; y += tileSide {
		for x := 0; x < size.X; x += tileSide {
			for row := y; row < min(y+tileSide, size.Y); row++ {
				if slices.Max(pixels[row*size.X+x:row*size.X+min(x+tileSide, size.X)]) > 0 {
					tiles = append(tiles, image.Rect(x, y, x+tileSide, y+tileSide))
					break
				}
			}
		}
	}
	return tiles
}

func TestATileSetHoldsTheTilesThatItsAreasTouch(t *testing.T) {
	var set, other tileSet // are used again at each size
	refused := 0
	for seed := range 300 {
		r := seeded(seed)
		size := image.Pt(1+r.IntN(900), 1+r.IntN(120))
		set.reset(size)
		areas := []image.Rectangle{{}}
		for range r.IntN(6) {
			areas = append(areas, randomArea(r, size, 10<<r.IntN(7)))
		}
		for _, area := range areas {
			set.addArea(area)
		}
		want, strips := touchedTiles(size, areas...), set.appendStrips(nil)
		if got := tilesOf(strips); !slices.Equal(got, want) || set.count() != len(want) {
			t.Fatalf("seed %d: the set counts %d tiles and gives %v, want %v", seed, set.count(), got, want)
		}
		var box image.Rectangle
		for _, tile := range want {
			box = box.Union(tile)
		}
		if got := BoxOf(strips); got != box {
			t.Fatalf("seed %d: the box is %v, want %v", seed, got, box)
		}

		extra := randomArea(r, size, 100)
		other.reset(size)
		other.addArea(extra)
		overlaps := slices.ContainsFunc(want, extra.Overlaps)
		if overlaps {
			refused++
		} else {
			want = touchedTiles(size, append(areas, extra)...)
		}
		if added := set.addUnlessOverlapping(other.appendStrips(nil)); added == overlaps || !slices.Equal(tilesOf(set.appendStrips(nil)), want) {
			t.Fatalf("seed %d: adding %v gave %v, and the tiles %v, want %v", seed, extra, added, tilesOf(set.appendStrips(nil)), want)
		}
	}
	if refused < 50 || refused > 250 {
		t.Errorf("%d of 300 additions overlapped, so one case is hardly tried", refused)
	}
}

func TestCopiesPutEachLitPixelInItsPlaceOnce(t *testing.T) {
	for seed := range 100 {
		r := seeded(seed)
		size, columns := image.Pt(1+r.IntN(600), 1+r.IntN(60)), 1<<r.IntN(6)
		var set tileSet
		set.reset(size)
		for range 4 {
			set.addArea(randomArea(r, size, 400))
		}
		strips := set.appendStrips(nil)

		// As a painter may, leave out some tiles as clear, and pack the strips in any order.
		placements, packed := make([]backend.Placement, len(strips)), 0
		want := make([]image.Point, size.X*size.Y) // each pixel's source, plus one so that zero is none
		for _, i := range r.Perm(len(strips)) {
			lit := strips[i]
			lit.Tiles &= r.Uint32() | r.Uint32()
			placements[i] = backend.Placement{First: uint32(packed), Tiles: lit.Tiles}
			for n, tile := range tilesOf([]backend.Strip{lit}) {
				from := image.Pt((packed+n)%columns, (packed+n)/columns).Mul(tileSide)
				for y := tile.Min.Y; y < min(tile.Max.Y, size.Y); y++ {
					for x := tile.Min.X; x < min(tile.Max.X, size.X); x++ {
						want[y*size.X+x] = from.Add(image.Pt(x+1, y+1).Sub(tile.Min))
					}
				}
			}
			packed += bits.OnesCount32(lit.Tiles)
		}

		got := make([]image.Point, len(want))
		for _, c := range AppendCopies(nil, strips, placements, columns, size) {
			if !c.To.In(image.Rectangle{Max: size}) {
				t.Fatalf("seed %d: %v is off a target of %v", seed, c.To, size)
			}
			for y := c.To.Min.Y; y < c.To.Max.Y; y++ {
				for x := c.To.Min.X; x < c.To.Max.X; x++ {
					got[y*size.X+x] = got[y*size.X+x].Add(c.From.Add(image.Pt(x+1, y+1).Sub(c.To.Min)))
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: the copies put other pixels on the target than its tiles", seed)
		}
	}
}
