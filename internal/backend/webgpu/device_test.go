//go:build !hibana_nowebgpu && ((js && wasm) || (cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))))

package webgpu

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
)

func TestInfo(t *testing.T) {
	info := open(t).Info()
	t.Logf("%+v", info)
	if info.Name == "" || info.MaxBinding < 128<<20 || info.MaxBinding > largestBuffer || info.MaxTextureSide < 8192 {
		t.Errorf("%+v is outside WebGPU's limits", info)
	}
	name := strings.ToLower(info.Name)
	if info.Hardware && (strings.Contains(name, "llvmpipe") || strings.Contains(name, "swiftshader")) {
		t.Errorf("%s counts as hardware", info.Name)
	}
}

func TestComputeRoundTrip(t *testing.T) {
	r := newRig(t)
	r.addTo(3, 0)
	r.WriteBuffer(r.words, 4, encode(5, 6, 7)) // lands before the pass
	r.expect(1, 6, 7, 7, 0)
	r.Clear(r.words, 4, 8)
	r.expect(1, 0, 0, 7, 0)
	r.Copy(r.readback, 4, r.words, 12, 4)
	if got := r.read()[:3]; !slices.Equal(got, []uint32{1, 7, 0}) {
		t.Errorf("a copy with offsets gave %v", got)
	}
}

func TestDynamicOffsets(t *testing.T) {
	r := newRig(t)
	r.beginAdd(0)
	for slot := range 3 {
		r.SetGroup(0, r.addGroup, slot*ArgumentSize)
		r.Dispatch(3-slot, 1)
	}
	r.EndPass()
	r.expect(111, 11, 1, 0)
}

func TestEmptyWorkIsHarmless(t *testing.T) {
	r := newRig(t)
	r.WriteBuffer(r.words, 0, encode(9))
	r.submit()
	r.submit()
	r.WriteBuffer(r.words, rigBytes, nil)
	r.Clear(r.words, 0, 0)
	r.Copy(r.readback, 0, r.words, 0, 0)
	r.addTo(0, 0)
	r.BeginCompute("\xff\x00" + strings.Repeat("long", 100))
	r.EndPass()
	r.beginDraw(r.quads, 1, 1, true)
	r.Draw(0, 0)
	r.DrawQuads(0, 0)
	r.EndPass()
	r.Unmap(r.readback)
	r.Unmap(0)
	r.expect(9, 0)
}

func TestRender(t *testing.T) {
	// Words are 0xAABBGGRR. Green has alpha 0.2, so it leaves 0.8 of what is under it.
	const red, green, greenOverRed, halfway = 0xff0000fa, 0x33002800, 0xff0028c8, 0x9900147d
	r := newRig(t)
	r.WriteTexture(r.palette, image.Rect(0, 0, 2, 1), encode(red, green))

	r.beginDraw(r.quads, 4, 1, true)
	r.DrawQuads(2, 0)
	r.DrawQuads(3, 2)
	r.EndPass()
	r.packTarget()
	r.expect(greenOverRed, greenOverRed, green, 0, 0, 0, 0, 0, 0)

	r.beginDraw(r.cover, 1, 2, false)
	r.Draw(3, 3)
	r.EndPass()
	r.packTarget()
	r.expect(red, greenOverRed, green, 0, 0, 0, 0, 0, red, 0)

	r.beginDraw(r.quads, 8, 2, true)
	r.DrawQuads(1, 1)
	r.EndPass()
	r.packTarget()
	r.expect(halfway, halfway, 0, 0, 0, 0, 0, 0, halfway, halfway, 0)

	r.beginDraw(r.quads, 4, 1, true)
	r.DrawQuads(MaxQuads, 0)
	r.EndPass()
	r.packTarget()
	r.expect(red, red, red, red, 0)
}

func TestTimer(t *testing.T) {
	r := newRig(t)
	var previous uint64
	for range 2 {
		r.StartTimer()
		r.addTo(rigWords, 0)
		r.StopTimer(r.readback, 4)
		words := r.read()
		start, stop := uint64(words[2])<<32|uint64(words[1]), uint64(words[4])<<32|uint64(words[3])
		if !r.Info().Timestamps {
			if start != 0 || stop != 0 {
				t.Fatalf("without timestamps, the timer wrote %d and %d", start, stop)
			}
			continue
		}
		if words[0] != 0 || start == 0 || start < previous || stop < start {
			t.Fatalf("the timer ran from %d to %d, after %d", start, stop, previous)
		}
		previous = stop
	}
}

func TestMappedWithoutWaiting(t *testing.T) {
	r := newRig(t)
	r.addTo(1, 2)
	r.copyOut()
	r.submit()
	r.Map(r.readback, 8)
	for start := time.Now(); time.Since(start) < Timeout; time.Sleep(time.Millisecond) {
		if data := must(r.Mapped(r.readback, false)); data != nil {
			if got := decode(must(r.Mapped(r.readback, false))); !slices.Equal(got, []uint32{100, 0}) {
				t.Errorf("mapped %v", got)
			}
			return
		}
	}
	t.Fatal("the bytes never arrived")
}

func TestMapAfterACancelledMapSeesTheNewWork(t *testing.T) {
	r := newRig(t)
	// Clearing this keeps each submission running while the next is made.
	const size = 32 << 20
	ballast := must(r.NewBuffer("ballast", size, Storage))
	for round := range uint32(5) {
		r.Clear(ballast, 0, size)
		r.copyOut()
		r.submit()
		r.Map(r.readback, rigBytes)
		r.Unmap(r.readback)
		r.Clear(ballast, 0, size)
		r.addTo(1, 0)
		r.expect(round + 1)
	}
}

func TestFreeingWhatRecordedWorkUses(t *testing.T) {
	r := newRig(t)
	r.WriteTexture(r.palette, image.Rect(0, 0, 2, 1), encode(0xff0000ff, 0))
	r.beginDraw(r.quads, 4, 1, true)
	r.DrawQuads(1, 0)
	r.FreeGroup(r.quadGroup)
	r.FreeTexture(r.palette)
	r.EndPass()
	r.packTarget()
	r.FreeTexture(r.target)
	r.beginAdd(1)
	r.FreeBuffer(r.arguments)
	r.FreeGroup(r.addGroup)
	r.Dispatch(2, 1)
	r.EndPass()
	r.copyOut()
	r.FreeBuffer(r.words)
	if got := r.read()[:3]; !slices.Equal(got, []uint32{0xff000109, 10, 0}) {
		t.Errorf("the work gave %x", got)
	}
}

func TestFreeingABufferThatWasBoundButNeverUsed(t *testing.T) {
	r := newRig(t)
	for range 4 {
		unused := must(r.NewBuffer("unused", 64<<20, Storage))
		r.addGroup = must(r.NewGroup(r.addLayout, Resource{Buffer: unused}, Resource{Buffer: r.arguments}))
		r.addTo(0, 0)
		r.FreeBuffer(unused)
		r.expect(0)
	}
}

func TestStatsReturnToTheirBaseline(t *testing.T) {
	r := newRig(t)
	baseline := r.Stats()
	storage, pending := must(r.NewBuffer("", 1022, Storage)), must(r.NewBuffer("", 8, Readback))
	texture, target := must(r.NewTexture("", 4, 2, Image)), must(r.NewTexture("", 4, 2, Target))
	g := must(r.NewGroup(r.addLayout, Resource{Buffer: storage}, Resource{Buffer: r.arguments}))
	want := Stats{baseline.Buffers + 2, baseline.Textures + 2, baseline.Groups + 1, 4, baseline.Bytes + 1024 + 8 + 32 + 64}
	if got := r.Stats(); got != want {
		t.Errorf("the stats is %+v, want %+v", got, want)
	}
	r.WriteBuffer(storage, 0, encode(1))
	r.WriteTexture(texture, image.Rect(0, 0, 4, 2), make([]byte, 32))
	r.Map(pending, 8)
	for range 2 {
		r.FreeBuffer(storage)
		r.FreeBuffer(pending)
		r.FreeTexture(texture)
		r.FreeTexture(target)
		r.FreeGroup(g)
		r.FreeBuffer(0)
	}
	if got := r.Stats(); got != baseline {
		t.Errorf("the stats is %+v, want %+v", got, baseline)
	}
	r.addTo(1, 0)
	r.expect(1)
}

func TestBadShadersLeaveTheDeviceUsable(t *testing.T) {
	r := newRig(t)
	for name, shader := range map[string]Shader{
		"syntax":          r.addShader("fn add( {"),
		"types":           r.addShader(strings.Replace(addSource, "arguments.amount", "1.5", 1)),
		"empty":           r.addShader(""),
		"not text":        r.addShader(addSource + "// \xff"),
		"huge arguments":  r.addShader(strings.Replace(addSource, "amount: u32,", "amount: u32, rest: array<vec4f, 16>,", 1)),
		"unknown entry":   {Source: addSource, Compute: "missing", Layouts: []Layout{r.addLayout}},
		"no entry":        {Source: quadsSource, Vertex: "quad"},
		"no layout":       {Source: addSource, Compute: "add"},
		"no layout, draw": {Source: quadsSource, Vertex: "quad", Fragment: "paint"},
	} {
		if _, err := r.NewPipeline(shader); !errors.Is(err, backend.ErrShader) {
			t.Errorf("%s: got %v, want backend.ErrShader", name, err)
		}
	}
	if _, err := r.NewPipeline(r.addShader("fn add() { undeclared_thing(); }")); err == nil || !strings.Contains(err.Error(), "undeclared_thing") {
		t.Errorf("the error does not name the fault: %v", err)
	}
	r.addTo(1, 0)
	r.expect(1)
}

func TestOversizedResourcesLeaveTheDeviceUsable(t *testing.T) {
	r := newRig(t)
	for usage, size := range map[Usage]int{Storage: r.Info().MaxBinding + 1, Readback: math.MaxInt} {
		if _, err := r.NewBuffer("huge", size, usage); !errors.Is(err, backend.ErrOutOfMemory) {
			t.Errorf("%d bytes: got %v, want backend.ErrOutOfMemory", size, err)
		}
	}
	if _, err := r.NewTexture("wide", r.Info().MaxTextureSide+1, 1, Image); !errors.Is(err, backend.ErrOutOfMemory) {
		t.Errorf("got %v, want backend.ErrOutOfMemory", err)
	}
	r.FreeTexture(must(r.NewTexture("widest", r.Info().MaxTextureSide, 1, Image)))
	// WebGPU's default limit is 256 MiB.
	large := must(r.NewBuffer("large", min(r.Info().MaxBinding, 300<<20), Storage))
	must(r.NewGroup(r.addLayout, Resource{Buffer: large}, Resource{Buffer: r.arguments}))
	r.addTo(1, 0)
	r.expect(1)
}

func TestLose(t *testing.T) {
	r := newRig(t)
	r.Map(r.readback, 4)
	r.beginAdd(0)
	cause := errors.New("the driver was reset")
	r.Lose(cause)
	r.Lose(errors.New("a later cause"))
	r.Dispatch(1, 1)
	r.EndPass()
	r.WriteBuffer(r.words, 0, encode(1))
	_, mapErr := r.Mapped(r.readback, true)
	_, bufferErr := r.NewBuffer("", 4, Storage)
	_, pipelineErr := r.NewPipeline(r.addShader(addSource))
	for i, err := range []error{r.Err(), r.Submit(), mapErr, bufferErr, pipelineErr} {
		if !errors.Is(err, backend.ErrLost) || !errors.Is(err, cause) {
			t.Errorf("error %d is %v, want backend.ErrLost and its first cause", i, err)
		}
	}
	r.FreeBuffer(r.words)
	r.FreeBuffer(r.readback)
	if got := r.Stats().Buffers; got != 1 {
		t.Errorf("%d buffers are left, want 1", got)
	}
}

func TestUseAfterClose(t *testing.T) {
	r := newRig(t)
	r.copyOut()
	r.submit()
	r.Map(r.readback, 4)
	r.beginDraw(r.quads, 1, 1, true)
	r.FreeBuffer(r.words)
	r.Close()
	r.Close()
	r.addTo(1, 0)
	r.Unmap(r.readback)
	r.FreeBuffer(r.arguments)
	if _, err := r.NewLayout(Sampled); !errors.Is(err, backend.ErrLost) || !errors.Is(r.Submit(), backend.ErrLost) {
		t.Errorf("got %v, want backend.ErrLost", err)
	}
	if got := r.Stats(); got != (Stats{}) {
		t.Errorf("a closed device holds %+v", got)
	}
}
