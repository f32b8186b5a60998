//go:build !hibana_nowebgpu

package webgpu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"time"
)

// web is the driver for navigator.gpu. This file makes objects; web_frame_js.go
// does each frame's work.
type web struct {
	device, queue, sampler js.Value
	encoder, pass          js.Value
	// reports collects the device's loss and its uncaptured errors.
	reports js.Value
	// upload and offset are scratch arrays: bytes, and one dynamic offset.
	upload, offset js.Value
	timeout        time.Duration
	err            error
}

// raw is one WebGPU object.
type raw struct {
	value js.Value
	// owner is what holds the memory: the object itself, a view's texture, or nothing.
	owner   js.Value
	mapping outcome
	bytes   []byte // a copy of the last mapping
}

// Open opens a device through navigator.gpu, blocking its goroutine meanwhile.
// The device is also a Presenter.
func (r Request) Open() (Device, error) {
	if r.Canvas {
		tryCanvas(r)
	}
	p, err := openPresenter(r)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func openPresenter(r Request) (*presenter, error) {
	w := &web{timeout: Timeout}
	var info Info
	var maxBuffer int
	err := try(func() (err error) {
		info, maxBuffer, err = w.open(r)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	d, err := newDevice(w, info, maxBuffer)
	if err != nil {
		return nil, err
	}
	return &presenter{device: d, web: w}, nil
}

func (w *web) open(r Request) (info Info, maxBuffer int, err error) {
	global := js.Global()
	navigator := global.Get("navigator")
	if !navigator.Truthy() || !navigator.Get("gpu").Truthy() {
		return info, 0, errors.New("there is no navigator.gpu: the browser lacks it, or the page is not served over HTTPS")
	}
	power := "high-performance"
	if r.LowPower {
		power = "low-power"
	}
	adapter, err := w.await(navigator.Get("gpu").Call("requestAdapter", fields{"powerPreference": power}))
	if err != nil {
		return info, 0, err
	}
	if !adapter.Truthy() {
		return info, 0, errors.New("the browser offers no adapter")
	}

	limit := func(name string) int { return int(min(adapter.Get("limits").Get(name).Float(), largestBuffer)) }
	maxBuffer = limit("maxBufferSize")
	info = Info{
		Timestamps:     adapter.Get("features").Call("has", "timestamp-query").Bool(),
		MaxBinding:     min(limit("maxStorageBufferBindingSize"), maxBuffer),
		MaxTextureSide: limit("maxTextureDimension2D"),
	}
	info.Name, info.Hardware = describe(adapter)
	if err := r.check(info); err != nil {
		return info, 0, err
	}
	if !info.Hardware {
		w.timeout = softwareTimeout
	}
	features := []any{}
	if info.Timestamps {
		features = append(features, "timestamp-query")
	}
	w.device, err = w.await(adapter.Call("requestDevice", fields{
		"label":            "hibana",
		"requiredFeatures": features,
		"requiredLimits": fields{
			"maxBufferSize":               maxBuffer,
			"maxStorageBufferBindingSize": info.MaxBinding,
			"maxTextureDimension2D":       info.MaxTextureSide,
		},
	}))
	if err != nil {
		return info, 0, err
	}

	w.reports = global.Get("Array").New()
	w.device.Get("lost").Call("then", pusher(w.reports))
	w.device.Call("addEventListener", "uncapturederror", pusher(w.reports))
	w.queue = w.device.Get("queue")
	w.sampler = w.device.Call("createSampler", fields{"magFilter": "linear", "minFilter": "linear"})
	w.upload = global.Get("Uint8Array").New(uploadSize)
	w.offset = global.Get("Uint32Array").New(1)
	return info, maxBuffer, nil
}

// describe names an adapter. Browsers differ in where they mark a fallback, and
// in how much they tell.
func describe(adapter js.Value) (name string, hardware bool) {
	fallback := adapter.Get("isFallbackAdapter").Truthy()
	var words []string
	if info := adapter.Get("info"); info.Truthy() {
		fallback = fallback || info.Get("isFallbackAdapter").Truthy()
		for _, field := range []string{"vendor", "architecture", "description"} {
			if word := info.Get(field); word.Truthy() {
				words = append(words, word.String())
			}
		}
	}
	name = cmp.Or(strings.Join(words, " "), "WebGPU adapter")
	lower := strings.ToLower(name)
	return name, !fallback && !strings.Contains(lower, "swiftshader") && !strings.Contains(lower, "llvmpipe")
}

// settle waits for an outcome. Running out of time loses the device.
func (w *web) settle(o outcome, limit time.Duration) (js.Value, error) {
	if !o.wait(limit) {
		w.err = cmp.Or(w.err, timedOut(limit))
		return js.Undefined(), w.err
	}
	return o.result()
}

func (w *web) await(promise js.Value) (js.Value, error) { return w.settle(watch(promise), w.timeout) }

func (w *web) failure() error {
	if w.err == nil && w.reports.Length() > 0 {
		report := w.reports.Index(0)
		if inner := report.Get("error"); inner.Truthy() {
			report = inner
		}
		w.err = errorOf(report)
	}
	return w.err
}

// checked makes an object, and waits to hear of errors of one kind.
func (w *web) checked(filter, method string, descriptor fields) (js.Value, error) {
	w.device.Call("pushErrorScope", filter)
	object := w.device.Call(method, descriptor)
	fault, err := w.await(w.device.Call("popErrorScope"))
	if err == nil && fault.Truthy() {
		err = errorOf(fault)
	}
	return object, err
}

// largeAllocation is the size in bytes from which making an object waits to hear
// whether there was memory for it. Below it, a failure loses the device later.
const largeAllocation = 16 << 20

func (w *web) allocate(method string, size int, descriptor fields) (js.Value, error) {
	if size < largeAllocation {
		return w.device.Call(method, descriptor), nil
	}
	return w.checked("out-of-memory", method, descriptor)
}

func (w *web) newBuffer(label string, size int, usage usageFlags) (*raw, error) {
	buffer, err := w.allocate("createBuffer", size, fields{"label": label, "size": size, "usage": uint32(usage)})
	if err != nil {
		return nil, err
	}
	return &raw{value: buffer, owner: buffer}, nil
}

var webFormats = [...]string{Image: "rgba8unorm", Target: "rgba16float"}

func (w *web) newTexture(label string, width, height int, format Format) (*raw, error) {
	texture, err := w.allocate("createTexture", width*height*format.bytesPerPixel(), fields{
		"label": label, "size": []any{width, height}, "format": webFormats[format], "usage": format.usage(),
	})
	if err != nil {
		return nil, err
	}
	return &raw{value: texture.Call("createView"), owner: texture}, nil
}

func (w *web) newLayout(bindings []Binding) (*raw, error) {
	entries := make([]any, len(bindings))
	for i, binding := range bindings {
		e := fields{"binding": i, "visibility": binding.visibility()}
		switch binding {
		case ReadStorage:
			e["buffer"] = fields{"type": "read-only-storage"}
		case WriteStorage:
			e["buffer"] = fields{"type": "storage"}
		case Arguments:
			e["buffer"] = fields{"type": "uniform", "hasDynamicOffset": true, "minBindingSize": ArgumentSize}
		case Sampled:
			e["texture"] = fields{"sampleType": "float"}
		case LinearSampler:
			e["sampler"] = fields{"type": "filtering"}
		}
		entries[i] = e
	}
	return &raw{value: w.device.Call("createBindGroupLayout", fields{"entries": entries})}, nil
}

func (w *web) newGroup(layout *raw, entries []entry) (*raw, error) {
	bound := make([]any, len(entries))
	for i, e := range entries {
		entry := fields{"binding": i}
		switch e.binding {
		case LinearSampler:
			entry["resource"] = w.sampler
		case Sampled:
			entry["resource"] = e.object.value
		default:
			entry["resource"] = fields{"buffer": e.object.value, "size": e.size}
		}
		bound[i] = entry
	}
	return &raw{value: w.device.Call("createBindGroup", fields{"layout": layout.value, "entries": bound})}, nil
}

func (w *web) newModule(label, source string) (*raw, error) {
	module, err := w.checked("validation", "createShaderModule", fields{"label": label, "code": source})
	if err != nil {
		return nil, err
	}
	return &raw{value: module}, nil
}

func (w *web) newPipeline(shader Shader, module *raw, layouts []*raw) (*raw, error) {
	groups := make([]any, len(layouts))
	for i, l := range layouts {
		groups[i] = l.value
	}
	layout, err := w.checked("validation", "createPipelineLayout", fields{"bindGroupLayouts": groups})
	if err != nil {
		return nil, err
	}
	method, descriptor := "createComputePipelineAsync", fields{"label": shader.Label, "layout": layout}
	if shader.Compute != "" {
		descriptor["compute"] = fields{"module": module.value, "entryPoint": shader.Compute}
	} else {
		method = "createRenderPipelineAsync"
		over := fields{"srcFactor": "one", "dstFactor": "one-minus-src-alpha"}
		color := over
		if shader.Screen {
			color = fields{"srcFactor": "one", "dstFactor": "one-minus-src"}
		}
		target := fields{"format": webFormats[Target], "blend": fields{"color": color, "alpha": over}}
		descriptor["vertex"] = fields{"module": module.value, "entryPoint": shader.Vertex}
		descriptor["fragment"] = fields{"module": module.value, "entryPoint": shader.Fragment, "targets": []any{target}}
	}
	// On a busy machine, compiling the step can take longer than any other wait may.
	const patience = 6
	pipeline, err := w.settle(watch(w.device.Call(method, descriptor)), patience*w.timeout)
	if err != nil {
		return nil, err
	}
	return &raw{value: pipeline}, nil
}

func (w *web) newTimer() (*raw, error) {
	queries := w.device.Call("createQuerySet", fields{"type": "timestamp", "count": 2})
	return &raw{value: queries, owner: queries}, nil
}

func (w *web) release(object *raw) {
	if object.owner.Truthy() {
		object.owner.Call("destroy")
	}
}

// close leaves the objects to the device, which destroys them with itself.
func (w *web) close([]*raw) { w.device.Call("destroy") }
