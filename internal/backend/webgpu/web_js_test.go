//go:build !hibana_nowebgpu

package webgpu

import (
	"errors"
	"os"
	"slices"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/hibana-go/hibana/internal/backend"
)

func (r *rig) web() *web { return r.Device.(*presenter).web }

// script evaluates a function body, with the arguments a and b.
func script(body string, args ...any) js.Value {
	return js.Global().Get("Function").New("a", "b", body).Invoke(args...)
}

// viaWebGL uploads a canvas as Ebitengine's texture would get it, and returns its words.
func viaWebGL(canvas js.Value) []uint32 {
	pixels := script(`
		const gl = new OffscreenCanvas(1, 1).getContext("webgl2"), texture = gl.createTexture();
		gl.bindTexture(gl.TEXTURE_2D, texture);
		gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, a.width, a.height);
		gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
		gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, a);
		gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
		gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
		const pixels = new Uint8Array(4 * a.width * a.height);
		gl.readPixels(0, 0, a.width, a.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
		return pixels;`, canvas)
	data := make([]byte, pixels.Length())
	js.CopyBytesToGo(data, pixels)
	return decode(data)
}

func TestPresent(t *testing.T) {
	// Words are 0xAABBGGRR. The last two have colour above alpha, as additive particles do.
	const a, b, c, d, e, f = 0xff0000ff, 0xff00ff00, 0xffff0000, 0x80102030, 0x000040c0, 0x20ff8040
	r := newRig(t)
	other := must(r.NewBuffer("other", 24, Storage))
	r.WriteBuffer(r.words, 0, encode(a, b, c, d, e, f))
	r.WriteBuffer(other, 0, encode(f, e, d, c, b, a))
	for _, step := range []struct {
		pixels        Buffer
		width, height int
		want          []uint32
	}{
		{r.words, 3, 2, []uint32{a, b, c, d, e, f}},
		{r.words, 2, 3, []uint32{a, b, 0, c, d, 0, e, f, 0}},
		{other, 1, 2, []uint32{f, 0, 0, e, 0, 0, 0, 0, 0}},
		{r.words, 1, 1, []uint32{a, 0, 0, 0, 0, 0, 0, 0, 0}},
	} {
		canvas := r.Device.(Presenter).Present(step.pixels, step.width, step.height)
		r.submit()
		if got := viaWebGL(canvas); !slices.Equal(got, step.want) {
			t.Errorf("%d×%d gave %x, want %x", step.width, step.height, got, step.want)
		}
	}
	r.expect(a)
}

func TestPresentRefusesMisuse(t *testing.T) {
	for name, misuse := range map[string]func(*rig, Presenter) js.Value{
		"too few pixels": func(r *rig, p Presenter) js.Value { return p.Present(r.words, rigWords, 2) },
		"empty":          func(r *rig, p Presenter) js.Value { return p.Present(r.words, 0, 1) },
		"not storage":    func(r *rig, p Presenter) js.Value { return p.Present(r.readback, 1, 1) },
		"in a pass":      func(r *rig, p Presenter) js.Value { r.beginAdd(0); return p.Present(r.words, 1, 1) },
		"twice":          func(r *rig, p Presenter) js.Value { p.Present(r.words, 1, 1); return p.Present(r.words, 2, 2) },
	} {
		r := newRig(t)
		if canvas := misuse(r, r.Device.(Presenter)); canvas.Truthy() || !errors.Is(r.Err(), backend.ErrLost) {
			t.Errorf("%s: got %v and %v, want backend.ErrLost", name, canvas, r.Err())
		}
	}
}

func TestTheBrowserLosesTheDevice(t *testing.T) {
	idle, mapping := newRig(t), newRig(t)
	idle.web().device.Call("destroy")
	if err := idle.awaitError(); !errors.Is(err, backend.ErrLost) {
		t.Errorf("got %v, want backend.ErrLost", err)
	}
	mapping.Map(mapping.readback, 4)
	mapping.web().device.Call("destroy")
	if _, err := mapping.Mapped(mapping.readback, true); !errors.Is(err, backend.ErrLost) {
		t.Errorf("a pending map gave %v, want backend.ErrLost", err)
	}
}

func TestAWaitThatTimesOutLosesTheDevice(t *testing.T) {
	r := newRig(t)
	r.web().timeout = time.Millisecond
	script(`a.createComputePipelineAsync = a.popErrorScope = () => new Promise(() => {})`, r.web().device)
	if _, err := r.NewPipeline(r.addShader(addSource)); !errors.Is(err, backend.ErrLost) || !strings.Contains(err.Error(), "no answer") {
		t.Errorf("got %v, want backend.ErrLost for the timeout", err)
	}
}

func TestOnlyLargeBuffersWaitToHearOfMemory(t *testing.T) {
	r := newRig(t)
	script(`const pop = a.popErrorScope.bind(a);
		a.popErrorScope = () => pop().then(() => new GPUOutOfMemoryError("full"))`, r.web().device)
	if _, err := r.NewBuffer("small", largeAllocation-4, Storage); err != nil {
		t.Error(err)
	}
	if _, err := r.NewBuffer("large", largeAllocation, Storage); !errors.Is(err, backend.ErrOutOfMemory) {
		t.Errorf("got %v, want backend.ErrOutOfMemory", err)
	}
	r.addTo(1, 0)
	r.expect(1)
}

func TestALongWriteArrivesWhole(t *testing.T) {
	r := newRig(t)
	words := make([]uint32, uploadSize/4+2)
	for i := range words {
		words[i] = uint32(i)
	}
	long := must(r.NewBuffer("long", 4*len(words)+4, Storage))
	r.WriteBuffer(long, 4, encode(words...))
	r.Copy(r.words, 0, long, uploadSize, 12)
	r.expect(words[len(words)-3:]...)
}

// The test that starts the browser says why it must have no WebGPU.
func TestUnavailable(t *testing.T) {
	cause := os.Getenv("HIBANA_TEST_UNAVAILABLE")
	if cause == "" {
		t.Skip("needs a browser without WebGPU")
	}
	if d, err := Open(); d != nil || !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v and %v, want ErrUnavailable with %q", d, err, cause)
	}
}
