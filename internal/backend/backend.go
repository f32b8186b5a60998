// Package backend is the contract between a system and whatever holds, steps
// and draws its particles.
package backend

import (
	"runtime"
	"time"
	"unsafe"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
)

// CanWait says that a frame can afford to wait for WebGPU. In a browser a wait
// takes several frames.
const CanWait = runtime.GOOS != "js"

// Kind names a backend.
type Kind int

// The values match the public ones, where zero is the automatic choice.
const (
	WebGPU Kind = iota + 1
	Kage
	CPU
)

// Config is what a backend is opened with.
type Config struct {
	Programs *effect.Table
	Workers  *parallel.Workers
	// NeedHardware refuses a software adapter.
	NeedHardware bool
}

// Region is a row of slots in one page of a backend's storage.
type Region struct{ Page, Base, Slots int }

// Job is what the host knows of a step besides its record.
type Job struct {
	Page          int
	Layer, Parent *effect.Layer
}

// Batch is one step of every moving pool. Steps and Jobs go in pairs, and a
// parent comes before its sub-emitters.
type Batch struct {
	Steps  []kernel.Step
	Jobs   []Job
	Staged []kernel.Staged
	World  *kernel.World
	// GridVersion counts the changes to the world's Grid and Edges, and Patches is the
	// words of its table that the latest of them touched. See UploadWorld.
	GridVersion int
	Patches     []Range
	// MostImpacts is how many impacts to gather from the layers that report
	// them. If it is above zero, the batch yields one result from Impacts.
	MostImpacts int
}

// Impact is the event record of a particle that did what its layer reports.
type Impact struct {
	Event kernel.Slot
	// Particle is as the step left it. It may be zero unless the layer reports an end.
	Particle   kernel.Slot
	Job, Index int32 // Index is in the step's window
}

// Span is a pool's window in a page.
type Span struct {
	Page   int
	Window kernel.Window
}

// Stats counts what a backend holds and has done.
type Stats struct {
	Objects              int // buffers, textures and images
	Bytes                int64
	Compiles             int
	Submissions          int
	Surfaces             int // painted
	ReadBacks, ReadBytes int
	Waited               time.Duration // for painted frames
	GPUTime              time.Duration // of the latest step that has been timed
}

// Backend stores and steps particles. It is also a Painter or a Locator. After
// any method but Admit and Alloc has failed with anything but atlas.ErrNoGame or
// ErrTooLarge, only Close is called.
type Backend interface {
	// Name describes the device.
	Name() string
	// Admit returns ErrTooLarge if an effect cannot run here.
	Admit(effect *effect.Compiled) error
	// Alloc returns slots that may hold anything.
	Alloc(slots int) (Region, error)
	Free(region Region)
	Fields

	// Step of a batch with no jobs only takes its world, for drawing.
	Step(batch *Batch) error
	// Impacts appends the oldest batch's impacts, in order of job and then of
	// birth, and returns how many there were before the limit. Unless told to
	// wait, it may say that they have not arrived.
	Impacts(dst []Impact, wait bool) (impacts []Impact, total int, arrived bool, err error)

	// Read and Write copy consecutive slots of a page, after all earlier steps.
	Read(page, first int, slots []kernel.Slot, traits []kernel.Traits) error
	Write(page, first int, slots []kernel.Slot, traits []kernel.Traits) error
	// Gather and Scatter are Read and Write for many windows at once, which lie
	// end to end in slots and traits. Gather waits for the GPU once.
	Gather(spans []Span, slots []kernel.Slot, traits []kernel.Traits) error
	Scatter(spans []Span, slots []kernel.Slot, traits []kernel.Traits) error
	// Live counts the live particles. Unless told to wait, it may return an
	// earlier call's count.
	Live(spans []Span, wait bool) (int, error)

	// Forget drops whatever is kept for an atlas.
	Forget(a *atlas.Atlas)
	Stats() Stats
	Close()
}

// Bytes views records that hold no pointers as the bytes that a GPU reads.
func Bytes[T any](records []T) []byte {
	var record T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(record)))
}

// WorldHeader is the fixed part of the world's table. Its Grid follows, and
// then its Edges.
func WorldHeader(w *kernel.World) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(w)), 4*kernel.WorldWords)
}

// Stretches splits a window into the one or two rows of slots that it takes.
// Each is a first slot, and the window indices from and to.
func Stretches(w *kernel.Window) [2]struct{ Slot, From, To int } {
	unwrapped := int(min(w.Count, w.Capacity-w.First))
	return [2]struct{ Slot, From, To int }{{int(w.Base + w.First), 0, unwrapped}, {int(w.Base), unwrapped, int(w.Count)}}
}

// EachStretch visits the rows of slots that some windows take, each with its part
// of the slots and traits in which the windows lie end to end.
func EachStretch(spans []Span, slots []kernel.Slot, traits []kernel.Traits, visit func(page, first int, slots []kernel.Slot, traits []kernel.Traits) error) error {
	for i := range spans {
		for _, s := range Stretches(&spans[i].Window) {
			if s.To == s.From {
				continue
			}
			if err := visit(spans[i].Page, s.Slot, slots[s.From:s.To], traits[s.From:s.To]); err != nil {
				return err
			}
		}
		slots, traits = slots[spans[i].Window.Count:], traits[spans[i].Window.Count:]
	}
	return nil
}
