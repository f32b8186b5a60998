package backend

import "slices"

// Arena packs small regions into shared pages, so that one dispatch or draw
// serves many pools. A large region gets a page of its own.
type Arena struct {
	// PageSlots is the size of a shared page.
	PageSlots int
	pages     []arenaPage
}

type arenaPage struct {
	slots int      // zero if the page's number is not in use
	free  []Region // in order of Base, with none touching
}

// Alloc finds room. If it takes a new page it calls open, which may refuse.
func (a *Arena) Alloc(slots int, open func(page, slots int) error) (Region, error) {
	for number := range a.pages {
		page := &a.pages[number]
		for i, gap := range page.free {
			if gap.Slots < slots {
				continue
			}
			page.free[i] = Region{number, gap.Base + slots, gap.Slots - slots}
			if gap.Slots == slots {
				page.free = slices.Delete(page.free, i, i+1)
			}
			return Region{number, gap.Base, slots}, nil
		}
	}
	number := slices.IndexFunc(a.pages, func(p arenaPage) bool { return p.slots == 0 })
	if number < 0 {
		number, a.pages = len(a.pages), append(a.pages, arenaPage{})
	}
	page := arenaPage{slots: slots}
	if slots <= a.PageSlots/2 {
		page = arenaPage{a.PageSlots, []Region{{number, slots, a.PageSlots - slots}}}
	}
	if err := open(number, page.slots); err != nil {
		return Region{}, err
	}
	a.pages[number] = page
	return Region{number, 0, slots}, nil
}

// Free gives room back, and says whether its page is now gone.
func (a *Arena) Free(region Region) bool {
	page := &a.pages[region.Page]
	i, _ := slices.BinarySearchFunc(page.free, region.Base, func(gap Region, base int) int { return gap.Base - base })
	if i < len(page.free) && region.Base+region.Slots == page.free[i].Base {
		region.Slots += page.free[i].Slots
		page.free = slices.Delete(page.free, i, i+1)
	}
	if i > 0 && page.free[i-1].Base+page.free[i-1].Slots == region.Base {
		i--
		page.free[i].Slots += region.Slots
	} else {
		page.free = slices.Insert(page.free, i, region)
	}
	if page.free[i].Slots < page.slots {
		return false
	}
	*page = arenaPage{}
	return true
}
