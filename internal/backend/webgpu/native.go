//go:build !hibana_nowebgpu && cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))

package webgpu

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"strings"
	"sync"

	"github.com/rajveermalviya/go-webgpu/wgpu"

	"github.com/hibana-go/hibana/internal/backend"
)

// native is the driver for go-webgpu. This file makes objects, through the
// binding; native_frame.go does each frame's work, without it.
type native struct {
	instance *wgpu.Instance
	adapter  *wgpu.Adapter
	device   *wgpu.Device
	queue    *wgpu.Queue
	sampler  *wgpu.Sampler
	frame
}

// raw is one object of the binding, and its C reference.
type raw struct {
	object releaser
	ref    ref
	// texture is set when object is its view.
	texture *wgpu.Texture
	// mapStatus is set for a buffer that can be mapped.
	mapStatus *mapStatus
}

type releaser interface{ Release() }

// refOf reads the C reference that the binding keeps in an unexported field.
func refOf(object releaser) ref {
	return ref(reflect.ValueOf(object).Elem().FieldByName("ref").Pointer())
}

// lifecycle keeps devices from opening and closing at the same moment, which
// Vulkan loaders and drivers do not all survive.
var lifecycle sync.Mutex

// The library would otherwise print its warnings, whole shaders among them. Its
// errors reach the game as values. A program can still set a level of its own.
func init() { wgpu.SetLogLevel(wgpu.LogLevel_Off) }

// Open opens a device through the native library.
func (r Request) Open() (Device, error) {
	n := &native{}
	info, maxBuffer, err := n.open(r)
	if err != nil {
		n.close(nil)
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	d, err := newDevice(n, info, maxBuffer)
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (n *native) open(r Request) (info Info, maxBuffer int, err error) {
	lifecycle.Lock()
	defer lifecycle.Unlock()

	// The default set includes GL, which aborts the process when it has no driver.
	n.instance = wgpu.CreateInstance(&wgpu.InstanceDescriptor{Backends: wgpu.InstanceBackend_Primary})
	power := wgpu.PowerPreference_HighPerformance
	if r.LowPower {
		power = wgpu.PowerPreference_LowPower
	}
	n.adapter, err = n.instance.RequestAdapter(&wgpu.RequestAdapterOptions{PowerPreference: power})
	if err != nil {
		return info, 0, errors.New("no Vulkan, Metal or Direct3D 12 driver was found")
	}

	offered, limits := n.adapter.GetLimits().Limits, wgpu.DefaultLimits()
	limits.MaxBufferSize = min(offered.MaxBufferSize, largestBuffer)
	limits.MaxStorageBufferBindingSize = min(offered.MaxStorageBufferBindingSize, limits.MaxBufferSize)
	limits.MaxTextureDimension2D = offered.MaxTextureDimension2D
	properties := n.adapter.GetProperties()
	info = Info{
		Name:           fmt.Sprintf("%s through %v", properties.Name, properties.BackendType),
		Hardware:       properties.AdapterType != wgpu.AdapterType_CPU,
		Timestamps:     n.adapter.HasFeature(wgpu.FeatureName_TimestampQuery) && ticksInNanoseconds(properties.VendorId),
		SlowZeroing:    properties.BackendType == wgpu.BackendType_D3D12,
		MaxBinding:     int(limits.MaxStorageBufferBindingSize),
		MaxTextureSide: int(limits.MaxTextureDimension2D),
	}
	if err := r.check(info); err != nil {
		return info, 0, err
	}

	request := wgpu.DeviceDescriptor{Label: "hibana", RequiredLimits: &wgpu.RequiredLimits{Limits: limits}}
	if info.Timestamps {
		request.RequiredFeatures = []wgpu.FeatureName{wgpu.FeatureName_TimestampQuery}
	}
	if n.device, err = n.adapter.RequestDevice(&request); err != nil {
		return info, 0, fmt.Errorf("%s: %w", info.Name, err)
	}
	n.queue = n.device.GetQueue()
	n.attach(refOf(n.device), refOf(n.queue), info.Hardware)
	n.sampler, err = n.device.CreateSampler(&wgpu.SamplerDescriptor{
		AddressModeU:   wgpu.AddressMode_ClampToEdge,
		AddressModeV:   wgpu.AddressMode_ClampToEdge,
		AddressModeW:   wgpu.AddressMode_ClampToEdge,
		MagFilter:      wgpu.FilterMode_Linear,
		MinFilter:      wgpu.FilterMode_Linear,
		MaxAnisotrophy: 1,
	})
	return info, int(limits.MaxBufferSize), err
}

// ticksInNanoseconds reports whether a vendor's timestamps count nanoseconds.
// The library does not give the period, which is longer on other GPUs.
func ticksInNanoseconds(vendor uint32) bool {
	const nvidia, lavapipe = 0x10de, 0x10005
	return vendor == nvidia || vendor == lavapipe
}

// made wraps the result of one of the binding's Create calls. The binding
// catches only validation errors; the rest arrive at the frame's callback.
func (n *native) made(object releaser, err error) (*raw, error) {
	if err == nil {
		if err = n.takeError(); err == nil {
			return &raw{object: object, ref: refOf(object)}, nil
		}
		object.Release()
	}
	// The library files some failed allocations under validation.
	if strings.Contains(strings.ToLower(err.Error()), "not enough memory") {
		return nil, backend.ErrOutOfMemory
	}
	return nil, err
}

func (n *native) newBuffer(label string, size int, usage usageFlags) (*raw, error) {
	buffer, err := n.made(n.device.CreateBuffer(&wgpu.BufferDescriptor{
		Label: label, Size: uint64(size), Usage: wgpu.BufferUsage(usage),
	}))
	if err == nil && usage&usageMapRead != 0 {
		buffer.mapStatus = newMapStatus()
	}
	return buffer, err
}

var nativeFormats = [...]wgpu.TextureFormat{Image: wgpu.TextureFormat_RGBA8Unorm, Target: wgpu.TextureFormat_RGBA16Float}

func (n *native) newTexture(label string, width, height int, format Format) (*raw, error) {
	texture, err := n.device.CreateTexture(&wgpu.TextureDescriptor{
		Label:         label,
		Usage:         wgpu.TextureUsage(format.usage()),
		Dimension:     wgpu.TextureDimension_2D,
		Size:          extent(width, height),
		Format:        nativeFormats[format],
		MipLevelCount: 1,
		SampleCount:   1,
	})
	if _, err := n.made(texture, err); err != nil {
		return nil, err
	}
	view, err := n.made(texture.CreateView(nil))
	if err != nil {
		texture.Release()
		return nil, err
	}
	view.texture = texture
	return view, nil
}

func extent(width, height int) wgpu.Extent3D {
	return wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1}
}

func (n *native) writeTexture(texture *raw, area image.Rectangle, pixels []byte) {
	width, height := area.Dx(), area.Dy()
	size := extent(width, height)
	rows := wgpu.TextureDataLayout{BytesPerRow: uint32(len(pixels) / height), RowsPerImage: uint32(height)}
	to := texture.texture.AsImageCopy()
	to.Origin = wgpu.Origin3D{X: uint32(area.Min.X), Y: uint32(area.Min.Y)}
	n.fail(n.queue.WriteTexture(to, pixels, &rows, &size))
}

func (n *native) newLayout(bindings []Binding) (*raw, error) {
	entries := make([]wgpu.BindGroupLayoutEntry, len(bindings))
	for i, binding := range bindings {
		e := &entries[i]
		e.Binding, e.Visibility = uint32(i), wgpu.ShaderStage(binding.visibility())
		switch binding {
		case ReadStorage:
			e.Buffer.Type = wgpu.BufferBindingType_ReadOnlyStorage
		case WriteStorage:
			e.Buffer.Type = wgpu.BufferBindingType_Storage
		case Arguments:
			e.Buffer = wgpu.BufferBindingLayout{Type: wgpu.BufferBindingType_Uniform, HasDynamicOffset: true, MinBindingSize: ArgumentSize}
		case Sampled:
			e.Texture = wgpu.TextureBindingLayout{SampleType: wgpu.TextureSampleType_Float, ViewDimension: wgpu.TextureViewDimension_2D}
		case LinearSampler:
			e.Sampler.Type = wgpu.SamplerBindingType_Filtering
		}
	}
	return n.made(n.device.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: entries}))
}

func (n *native) newGroup(layout *raw, entries []entry) (*raw, error) {
	group := wgpu.BindGroupDescriptor{Layout: layout.object.(*wgpu.BindGroupLayout)}
	for i, e := range entries {
		bound := wgpu.BindGroupEntry{Binding: uint32(i)}
		switch e.binding {
		case LinearSampler:
			bound.Sampler = n.sampler
		case Sampled:
			bound.TextureView = e.object.object.(*wgpu.TextureView)
		default:
			bound.Buffer, bound.Size = e.object.object.(*wgpu.Buffer), uint64(e.size)
		}
		group.Entries = append(group.Entries, bound)
	}
	return n.made(n.device.CreateBindGroup(&group))
}

func (n *native) newModule(label, source string) (*raw, error) {
	return n.made(n.device.CreateShaderModule(&wgpu.ShaderModuleDescriptor{
		Label: label, WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: source},
	}))
}

func (n *native) newPipeline(shader Shader, module *raw, layouts []*raw) (*raw, error) {
	var groups wgpu.PipelineLayoutDescriptor
	for _, l := range layouts {
		groups.BindGroupLayouts = append(groups.BindGroupLayouts, l.object.(*wgpu.BindGroupLayout))
	}
	layout, err := n.device.CreatePipelineLayout(&groups)
	if _, err := n.made(layout, err); err != nil {
		return nil, err
	}
	defer layout.Release()

	code := module.object.(*wgpu.ShaderModule)
	if shader.Compute != "" {
		return n.made(n.device.CreateComputePipeline(&wgpu.ComputePipelineDescriptor{
			Label:   shader.Label,
			Layout:  layout,
			Compute: wgpu.ProgrammableStageDescriptor{Module: code, EntryPoint: shader.Compute},
		}))
	}
	over := wgpu.BlendComponent{
		Operation: wgpu.BlendOperation_Add,
		SrcFactor: wgpu.BlendFactor_One,
		DstFactor: wgpu.BlendFactor_OneMinusSrcAlpha,
	}
	color := over
	if shader.Screen {
		color.DstFactor = wgpu.BlendFactor_OneMinusSrc
	}
	return n.made(n.device.CreateRenderPipeline(&wgpu.RenderPipelineDescriptor{
		Label:       shader.Label,
		Layout:      layout,
		Vertex:      wgpu.VertexState{Module: code, EntryPoint: shader.Vertex},
		Primitive:   wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopology_TriangleList, CullMode: wgpu.CullMode_None},
		Multisample: wgpu.MultisampleState{Count: 1, Mask: ^uint32(0)},
		Fragment: &wgpu.FragmentState{Module: code, EntryPoint: shader.Fragment, Targets: []wgpu.ColorTargetState{{
			Format:    nativeFormats[Target],
			Blend:     &wgpu.BlendState{Color: color, Alpha: over},
			WriteMask: wgpu.ColorWriteMask_All,
		}}},
	}))
}

func (n *native) newTimer() (*raw, error) {
	return n.made(n.device.CreateQuerySet(&wgpu.QuerySetDescriptor{Type: wgpu.QueryType_Timestamp, Count: 2}))
}

func (n *native) release(object *raw) {
	if n.hung {
		return
	}
	// Releasing alone would leave the memory to any group that still names it.
	if buffer, ok := object.object.(*wgpu.Buffer); ok {
		buffer.Destroy()
	}
	object.object.Release()
	if object.texture != nil {
		object.texture.Destroy()
		object.texture.Release()
	}
	object.mapStatus.free()
}

func (n *native) close(objects []*raw) {
	// A GPU that never finishes may still be using anything, so all of it is leaked.
	if n.device != nil && !n.await(n.poll) {
		return
	}
	lifecycle.Lock()
	defer lifecycle.Unlock()
	for _, object := range objects {
		n.release(object)
	}
	if n.sampler != nil {
		n.sampler.Release()
	}
	if n.device != nil {
		n.reclaim()
		n.queue.Release()
		n.device.Release()
		n.detach()
	}
	if n.adapter != nil {
		n.adapter.Release()
	}
	n.instance.Release()
}
