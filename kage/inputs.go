package kage

import (
	"maps"
	"math/bits"
	"unsafe"

	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/rules"
)

// Sizes of the uniform arrays, in vectors of four words. Together they stay
// within the 224 that WebGL 2 promises.
const (
	programVectors = (rules.ProgramWords + 3) / 4
	frameVectors   = (max(rules.StepWords, rules.ViewWords) + 3) / 4
	worldScalars   = int(unsafe.Offsetof(rules.World{}.Zones) / 4)
	worldVectors   = (worldScalars + 3) / 4
)

// inputs is the shaders' uniforms. The maps hold slices of the arrays, so that
// setting one allocates nothing.
type inputs struct {
	programs [2][4 * programVectors]uint32 // a layer's, and its parent's
	frame    [4 * frameVectors]uint32
	world    [4 * worldVectors]uint32
	answer   [4]int32
	scales   [4]float32

	// Ebitengine copies a uniform word by word, so each job is given only its own.
	uniforms [jobCount]map[string]any
}

func (in *inputs) bind() {
	record := func(name string, words []uint32) map[string]any {
		return map[string]any{name + "Floats": viewAs[float32](words), name + "Ints": words}
	}
	layer, frame := record("Program", viewAs[uint32](in.programs[:])), record("Frame", in.frame[:])
	window := map[string]any{"FrameInts": in.frame[:], "Answer": in.answer[:]}
	for job, parts := range [jobCount][]map[string]any{
		stepJob:   {layer, frame, record("World", in.world[:])},
		pullJob:   {layer, frame, window},
		swarmJob:  {layer, frame, window},
		locateJob: {layer, frame, window, {"Scales": in.scales[:]}},
		gatherJob: {window},
		liveJob:   {window},
	} {
		in.uniforms[job] = map[string]any{}
		for _, part := range parts {
			maps.Copy(in.uniforms[job], part)
		}
	}
}

func (in *inputs) setStep(l *program.Layer, step *rules.Step) {
	put(in.programs[0][:], &l.Rules, rules.ProgramWords)
	put(in.frame[:], step, rules.StepWords)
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
