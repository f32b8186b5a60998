package gas

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCommittingAChangeGivesTheTableOfAFreshStart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		grid := Grid{8 + random.Int32N(70), 8 + random.Int32N(70), 1}
		anywhere := func() Vec2 { return vec2(random.Float32()*float32(grid.Columns), random.Float32()*float32(grid.Rows)) }
		solids := NewSolids(grid)
		var held Copy
		uploaded := make([]int32, len(solids.words))
		for range 30 {
			for range 1 + random.IntN(8)/7 { // a field may miss a version
				from := anywhere()
				solids.Line(from, from.Add(anywhere().Sub(from).Scale(0.4)), Vec2{}, vec2(9, 9))
				solids.Cells[random.IntN(len(solids.Cells))] &= -random.Int32N(2)
				solids.Commit()
			}
			_, stale := held.Update(grid, solids)
			for _, rows := range stale {
				copy(uploaded[rows.From*solids.width:], solids.words[rows.From*solids.width:rows.To*solids.width])
			}
			fresh := NewSolids(grid)
			copy(fresh.committed, solids.Cells)
			fresh.rebuild(fresh.levels[0].bounds())
			if !slices.Equal(solids.words, fresh.words) || !slices.Equal(uploaded, fresh.words) {
				t.Fatalf("on %v, the table or its copy differs from a fresh one", grid)
			}
		}
		solids.Commit()
		if _, stale := held.Update(grid, solids); stale != [2]Rows{} {
			t.Errorf("with no change, the rows %v are stale", stale)
		}
	}
}

func TestNoPathCrossesALineEvenByCorners(t *testing.T) {
	const side = 16
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 2000 {
		// Half of the lines go through the corners of cells.
		from, to := vec2(-4, 4+8*random.Float32()), vec2(20, 4+8*random.Float32())
		if i%2 == 0 {
			from, to = vec2(-4, floor(from.Y)), vec2(20, floor(to.Y))
		}
		solids := NewSolids(Grid{side, side, 1})
		solids.Line(from, to, Vec2{}, Vec2{})
		var flood func(x, y int32)
		flood = func(x, y int32) {
			if min(x, y) >= 0 && max(x, y) < side && solids.Cells[y*side+x] == 0 {
				solids.Cells[y*side+x] = 1
				for n := range int32(9) {
					flood(x+n%3-1, y+n/3-1)
				}
			}
		}
		if flood(0, 0); solids.Cells[side*side-1] != 0 {
			t.Fatalf("the line from %v to %v leaks", from, to)
		}
	}
}

func TestASolidKeepsItsVelocity(t *testing.T) {
	for _, velocity := range []Vec2{vec2(0, 0), vec2(-0.25, 17.5), vec2(MaxSpeed, -MaxSpeed)} {
		if word := Solid(velocity); word == 0 || vec2(solidSpeed(word, 0), solidSpeed(word, 1)) != velocity {
			t.Errorf("%v became %#x", velocity, word)
		}
	}
}

func TestShapesThatAreNowhereMakeNothingSolid(t *testing.T) {
	solids := NewSolids(Grid{8, 8, 1})
	for _, x := range []float32{-50, 1e30, float32(math.NaN()), float32(math.Inf(-1))} {
		solids.Line(vec2(x, 0), vec2(x, 8), Vec2{}, Vec2{})
		solids.Disc(vec2(x, 4), 3, Vec2{})
	}
	if slices.Max(solids.Cells) != 0 {
		t.Errorf("the cells are %v", solids.Cells)
	}
}
