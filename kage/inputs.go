package kage

import (
	"math/bits"
	"unsafe"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
)

// Sizes of the uniform arrays, in vectors of four words. Together they stay
// within the 224 that WebGL 2 promises.
const (
	programVectors = (kernel.ProgramWords + 3) / 4
	frameVectors   = (max(kernel.StepWords, kernel.ViewWords) + 3) / 4
	windowWords    = int(unsafe.Sizeof(kernel.Window{}) / 4)
	worldScalars   = int(unsafe.Offsetof(kernel.World{}.Zones) / 4)
	worldVectors   = (worldScalars + 3) / 4
)

// inputs is the shaders' uniforms.
type inputs struct {
	programs [2][4 * programVectors]uint32 // a layer's, and its parent's
	frame    [4 * frameVectors]uint32
	world    [4 * worldVectors]uint32
	answer   [4]int32
	scales   [4]float32
}

// arrays is the vectors that a variant has in each kind of uniform. Ebitengine
// copies and queues every word for every draw, so one that is unused has just one.
func (v variant) arrays() (programs, frame, world int) {
	switch {
	case v.job == stepJob && v.features&generated.SubEmitter != 0:
		return 2 * programVectors, frameVectors, worldVectors
	case v.job == stepJob || v.features&generated.Collisions != 0:
		return programVectors, frameVectors, worldVectors
	case v.job == copyJob:
		return 1, 1, 1
	case v.job == gatherJob || v.job == liveJob:
		return 1, (windowWords + 3) / 4, 1
	}
	return programVectors, frameVectors, 1
}

// uniforms holds slices of the inputs, so that setting one allocates nothing.
func (in *inputs) uniforms(v variant) map[string]any {
	uniforms := map[string]any{"Answer": in.answer[:], "Scales": in.scales[:]}
	record := func(name string, words []uint32, vectors int) {
		uniforms[name+"Floats"], uniforms[name+"Ints"] = viewAs[float32](words[:4*vectors]), words[:4*vectors]
	}
	programs, frame, world := v.arrays()
	record("Program", viewAs[uint32](in.programs[:]), programs)
	record("Frame", in.frame[:], frame)
	record("World", in.world[:], world)
	return uniforms
}

func (in *inputs) setStep(l *effect.Layer, step *kernel.Step) {
	put(in.programs[0][:], &l.Rules, kernel.ProgramWords)
	put(in.frame[:], step, kernel.StepWords)
}

// put copies the start of a record into a uniform.
func put[T any](uniform []uint32, record *T, words int) {
	copy(uniform, unsafe.Slice((*uint32)(unsafe.Pointer(record)), words))
}

// viewAs sees memory that holds no pointers as records of another type.
func viewAs[To, From any](records []From) []To {
	var from From
	var to To
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(records))), uintptr(len(records))*unsafe.Sizeof(from)/unsafe.Sizeof(to))
}

func powerOfTwo(atLeast int) int { return 1 << bits.Len(uint(max(atLeast, 1)-1)) }
