package wgsl

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel"
)

const (
	slotBytes   = 32
	traitsBytes = 8
	// sharedPageSlots is the size of a page of small pools: 20 MB.
	sharedPageSlots = 1 << 19
	// transferSlots are copied at a time, which bounds the memory that a copy stages.
	transferSlots = 1 << 18
)

type storage struct {
	arena backend.Arena
	pages map[int]page
	// staging holds windows end to end, on their way in or out.
	staging  page
	transfer buffer
}

type page struct{ slots, traits buffer }

func (b *device) Alloc(slots int) (backend.Region, error) { return b.arena.Alloc(slots, b.openPage) }

func (b *device) openPage(number, slots int) (err error) {
	p := page{buffer{size: slots * slotBytes}, buffer{size: slots * traitsBytes}}
	if p.slots.handle, err = b.gpu.NewBuffer("particles", p.slots.size, webgpu.Storage); err != nil {
		return err
	}
	if p.traits.handle, err = b.gpu.NewBuffer("traits", p.traits.size, webgpu.Storage); err != nil {
		b.release(&p.slots)
		return err
	}
	b.pages[number] = p
	return nil
}

func (b *device) Free(region backend.Region) {
	if !b.arena.Free(region) {
		return
	}
	p := b.pages[region.Page]
	delete(b.pages, region.Page)
	b.release(&p.slots)
	b.release(&p.traits)
	if region.Slots > sharedPageSlots {
		// These have grown to suit the pool that is gone.
		for _, scratch := range []*buffer{&b.entries, &b.members, &b.order} {
			b.release(scratch)
		}
	}
	_ = b.gpu.Submit() // gives the memory back; the next step meets any error
}

func (b *device) pageGroup(number int, layout webgpu.Layout) webgpu.Group {
	p := b.pages[number]
	return b.group(layout, 2, buffers(p.slots.handle, p.traits.handle, 0))
}

func (b *device) Read(number, first int, slots []kernel.Slot, traits []kernel.Traits) error {
	p := b.pages[number]
	for done := 0; done < len(slots); done += transferSlots {
		count := min(len(slots)-done, transferSlots)
		if b.reserve(&b.transfer, "transfer", count*(slotBytes+traitsBytes), webgpu.Readback); b.failure != nil {
			return b.failure
		}
		b.gpu.Copy(b.transfer.handle, 0, p.slots.handle, (first+done)*slotBytes, count*slotBytes)
		b.gpu.Copy(b.transfer.handle, count*slotBytes, p.traits.handle, (first+done)*traitsBytes, count*traitsBytes)
		if err := b.submitAndMap(b.transfer.handle, count*(slotBytes+traitsBytes)); err != nil {
			return err
		}
		mapped, err := b.gpu.Mapped(b.transfer.handle, true)
		if err != nil {
			return err
		}
		copy(backend.Bytes(slots[done:]), mapped[:count*slotBytes])
		copy(backend.Bytes(traits[done:]), mapped[count*slotBytes:])
		b.gpu.Unmap(b.transfer.handle)
	}
	return nil
}

func (b *device) Write(number, first int, slots []kernel.Slot, traits []kernel.Traits) error {
	p := b.pages[number]
	for done := 0; done < len(slots); done += transferSlots {
		end := min(len(slots), done+transferSlots)
		b.gpu.WriteBuffer(p.slots.handle, (first+done)*slotBytes, backend.Bytes(slots[done:end]))
		b.gpu.WriteBuffer(p.traits.handle, (first+done)*traitsBytes, backend.Bytes(traits[done:end]))
		if err := b.gpu.Submit(); err != nil {
			return err
		}
	}
	return nil
}

// submitAndMap runs what is recorded, and asks for the start of a buffer that it fills.
func (b *device) submitAndMap(readback webgpu.Buffer, size int) error {
	if err := b.submit(); err != nil {
		return err
	}
	b.gpu.Map(readback, size)
	b.stats.ReadBacks++
	b.stats.ReadBytes += size
	return nil
}

func (b *device) submit() error {
	b.stats.Submissions++
	return b.gpu.Submit()
}
