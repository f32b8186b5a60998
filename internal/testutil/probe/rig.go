package probe

import (
	"cmp"
	"fmt"
	"time"
	_ "unsafe" // for go:linkname

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/kage"
	"github.com/hibana-go/hibana/wgsl"
)

//go:linkname newSystem github.com/hibana-go/hibana/emitters.newSystem
func newSystem(options *emitters.Options, openers backend.Openers) (*emitters.System, error)

// Rig makes systems whose GPU backends have faults. The zero value has none.
type Rig struct {
	// AcceptSoftware lets the automatic choice take a software adapter.
	AcceptSoftware bool
	// BreakWGSL and BreakKage make a backend's shaders fail to compile.
	BreakWGSL, BreakKage bool
	// MemoryLimit is the most bytes of particle storage, or zero for any.
	MemoryLimit int
	// Patience is the longest wait for WebGPU to open. Zero means ten minutes,
	// which a software adapter may need on a busy machine.
	Patience time.Duration
	// GameRuns says whether Ebitengine is running, so that a gas may take Kage. Nil means never.
	GameRuns func() bool
	// Opened, if it is not nil, is given each WebGPU device. It returns the one to use.
	Opened func(webgpu.Device) webgpu.Device
}

// NewSystem is emitters.NewSystem with the rig's backends.
func (r Rig) NewSystem(options *emitters.Options) (*emitters.System, error) {
	return newSystem(options, backend.Openers{CPU: cpu.Open, Kage: r.openKage, GameRuns: r.GameRuns, WebGPU: r.openWebGPU, Patience: cmp.Or(r.Patience, 10*time.Minute)})
}

func (r Rig) openWebGPU(config backend.Config) (backend.Backend, error) {
	request := webgpu.Request{NeedHardware: config.NeedHardware && !r.AcceptSoftware, Canvas: true}
	faulty := &faultyDevice{breakWGSL: r.BreakWGSL, sizes: map[webgpu.Buffer]int{}}
	// The limit starts once the device has been through its trials.
	defer func() { faulty.memoryLimit = r.MemoryLimit }()
	return wgsl.Open(config, func() (webgpu.Device, error) {
		device, err := OpenReused(request)
		if err != nil {
			return nil, err
		}
		if r.Opened != nil {
			device = r.Opened(device)
		}
		if r.BreakWGSL || r.MemoryLimit > 0 {
			faulty.Device, device = device, faulty
		}
		return device, nil
	})
}

type faultyDevice struct {
	webgpu.Device
	breakWGSL   bool
	memoryLimit int
	sizes       map[webgpu.Buffer]int // of particle storage, in bytes
	bytes       int
}

func (d *faultyDevice) NewPipeline(shader webgpu.Shader) (webgpu.Pipeline, error) {
	if d.breakWGSL {
		shader.Source += "this is not WGSL"
	}
	return d.Device.NewPipeline(shader)
}

func (d *faultyDevice) NewBuffer(label string, size int, usage webgpu.Usage) (webgpu.Buffer, error) {
	limited := d.memoryLimit > 0 && (label == "particles" || label == "traits")
	if limited && d.bytes+size > d.memoryLimit {
		return 0, fmt.Errorf("%w: %d more bytes", backend.ErrOutOfMemory, size)
	}
	buffer, err := d.Device.NewBuffer(label, size, usage)
	if limited && err == nil {
		d.sizes[buffer], d.bytes = size, d.bytes+size
	}
	return buffer, err
}

func (d *faultyDevice) FreeBuffer(buffer webgpu.Buffer) {
	d.bytes -= d.sizes[buffer]
	delete(d.sizes, buffer)
	d.Device.FreeBuffer(buffer)
}

func (r Rig) openKage(config backend.Config) (backend.Backend, error) {
	b, err := kage.Open(config)
	if err != nil || (!r.BreakKage && r.MemoryLimit == 0) {
		return b, err
	}
	return &faultyKage{Backend: b, Locator: b.(backend.Locator), rig: r}, nil
}

type faultyKage struct {
	backend.Backend
	backend.Locator
	rig   Rig
	slots int
}

func (k *faultyKage) Admit(e *effect.Compiled) error {
	if k.rig.BreakKage {
		return fmt.Errorf("%w: Kage: broken by the test", backend.ErrShader)
	}
	return k.Backend.Admit(e)
}

func (k *faultyKage) Alloc(slots int) (backend.Region, error) {
	const slotBytes = 2 * 40 // a page, and its back buffer
	if k.rig.MemoryLimit > 0 && (k.slots+slots)*slotBytes > k.rig.MemoryLimit {
		return backend.Region{}, fmt.Errorf("%w: %d more slots", backend.ErrOutOfMemory, slots)
	}
	region, err := k.Backend.Alloc(slots)
	k.slots += region.Slots
	return region, err
}

func (k *faultyKage) Free(region backend.Region) {
	k.slots -= region.Slots
	k.Backend.Free(region)
}
