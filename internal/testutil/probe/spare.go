package probe

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// A software adapter takes seconds to make the backend's pipelines, which is far longer than
// most tests run. So a device that a test has closed is emptied, and kept for the next.
var spare struct {
	sync.Mutex
	devices []*reusedDevice
}

// reusedDevice keeps its pipelines, and nothing else, when it is closed.
type reusedDevice struct {
	webgpu.Device
	pipelines map[string]webgpu.Pipeline // by their whole description
	buffers   map[webgpu.Buffer]bool
	textures  map[webgpu.Texture]bool
	groups    map[webgpu.Group]bool
}

// OpenReused is the request's Open, except that a software device on desktop may have
// served an earlier test. The caller closes it as usual.
func OpenReused(request webgpu.Request) (webgpu.Device, error) {
	if runtime.GOOS == "js" || request.NeedHardware {
		return request.Open()
	}
	spare.Lock()
	defer spare.Unlock()
	if last := len(spare.devices) - 1; last >= 0 {
		d := spare.devices[last]
		spare.devices = spare.devices[:last]
		return reuse(d.Device, d.pipelines), nil
	}
	device, err := request.Open()
	if err != nil || device.Info().Hardware {
		return device, err
	}
	return reuse(device, map[string]webgpu.Pipeline{}), nil
}

func reuse(device webgpu.Device, pipelines map[string]webgpu.Pipeline) *reusedDevice {
	return &reusedDevice{device, pipelines, map[webgpu.Buffer]bool{}, map[webgpu.Texture]bool{}, map[webgpu.Group]bool{}}
}

func (d *reusedDevice) NewPipeline(shader webgpu.Shader) (pipeline webgpu.Pipeline, err error) {
	key := fmt.Sprint(shader)
	if pipeline = d.pipelines[key]; pipeline == 0 {
		pipeline, err = d.Device.NewPipeline(shader)
		d.pipelines[key] = pipeline
	}
	return pipeline, err
}

func (d *reusedDevice) NewBuffer(label string, size int, usage webgpu.Usage) (webgpu.Buffer, error) {
	buffer, err := d.Device.NewBuffer(label, size, usage)
	d.buffers[buffer] = true
	return buffer, err
}

func (d *reusedDevice) NewTexture(label string, width, height int, format webgpu.Format) (webgpu.Texture, error) {
	texture, err := d.Device.NewTexture(label, width, height, format)
	d.textures[texture] = true
	return texture, err
}

func (d *reusedDevice) NewGroup(layout webgpu.Layout, resources ...webgpu.Resource) (webgpu.Group, error) {
	group, err := d.Device.NewGroup(layout, resources...)
	d.groups[group] = true
	return group, err
}

func (d *reusedDevice) FreeBuffer(buffer webgpu.Buffer) {
	delete(d.buffers, buffer)
	d.Device.FreeBuffer(buffer)
}

func (d *reusedDevice) FreeTexture(texture webgpu.Texture) {
	delete(d.textures, texture)
	d.Device.FreeTexture(texture)
}

func (d *reusedDevice) FreeGroup(group webgpu.Group) {
	delete(d.groups, group)
	d.Device.FreeGroup(group)
}

func (d *reusedDevice) Close() {
	if d.buffers == nil {
		return
	}
	for group := range d.groups {
		d.Device.FreeGroup(group)
	}
	for texture := range d.textures {
		d.Device.FreeTexture(texture)
	}
	for buffer := range d.buffers {
		d.Device.FreeBuffer(buffer)
	}
	d.buffers = nil
	if d.Submit() != nil {
		d.Device.Close() // it is lost
		return
	}
	spare.Lock()
	defer spare.Unlock()
	spare.devices = append(spare.devices, d)
}
