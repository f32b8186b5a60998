//go:build !hibana_nowebgpu && ((js && wasm) || (cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))))

package webgpu

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"testing"
)

var (
	//go:embed testdata/add.wgsl
	addSource string
	//go:embed testdata/quads.wgsl
	quadsSource string
	//go:embed testdata/pack.wgsl
	packSource string
)

const (
	rigWords                  = 16
	rigBytes                  = 4 * rigWords
	targetWidth, targetHeight = 8, 2
)

// A rig is a device with one of everything.
type rig struct {
	Device
	t testing.TB

	words, arguments, readback Buffer
	palette, target            Texture
	addLayout                  Layout
	addGroup, quadGroup        Group
	packGroup                  Group
	add, quads, cover, pack    Pipeline
}

func open(t testing.TB) Device {
	t.Helper()
	if testing.Short() {
		t.Skip("it opens a GPU device")
	}
	d, err := Open()
	if errors.Is(err, ErrUnavailable) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newRig leaves the amounts 1, 10 and 100 in the three argument slots.
func newRig(t testing.TB) *rig {
	t.Helper()
	r := &rig{Device: open(t), t: t}
	r.words = must(r.NewBuffer("words", rigBytes, Storage))
	r.arguments = must(r.NewBuffer("arguments", 3*ArgumentSize, Uniform))
	r.readback = must(r.NewBuffer("readback", rigBytes, Readback))
	for slot, amount := range []uint32{1, 10, 100} {
		r.WriteBuffer(r.arguments, slot*ArgumentSize, encode(amount))
	}
	r.addLayout = must(r.NewLayout(WriteStorage, Arguments))
	r.addGroup = must(r.NewGroup(r.addLayout, Resource{Buffer: r.words}, Resource{Buffer: r.arguments}))
	r.add = must(r.NewPipeline(r.addShader(addSource)))

	r.palette = must(r.NewTexture("palette", 2, 1, Image))
	r.target = must(r.NewTexture("target", targetWidth, targetHeight, Target))
	quadLayout, packLayout := must(r.NewLayout(Sampled, LinearSampler)), must(r.NewLayout(Sampled, WriteStorage))
	r.quadGroup = must(r.NewGroup(quadLayout, Resource{Texture: r.palette}, Resource{}))
	r.packGroup = must(r.NewGroup(packLayout, Resource{Texture: r.target}, Resource{Buffer: r.words}))
	r.quads = must(r.NewPipeline(Shader{Source: quadsSource, Vertex: "quad", Fragment: "paint", Layouts: []Layout{quadLayout}}))
	r.cover = must(r.NewPipeline(Shader{Source: quadsSource, Vertex: "cover", Fragment: "paint", Layouts: []Layout{quadLayout}}))
	r.pack = must(r.NewPipeline(Shader{Source: packSource, Compute: "pack", Layouts: []Layout{packLayout}}))
	return r
}

func (r *rig) addShader(source string) Shader {
	return Shader{Label: "add", Source: source, Compute: "add", Layouts: []Layout{r.addLayout}}
}

func encode(words ...uint32) []byte {
	return must(binary.Append(nil, binary.LittleEndian, words))
}

func decode(data []byte) []uint32 {
	words := make([]uint32, len(data)/4)
	must(binary.Decode(data, binary.LittleEndian, words))
	return words
}

func (r *rig) beginAdd(slot int) {
	r.BeginCompute("add")
	r.SetPipeline(r.add)
	r.SetGroup(0, r.addGroup, slot*ArgumentSize)
}

// addTo records adding a slot's amount to the first count words.
func (r *rig) addTo(count, slot int) {
	r.beginAdd(slot)
	r.Dispatch(count, 1)
	r.EndPass()
}

func (r *rig) beginDraw(pipeline Pipeline, width, height int, erase bool) {
	r.BeginRender("draw", r.target, width, height, erase)
	r.SetPipeline(pipeline)
	r.SetGroup(0, r.quadGroup, 12345)
}

// packTarget records copying the target into the words.
func (r *rig) packTarget() {
	r.BeginCompute("pack")
	r.SetPipeline(r.pack)
	r.SetGroup(0, r.packGroup, 0)
	r.Dispatch(targetWidth, targetHeight)
	r.EndPass()
}

func (r *rig) copyOut() { r.Copy(r.readback, 0, r.words, 0, rigBytes) }

func (r *rig) submit() {
	if err := r.Submit(); err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
}

// read submits, and returns the words of the readback buffer.
func (r *rig) read() []uint32 {
	r.t.Helper()
	r.submit()
	r.Map(r.readback, rigBytes)
	defer r.Unmap(r.readback)
	data, err := r.Mapped(r.readback, true)
	if err != nil {
		r.t.Fatal(err)
	}
	return decode(data)
}

// expect submits, and compares the first words.
func (r *rig) expect(want ...uint32) {
	r.t.Helper()
	r.copyOut()
	if got := r.read()[:len(want)]; !slices.Equal(got, want) {
		r.t.Fatalf("the words are %x, want %x", got, want)
	}
}
