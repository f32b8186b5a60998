package wgsl

import (
	"image"
	"slices"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// binBytes is the size of a bin in bins.wgsl.
const binBytes = 32

const runWords = int(unsafe.Sizeof(kernel.Run{}) / 4)

type stepping struct {
	bins, entries, members buffer
	records                []int32  // where each job's step is in the frame table
	jobs                   []uint64 // a dispatch's key, then the job's index

	timer  buffer
	timing bool // the timer's map is pending
	tallies
}

// plain says that the plain step covers a layer.
func plain(p *kernel.Program) bool {
	return generated.Needed(p) == 0 && p.Flags&kernel.FlagEvents == 0
}

// Step is one dispatch for each generation, page and kind of step. For most
// games that is one or two, however many pools there are.
func (b *device) Step(batch *backend.Batch) error {
	b.begin()
	put(&b.plan, batch.Staged)
	b.records = b.records[:0]
	for i := range batch.Steps {
		// Runs come last, and most go unused.
		b.records = append(b.records, put(&b.plan, batch.Steps[i:i+1]))
		b.frame = b.frame[:len(b.frame)-runWords*int(kernel.MaxRuns-batch.Steps[i].RunCount)]
	}

	b.jobs = b.jobs[:0]
	needsWorld := len(batch.Jobs) == 0
	for i, job := range batch.Jobs {
		key := uint64(job.Layer.Generation)<<28 | uint64(job.Page)<<1
		if !plain(&job.Layer.Rules) {
			key, needsWorld = key|1, true
		}
		b.jobs = append(b.jobs, key<<32|uint64(i))
	}
	slices.Sort(b.jobs)
	for jobs := b.jobs; len(jobs) > 0; {
		key, tasks := jobs[0]>>32, b.newTasks()
		page := binding{layout: b.layouts.page, page: batch.Jobs[uint32(jobs[0])].Page}
		for ; len(jobs) > 0 && jobs[0]>>32 == key; jobs = jobs[1:] {
			job := int(uint32(jobs[0]))
			b.addTask(&tasks, b.records[job], groupsFor(int(batch.Steps[job].Window.Count))*groupSize, 0)
		}
		pipeline := [2]webgpu.Pipeline{b.pipelines.plainStep, b.pipelines.step}[key&1]
		b.add(dispatch, pipeline, groupsFor(tasks.total), b.set(tasks.with(0, 0)), [3]binding{page})
	}
	for i, job := range batch.Jobs {
		if job.Layer.Swarm != nil {
			b.planSwarm(job.Page, &batch.Steps[i], b.records[i])
		}
	}
	if batch.MostImpacts > 0 {
		b.planImpacts(batch)
	}
	if needsWorld {
		b.uploadWorld(batch)
	}

	timed := b.readTimer()
	if timed {
		b.gpu.StartTimer()
	}
	if err := b.record("step particles", image.Point{}); err != nil {
		return err
	}
	if timed {
		b.gpu.StopTimer(b.timer.handle, 0)
	}
	var err error
	if batch.MostImpacts > 0 {
		err = b.sendImpacts(batch.MostImpacts)
	} else {
		err = b.submit()
	}
	if timed && err == nil {
		b.gpu.Map(b.timer.handle, timerBytes)
		b.timing = true
	}
	return err
}

// planBins readies bins.wgsl for some particles.
func (b *device) planBins(bins, particles int) {
	b.reserve(&b.bins, "bins", (bins+1)*binBytes, webgpu.Storage)
	b.reserve(&b.entries, "entries", 8*particles, webgpu.Storage)
	b.erase(&b.bins, (bins+1)*binBytes)
}

func (b *device) planSwarm(page int, step *kernel.Step, record int32) {
	count, cells := int(step.Window.Count), step.CellsX*step.CellsY*step.CellsZ
	b.planBins(int(cells), count)
	b.reserve(&b.members, "members", 16*count, webgpu.Storage)
	tasks := b.newTasks()
	b.addTask(&tasks, record, count, 0)
	settings := tasks.with(count, 0)
	settings.bins = [4]int32{cells, 1}
	arguments := b.set(settings)
	bind := [3]binding{{layout: b.layouts.page, page: page}, {layout: b.layouts.scratch, buffers: [3]*buffer{&b.bins, &b.entries, &b.members}}}
	b.add(dispatch, b.pipelines.findCells, groupsFor(count), arguments, bind)
	b.add(dispatch, b.pipelines.startCells, 1, arguments, bind)
	b.add(dispatch, b.pipelines.listMembers, groupsFor(count), arguments, bind)
	b.add(dispatch, b.pipelines.swarm, groupsFor(count), arguments, bind)
}
