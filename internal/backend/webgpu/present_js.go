//go:build !hibana_nowebgpu

package webgpu

import (
	_ "embed"
	"errors"
	"syscall/js"
)

//go:embed present.wgsl
var presentSource string

// presenter adds a canvas to a browser's device. It makes one on first use.
type presenter struct {
	*device
	web *web

	canvas, context js.Value
	width, height   int // of the canvas
	layout          *raw
	pipeline        *raw
	// group binds source, the buffer presented last.
	group  *raw
	source Buffer
	// encoder is the one that recorded the last Present.
	encoder js.Value
}

var _ Presenter = (*presenter)(nil)

func (p *presenter) Present(pixels Buffer, width, height int) js.Value {
	switch b := find(p.device, "Present", p.buffers, pixels); {
	case b == nil:
	case min(width, height) <= 0 || max(width, height) > p.info.MaxTextureSide:
		p.refuse("Present", "%d×%d is empty or over %d a side", width, height, p.info.MaxTextureSide)
	case b.usage != Storage || b.size < 4*width*height:
		p.refuse("Present", "%q is not a Storage buffer with %d×%d pixels", b.label, width, height)
	case p.commands.recording && p.encoder.Equal(p.web.encoder):
		p.refuse("Present", "called twice in one submission")
	case p.record("Present", noPass):
		p.encoder = p.web.encoder
		if err := try(func() error { return p.recordCopy(pixels, width, height) }); err != nil {
			p.refuse("Present", "%v", err)
		}
	}
	if p.err != nil {
		return js.Undefined()
	}
	return p.canvas
}

func (p *presenter) recordCopy(pixels Buffer, width, height int) (err error) {
	if p.pipeline == nil {
		if err := p.makeCanvas(); err != nil {
			return err
		}
	}
	if width > p.width || height > p.height {
		p.width, p.height = max(p.width, width), max(p.height, height)
		p.canvas.Set("width", p.width)
		p.canvas.Set("height", p.height)
	}
	if pixels != p.source {
		b := p.buffers[pixels]
		if p.group, err = p.web.newGroup(p.layout, []entry{{ReadStorage, b.raw, b.size}}); err != nil {
			return err
		}
		p.source = pixels
	}
	view := &raw{value: p.context.Call("getCurrentTexture").Call("createView")}
	p.web.beginRender("present", view, p.quadIndices, width, height, true)
	p.web.setPipeline(p.pipeline)
	p.web.setGroup(0, p.group, noOffset)
	p.web.pass.Call("draw", 3, 1, 0, width)
	p.web.endPass()
	return nil
}

// makeCanvas does not wait for its pipeline, since it runs in the game loop.
func (p *presenter) makeCanvas() (err error) {
	class := js.Global().Get("OffscreenCanvas")
	if !class.Truthy() {
		return errors.New("the browser has no OffscreenCanvas")
	}
	p.canvas = class.New(1, 1)
	if p.context = p.canvas.Call("getContext", "webgpu"); !p.context.Truthy() {
		return errors.New("the browser has no WebGPU canvas")
	}
	device := p.web.device
	format := js.Global().Get("navigator").Get("gpu").Call("getPreferredCanvasFormat")
	p.context.Call("configure", fields{"device": device, "format": format, "alphaMode": "premultiplied"})

	if p.layout, err = p.web.newLayout([]Binding{ReadStorage}); err != nil {
		return err
	}
	module := device.Call("createShaderModule", fields{"label": "present", "code": presentSource})
	p.pipeline = &raw{value: device.Call("createRenderPipeline", fields{
		"label":    "present",
		"layout":   device.Call("createPipelineLayout", fields{"bindGroupLayouts": []any{p.layout.value}}),
		"vertex":   fields{"module": module, "entryPoint": "cover"},
		"fragment": fields{"module": module, "entryPoint": "fetch", "targets": []any{fields{"format": format}}},
	})}
	return nil
}
