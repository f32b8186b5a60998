package wgsl

import (
	"image"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel"
)

// Directions of copyWindows.
const (
	outOfPages = 0
	intoPages  = 1
)

// planWindows copies some windows to or from b.staging, in one dispatch for each
// page. It returns how many particles they have.
func (b *device) planWindows(spans []backend.Span, direction int) (count int) {
	if len(spans) == 0 {
		return 0
	}
	const spanWords, windowOffset = int(unsafe.Sizeof(backend.Span{}) / 4), int32(unsafe.Offsetof(backend.Span{}.Window) / 4)
	windows := put(&b.plan, spans) + windowOffset
	staging := binding{layout: b.layouts.page, buffers: [3]*buffer{&b.staging.slots, &b.staging.traits}}
	for page := nextPage(spans, -1); page >= 0; page = nextPage(spans, page) {
		tasks := b.newTasks()
		count = 0
		for i := range spans {
			if spans[i].Page == page {
				b.addTask(&tasks, windows+int32(i*spanWords), int(spans[i].Window.Count), int32(count))
			}
			count += int(spans[i].Window.Count)
		}
		bind := [3]binding{{layout: b.layouts.page, page: page}, staging}
		b.add(dispatch, b.pipelines.copyWindows, groupsFor(tasks.total), b.set(tasks.with(tasks.total, direction)), bind)
	}
	b.reserve(&b.staging.slots, "staging", count*slotBytes, webgpu.Storage)
	b.reserve(&b.staging.traits, "staging", count*traitsBytes, webgpu.Storage)
	return count
}

// nextPage is the least page of any span that is past another page, or -1.
func nextPage(spans []backend.Span, after int) int {
	next := -1
	for i := range spans {
		if page := spans[i].Page; page > after && (next < 0 || page < next) {
			next = page
		}
	}
	return next
}

func (b *device) Gather(spans []backend.Span, slots []kernel.Slot, traits []kernel.Traits) error {
	result, err := b.paintAndWait(&backend.Frame{Spans: spans})
	copy(slots, result.Slots)
	copy(traits, result.Traits)
	return err
}

func (b *device) Scatter(spans []backend.Span, slots []kernel.Slot, traits []kernel.Traits) error {
	b.begin()
	if b.planWindows(spans, intoPages); b.failure != nil || len(slots) == 0 {
		return b.failure
	}
	b.gpu.WriteBuffer(b.staging.slots.handle, 0, backend.Bytes(slots))
	b.gpu.WriteBuffer(b.staging.traits.handle, 0, backend.Bytes(traits))
	if err := b.record("move particles", image.Point{}); err != nil {
		return err
	}
	err := b.submit()
	if len(slots) > transferSlots {
		b.release(&b.staging.slots)
		b.release(&b.staging.traits)
	}
	return err
}
