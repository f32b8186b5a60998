package render

import (
	"image"
	"math"
	"slices"
	"testing"
)

// reach is the pixels that an entry writes or, as a haze, may read. A filtered read
// takes in one more pixel than the shift.
func reach(target Target, e *Entry) image.Rectangle {
	if e.Haze == 0 {
		return e.Area
	}
	return e.Area.Inset(-int(math.Ceil(float64(e.Haze))) - 1).Intersect(target.bounds())
}

// mustPrecede says whether the picture depends on one entry being drawn before a
// later one of the list. blended says that there may be too many hazes to keep in order.
func mustPrecede(target Target, earlier, later *Entry, blended bool) bool {
	switch {
	case earlier.Backend == nil && later.Backend == nil:
		return true
	case later.Haze > 0 && later.Leading && earlier.Backend != nil && (earlier.Haze == 0 || blended):
		return false
	}
	return reach(target, earlier).Overlaps(reach(target, later))
}

func TestAPlanDrawsEverythingOnceAndKeepsTheOrderOfWhatOverlaps(t *testing.T) {
	var p Plan // is used again, as a system's is
	reordered := 0
	for seed := range 1000 {
		target, routing, entries := randomScene(seeded(seed))
		p.Make(target, routing, entries)
		var order []int
		hazes, inHaze := 0, false
		for _, step := range p.Steps {
			inHaze = step.Kind == BeginHaze || (inHaze && step.Kind != EndHaze)
			drawn := drawnBy(&p, step)
			for _, i := range drawn {
				switch e := &entries[i]; {
				case (e.Haze > 0) != inHaze:
					t.Fatalf("seed %d: entry %d has a haze of %v, but in a haze pass is %v", seed, i, e.Haze, inHaze)
				case step.Kind == DrawOverlay && (e.Backend != gpu || routing.QuadsOnly):
					t.Fatalf("seed %d: entry %d cannot be in an overlay", seed, i)
				case step.Kind != DrawSprite && e.Layer.Operator() != entries[drawn[0]].Layer.Operator():
					t.Fatalf("seed %d: entries %d and %d share a step, but not an operator", seed, drawn[0], i)
				case inHaze:
					hazes++
				}
			}
			order = append(order, drawn...)
		}
		if once := slices.Compact(slices.Sorted(slices.Values(order))); len(once) != len(entries) || len(order) != len(entries) {
			t.Fatalf("seed %d: of %d entries, the plan draws %v", seed, len(entries), order)
		}
		for at, first := range order {
			for _, second := range order[at:] {
				if second < first && mustPrecede(target, &entries[second], &entries[first], hazes > maxExactHazes) {
					t.Fatalf("seed %d: entry %d is drawn before entry %d", seed, first, second)
				}
			}
		}
		if !slices.IsSorted(order) {
			reordered++
		}
	}
	if reordered < 300 {
		t.Errorf("only %d plans differ from their lists", reordered)
	}
}

func TestAHazePassHoldsEachPixelThatItReadsOnce(t *testing.T) {
	var p Plan
	shared := 0
	for seed := range 400 {
		target, routing, entries := randomScene(seeded(seed))
		p.Make(target, routing, entries)
		var pass []Haze
		for _, step := range p.Steps {
			switch step.Kind {
			case BeginHaze:
				pass = Part(p.Hazes, step.Range)
				for i, h := range pass {
					if !h.Area.In(target.bounds()) || slices.ContainsFunc(pass[:i], func(other Haze) bool { return other.Area.Overlaps(h.Area) }) {
						t.Fatalf("seed %d: %v is off the target, or is shifted twice in a pass", seed, h.Area)
					}
				}
			case EndHaze:
				if !slices.Equal(pass, Part(p.Hazes, step.Range)) {
					t.Fatalf("seed %d: a pass ends with other areas than it began with", seed)
				}
				pass = nil
			default:
				for n, i := range drawnBy(&p, step) {
					var areas []image.Rectangle
					for _, h := range pass {
						if h.Strength == entries[i].Haze {
							areas = append(areas, h.Area)
						}
					}
					if entries[i].Haze > 0 && !covers(areas, reach(target, &entries[i])) {
						t.Fatalf("seed %d: the pass of entry %d lacks some of its pixels at its strength", seed, i)
					}
					shared += min(n, len(pass), 1)
				}
			}
		}
	}
	if shared < 100 {
		t.Errorf("only %d hazes shared a pass", shared)
	}
}

func TestWhatCanShareAStepDoes(t *testing.T) {
	// repeated is some copies of an effect, each a number of pixels to the right of the last.
	repeated := func(copies, apart int, effect func(area image.Rectangle) []Entry) (entries []Entry) {
		for i := range copies {
			entries = append(entries, effect(image.Rect(0, 0, 30, 30).Add(image.Pt(16+i*apart, 16)))...)
		}
		return listOf(entries...)
	}
	torch := func(area image.Rectangle) []Entry { return []Entry{sprite(area), pool(area, 10, 4)} }
	fire := func(area image.Rectangle) []Entry { return []Entry{haze(area, 3, true), pool(area, 10, 4)} }
	blast := func(area image.Rectangle) []Entry { return []Entry{pool(area, 10, 4), haze(area, 3, false)} }
	for _, c := range []struct {
		name             string
		entries          []Entry
		overlays, passes int // each pass has an overlay too
	}{
		{"pools on sprites, apart", repeated(20, 64, torch), 1, 0},
		{"pools on sprites, in a heap", repeated(20, 1, torch), 20, 0},
		{"leading hazes, apart", repeated(5, 64, fire), 1, 1},
		{"a few leading hazes in a heap", repeated(maxExactHazes, 1, fire), 1, maxExactHazes},
		{"many leading hazes in a heap", repeated(100, 1, fire), 1, 1},
		{"hazes over their pools, apart", repeated(20, 64, blast), 1, 1},
		{"hazes over their pools, in a heap", repeated(20, 1, blast), 20, 20},
	} {
		p := planOf(fullHD, Routing{}, c.entries)
		if passes := stepsOfKind(p, BeginHaze); passes != c.passes || p.Overlays()-passes != c.overlays {
			t.Errorf("%s: %d haze passes and %d other overlays, want %d and %d", c.name, passes, p.Overlays()-passes, c.passes, c.overlays)
		}
	}
}

func TestExpectingAnotherDrawingLeavesTheStepsAlone(t *testing.T) {
	for seed := range 200 {
		r := seeded(seed)
		target, routing, entries := randomScene(r)
		cut := r.IntN(len(entries) + 1)
		later := slices.DeleteFunc(slices.Clone(entries[cut:]), func(e Entry) bool { return e.Backend == nil })
		p, want := planOf(target, routing, entries[:cut]), planOf(target, routing, entries[:cut])
		p.Expect(gpu, later)
		if !slices.Equal(p.Steps, want.Steps) || !slices.Equal(p.Quads, want.Quads) || !slices.Equal(p.Hazes, want.Hazes) || p.Overlays() != want.Overlays() {
			t.Fatalf("seed %d: the steps are %v, and were %v", seed, p.Steps, want.Steps)
		}
	}
}
