// Package cpu is the backend that calls the rules directly. It is the reference
// for the others, and the fastest for small pools.
package cpu

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/rules"
	"github.com/hibana-go/hibana/internal/sheet"
	"github.com/hibana-go/hibana/internal/team"
)

// Backend keeps each region in a page of its own.
type Backend struct {
	backend.ImpactLog
	pages   []*rules.Memory
	vacant  []int
	team    *team.Team
	stepper stepper
	swarm   swarmStepper
	items   []backend.Item
	census  backend.Census
}

// New returns an empty backend.
func New(workers *team.Team) *Backend { return &Backend{team: workers} }

func (b *Backend) Name() string           { return "CPU" }
func (b *Backend) Forget(*sheet.Sheet)    {}
func (b *Backend) Census() backend.Census { return b.census }
func (b *Backend) Close()                 { *b = Backend{} }

// mostSlots keeps an effect and its quads, about 600 bytes a particle with
// Ebitengine's copies, from using up the process's memory.
func mostSlots() int {
	if runtime.GOARCH == "wasm" {
		return 1 << 21
	}
	return 1 << 23
}

func (b *Backend) Admit(effect *program.Effect) error {
	if effect.Slots > mostSlots() {
		return fmt.Errorf("%w: the effect needs %d slots, and the CPU's limit is %d", backend.ErrTooLarge, effect.Slots, mostSlots())
	}
	return nil
}

const slotBytes = int64(unsafe.Sizeof(rules.Staged{}))

func (b *Backend) Alloc(slots int) (backend.Region, error) {
	page := len(b.pages)
	if last := len(b.vacant) - 1; last >= 0 {
		page, b.vacant = b.vacant[last], b.vacant[:last]
	} else {
		b.pages = append(b.pages, nil)
	}
	b.pages[page] = &rules.Memory{Slots: make([]rules.Slot, slots), Traits: make([]rules.Traits, slots)}
	b.census.Objects++
	b.census.Bytes += int64(slots) * slotBytes
	return backend.Region{Page: page, Slots: slots}, nil
}

func (b *Backend) Free(region backend.Region) {
	b.pages[region.Page] = nil
	b.vacant = append(b.vacant, region.Page)
	b.census.Objects--
	b.census.Bytes -= int64(region.Slots) * slotBytes
}

func (b *Backend) Read(page, first int, slots []rules.Slot, traits []rules.Traits) error {
	copy(slots, b.pages[page].Slots[first:])
	copy(traits, b.pages[page].Traits[first:])
	return nil
}

func (b *Backend) Write(page, first int, slots []rules.Slot, traits []rules.Traits) error {
	copy(b.pages[page].Slots[first:], slots)
	copy(b.pages[page].Traits[first:], traits)
	return nil
}

func (b *Backend) Live(spans []backend.Span, _ bool) (live int, err error) {
	for i := range spans {
		for _, stretch := range backend.Stretches(&spans[i].Window) {
			slots := b.pages[spans[i].Page].Slots[stretch.Slot:][:stretch.To-stretch.From]
			for j := range slots {
				if slots[j].Place.W < slots[j].Motion.W {
					live++
				}
			}
		}
	}
	return live, nil
}

func (b *Backend) Locate(items []backend.Item, _ image.Point) error {
	b.items = items
	return nil
}

func (b *Backend) Sprites(number, first int, dst []backend.Sprite) {
	item := &b.items[number]
	memory := b.pages[item.Page]
	for i := range dst {
		index := int32(first + i)
		dst[i].Spot, dst[i].Form = rules.Locate(memory, &item.View, &item.Layer.Rules, index)
		dst[i].Traits = memory.Traits[rules.SlotOf(&item.View.Window, index)]
	}
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
