package backend_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
)

// A ledger is an arena, with an account of every slot of its open pages.
type ledger struct {
	backend.Arena
	t     *testing.T
	taken map[int][]bool
}

func newLedger(t *testing.T, pageSlots int) *ledger {
	return &ledger{backend.Arena{PageSlots: pageSlots}, t, map[int][]bool{}}
}

// hasRoom says whether some page has a row of free slots.
func (l *ledger) hasRoom(slots int) bool {
	for _, page := range l.taken {
		row := 0
		for _, taken := range page {
			if row++; taken {
				row = 0
			}
			if row == slots {
				return true
			}
		}
	}
	return false
}

func (l *ledger) alloc(slots int) backend.Region {
	l.t.Helper()
	region, err := l.Alloc(slots, func(page, size int) error {
		if l.taken[page] != nil || l.hasRoom(slots) {
			l.t.Fatalf("page %d was opened for %d slots, though it was open or there was room", page, slots)
		}
		l.taken[page] = make([]bool, size)
		return nil
	})
	page := l.taken[region.Page]
	if err != nil || region.Slots != slots || region.Base+slots > len(page) || slices.Contains(page[region.Base:][:slots], true) {
		l.t.Fatalf("for %d slots it gave %+v, which is not free (%v)", slots, region, err)
	}
	for i := range slots {
		page[region.Base+i] = true
	}
	return region
}

func (l *ledger) free(region backend.Region) {
	l.t.Helper()
	page := l.taken[region.Page]
	clear(page[region.Base:][:region.Slots])
	empty := !slices.Contains(page, true)
	if gone := l.Free(region); gone != empty {
		l.t.Fatalf("after %+v was freed, its page is gone: %v, and empty: %v", region, gone, empty)
	}
	if empty {
		delete(l.taken, region.Page)
	}
}

func TestAnArenaSharesPagesOnlyAmongSmallRegions(t *testing.T) {
	l := newLedger(t, 100)
	large, first, second := l.alloc(51), l.alloc(50), l.alloc(50)
	if first.Page != second.Page || first.Page == large.Page || len(l.taken[large.Page]) != 51 || len(l.taken[first.Page]) != 100 {
		t.Errorf("the regions are %+v, %+v and %+v", large, first, second)
	}
	l.free(large)
	if huge := l.alloc(1000); huge.Page != large.Page {
		t.Errorf("page %d was opened, though the number %d was free", huge.Page, large.Page)
	}
}

func TestARefusedPageLeavesAnArenaAsItWas(t *testing.T) {
	l, refusal := newLedger(t, 100), errors.New("no memory")
	if _, err := l.Alloc(10, func(_, _ int) error { return refusal }); !errors.Is(err, refusal) {
		t.Fatalf("the error is %v", err)
	}
	if got, want := l.alloc(10), (backend.Region{Slots: 10}); got != want {
		t.Errorf("the next region is %+v, want %+v", got, want)
	}
}

func TestAnArenaNeverOverlapsWastesOrKeepsAPage(t *testing.T) {
	for seed := range uint64(20) {
		l, random := newLedger(t, 64), rand.New(rand.NewPCG(seed, 1))
		var held []backend.Region
		for step := 0; step < 400 || len(held) > 0; step++ {
			if step < 400 && (len(held) == 0 || random.IntN(5) < 3) {
				held = append(held, l.alloc(1+random.IntN(1+random.IntN(80))))
				continue
			}
			at := random.IntN(len(held))
			l.free(held[at])
			held = slices.Delete(held, at, at+1)
		}
	}
}
