package wgsl

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// sortBlock is the entries that one workgroup of sort.wgsl holds.
const sortBlock = 2 * groupSize

type sorting struct {
	order   buffer
	orderOf []int32 // for each item, where its entries start, or -1
	sorted  []sortedPool
}

type sortedPool struct{ item, entries int }

const entryBytes = 8

func sortEntries(item *backend.Item) int {
	return max(1<<bits.Len32(uint32(item.View.Window.Count-1)), sortBlock)
}

// planSort puts every pool that needs it in order of depth.
func (b *device) planSort(items []backend.Item) {
	b.orderOf, b.sorted = b.orderOf[:0], b.sorted[:0]
	for i := range items {
		if b.orderOf = append(b.orderOf, -1); items[i].Layer.Sorted() {
			b.sorted = append(b.sorted, sortedPool{i, sortEntries(&items[i])})
		}
	}
	if len(b.sorted) == 0 {
		return
	}
	slices.SortFunc(b.sorted, func(a, b sortedPool) int { return cmp.Compare(b.entries, a.entries) })

	var bind [3]binding
	total := 0
	for pools := b.sorted; len(pools) > 0; {
		page, tasks := items[pools[0].item].Page, b.newTasks()
		for ; len(pools) > 0 && items[pools[0].item].Page == page; pools = pools[1:] {
			b.orderOf[pools[0].item] = int32(total)
			b.addTask(&tasks, viewOf(pools[0].item), pools[0].entries, int32(total))
			total += pools[0].entries
		}
		bind = [3]binding{{layout: b.layouts.pairToRead, page: page}, {layout: b.layouts.buffer, buffers: [3]*buffer{&b.order}}}
		b.add(dispatch, b.pipelines.findKeys, groupsFor(tasks.total), b.set(tasks.with(tasks.total, 0)), bind)
	}
	b.reserve(&b.order, "order", entryBytes*total, webgpu.Storage)

	pass := func(pipeline webgpu.Pipeline, setting int) {
		b.add(dispatch, pipeline, total/sortBlock, b.set(taskList{}.with(total, setting)), bind)
	}
	// Without the kernel that sorts whole blocks, every comparison is a pass of mergeAcross.
	block := 1
	if b.pipelines.sortBlocks != 0 {
		block = sortBlock
		pass(b.pipelines.sortBlocks, 1)
	}
	for merged, pools := 2*block, b.sorted; merged <= b.sorted[0].entries; merged *= 2 {
		// The pools that are in order already are at the end.
		for last := len(pools) - 1; pools[last].entries < merged; last-- {
			total, pools = total-pools[last].entries, pools[:last]
		}
		pass(b.pipelines.mergeAcross, -merged/2)
		for apart := merged / 4; apart >= block; apart /= 2 {
			pass(b.pipelines.mergeAcross, apart)
		}
		if block > 1 {
			pass(b.pipelines.sortBlocks, 0)
		}
	}
}
