// Package cpu is the backend that calls the kernel directly. It is the reference
// for the others, and the fastest for small pools.
package cpu

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
)

// Backend keeps each region in a page of its own.
type Backend struct {
	backend.ImpactLog
	backend.HostSprites
	pages   []*kernel.Memory
	vacant  []int
	workers *parallel.Workers
	stepper stepper
	swarm   swarmStepper
	stats   backend.Stats
}

// Open returns an empty backend. It never fails.
func Open(config backend.Config) (backend.Backend, error) {
	return &Backend{workers: config.Workers}, nil
}

func (b *Backend) Name() string         { return "CPU" }
func (b *Backend) Forget(*atlas.Atlas)  {}
func (b *Backend) Stats() backend.Stats { return b.stats }
func (b *Backend) Close()               { *b = Backend{} }

// mostSlots keeps an effect and its quads, about 600 bytes a particle with
// Ebitengine's copies, from using up the process's memory.
func mostSlots() int {
	if runtime.GOARCH == "wasm" {
		return 1 << 21
	}
	return 1 << 23
}

func (b *Backend) Admit(effect *effect.Compiled) error {
	if effect.Slots > mostSlots() {
		return fmt.Errorf("%w: the effect needs %d slots, and the CPU's limit is %d", backend.ErrTooLarge, effect.Slots, mostSlots())
	}
	return nil
}

const slotBytes = int64(unsafe.Sizeof(kernel.Staged{}))

func (b *Backend) Alloc(slots int) (backend.Region, error) {
	page := len(b.pages)
	if last := len(b.vacant) - 1; last >= 0 {
		page, b.vacant = b.vacant[last], b.vacant[:last]
	} else {
		b.pages = append(b.pages, nil)
	}
	b.pages[page] = &kernel.Memory{Slots: make([]kernel.Slot, slots), Traits: make([]kernel.Traits, slots)}
	b.stats.Objects++
	b.stats.Bytes += int64(slots) * slotBytes
	return backend.Region{Page: page, Slots: slots}, nil
}

func (b *Backend) Free(region backend.Region) {
	b.pages[region.Page] = nil
	b.vacant = append(b.vacant, region.Page)
	b.stats.Objects--
	b.stats.Bytes -= int64(region.Slots) * slotBytes
}

func (b *Backend) Read(page, first int, slots []kernel.Slot, traits []kernel.Traits) error {
	copy(slots, b.pages[page].Slots[first:])
	copy(traits, b.pages[page].Traits[first:])
	return nil
}

func (b *Backend) Write(page, first int, slots []kernel.Slot, traits []kernel.Traits) error {
	copy(b.pages[page].Slots[first:], slots)
	copy(b.pages[page].Traits[first:], traits)
	return nil
}

func (b *Backend) Live(spans []backend.Span, _ bool) (live int, err error) {
	for i := range spans {
		for _, stretch := range backend.Stretches(&spans[i].Window) {
			slots := b.pages[spans[i].Page].Slots[stretch.Slot:][:stretch.To-stretch.From]
			for j := range slots {
				if slots[j].PositionAge.W < slots[j].VelocityLife.W {
					live++
				}
			}
		}
	}
	return live, nil
}

func (b *Backend) Locate(items []backend.Item, _ image.Point) error {
	b.Reset()
	for i := range items {
		b.Add(&items[i], b.pages[items[i].Page])
	}
	return nil
}

func (b *Backend) Gather(spans []backend.Span, slots []kernel.Slot, traits []kernel.Traits) error {
	return backend.EachStretch(spans, slots, traits, b.Read)
}

func (b *Backend) Scatter(spans []backend.Span, slots []kernel.Slot, traits []kernel.Traits) error {
	return backend.EachStretch(spans, slots, traits, b.Write)
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
