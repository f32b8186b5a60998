package wgsl

import (
	"encoding/binary"
	"image"
	"runtime"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel"
)

// tallies is the small results that the host asks the GPU for.
type tallies struct {
	counts, impacts buffer

	live     buffer
	counting bool // live's map is pending
	lastLive int

	// flights is a queue of impacts on their way, long enough for all that a system lets wait.
	flights        [16]buffer
	sent, received int
}

// impact is as listImpacts writes it.
type impact struct {
	event, particle kernel.Slot
	job, index      int32
	_               [2]int32
}

const (
	impactBytes = int(unsafe.Sizeof(impact{}))
	// totalBytes holds the count that comes before the impacts, and keeps them aligned.
	totalBytes = 16
)

func (b *device) tallyBindings(page int) [3]binding {
	return [3]binding{{layout: b.layouts.pairToRead, page: page}, {layout: b.layouts.scratch, buffers: [3]*buffer{&b.counts, &b.impacts, &b.members}}}
}

// planImpacts counts each workgroup's impacts, and then lists them, so that
// their order and which are kept do not depend on the GPU's timing.
func (b *device) planImpacts(batch *backend.Batch) {
	b.erase(&b.counts, 0)
	first, groups := len(b.commands), 0
	for i := 0; i < len(batch.Jobs); {
		page, tasks := batch.Jobs[i].Page, b.newTasks()
		for ; i < len(batch.Jobs) && (batch.Jobs[i].Page == page || batch.Jobs[i].Layer.Reported() == 0); i++ {
			if reported := batch.Jobs[i].Layer.Reported(); reported != 0 {
				b.addTask(&tasks, b.records[i], int(batch.Steps[i].Window.Count), int32(i)*kernel.EventCollider+reported)
			}
		}
		if tasks.count > 0 {
			b.add(dispatch, b.pipelines.countImpacts, groupsFor(tasks.total), b.set(tasks.with(groups, batch.MostImpacts)), b.tallyBindings(page))
			groups += groupsFor(tasks.total)
		}
	}
	for _, c := range b.commands[first:] {
		b.add(dispatch, b.pipelines.listImpacts, c.count, c.arguments, c.bind)
	}
	b.commands[first-1].count = 4 * (1 + groups)
	b.reserve(&b.counts, "counts", 4*(1+groups), webgpu.Storage)
	b.reserve(&b.impacts, "impacts", batch.MostImpacts*impactBytes, webgpu.Storage)
}

func (b *device) sendImpacts(most int) error {
	if b.sent == b.received {
		b.sent, b.received = 0, 0 // while none are late, one buffer serves
	}
	flight, size := &b.flights[b.sent%len(b.flights)], totalBytes+most*impactBytes
	if b.reserve(flight, "impacts", size, webgpu.Readback); b.failure != nil {
		return b.failure
	}
	b.gpu.Copy(flight.handle, 0, b.counts.handle, 0, 4)
	b.gpu.Copy(flight.handle, totalBytes, b.impacts.handle, 0, most*impactBytes)
	b.sent++
	return b.submitAndMap(flight.handle, size)
}

// waitsAreCheap is false in a browser, where a wait takes several frames.
const waitsAreCheap = runtime.GOOS != "js"

func (b *device) Impacts(dst []backend.Impact, wait bool) (impacts []backend.Impact, total int, arrived bool, err error) {
	flight := b.flights[b.received%len(b.flights)].handle
	mapped, err := b.gpu.Mapped(flight, wait || waitsAreCheap)
	if mapped == nil {
		return dst, 0, false, err
	}
	total = int(binary.LittleEndian.Uint32(mapped))
	var one [1]impact
	for listed, i := mapped[totalBytes:], 0; i < total && len(listed) > 0; i++ {
		listed = listed[copy(backend.Bytes(one[:]), listed):]
		dst = append(dst, backend.Impact{Event: one[0].event, Particle: one[0].particle, Job: one[0].job, Index: one[0].index})
	}
	b.gpu.Unmap(flight)
	b.received++
	return dst, total, true, nil
}

func (b *device) Live(spans []backend.Span, wait bool) (int, error) {
	if err := b.receiveLive(wait || waitsAreCheap); err != nil || b.counting {
		return b.lastLive, err
	}
	if wait {
		// This count is of other pools than those that lastLive stands for.
		defer func(kept int) { b.lastLive = kept }(b.lastLive)
	}
	b.begin()
	b.reserve(&b.counts, "counts", 4, webgpu.Storage)
	b.reserve(&b.live, "live", 4, webgpu.Readback)
	b.erase(&b.counts, 4)
	const spanWords, windowOffset = int(unsafe.Sizeof(backend.Span{}) / 4), int32(unsafe.Offsetof(backend.Span{}.Window) / 4)
	windows := put(&b.plan, spans) + windowOffset
	for i := 0; i < len(spans); {
		page, tasks := spans[i].Page, b.newTasks()
		for ; i < len(spans) && spans[i].Page == page; i++ {
			b.addTask(&tasks, windows+int32(i*spanWords), int(spans[i].Window.Count), 0)
		}
		b.add(dispatch, b.pipelines.countLive, groupsFor(tasks.total), b.set(tasks.with(0, 0)), b.tallyBindings(page))
	}
	if err := b.record("count particles", image.Point{}); err != nil {
		return 0, err
	}
	b.gpu.Copy(b.live.handle, 0, b.counts.handle, 0, 4)
	if err := b.submitAndMap(b.live.handle, 4); err != nil {
		return 0, err
	}
	b.counting = true
	err := b.receiveLive(wait || waitsAreCheap)
	return b.lastLive, err
}

func (b *device) receiveLive(wait bool) error {
	if !b.counting {
		return nil
	}
	mapped, err := b.gpu.Mapped(b.live.handle, wait)
	if mapped != nil {
		b.lastLive, b.counting = int(binary.LittleEndian.Uint32(mapped)), false
		b.gpu.Unmap(b.live.handle)
	}
	return err
}
