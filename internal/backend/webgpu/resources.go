package webgpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hibana-go/hibana/internal/backend"
)

// Limits that every WebGPU device meets.
const (
	maxGroups     = 4
	maxWorkgroups = 65535
)

type buffer struct {
	raw     *raw
	label   string
	size    int
	usage   Usage
	mapSize int    // bytes asked for; 0 unless mapped or pending
	bytes   []byte // nil until the mapping has arrived
}

type texture struct {
	raw           *raw
	width, height int
	format        Format
}

type layout struct {
	raw      *raw
	bindings []Binding
}

type group struct {
	raw       *raw
	layout    Layout
	resources []Resource
	// argumentBytes is the size of the Arguments buffer, or 0 without one.
	argumentBytes int
}

type pipeline struct {
	raw     *raw
	label   string
	pass    passKind
	layouts []Layout
}

// isText reports whether the native library can take s as a C string.
func isText(s string) bool {
	return utf8.ValidString(s) && strings.IndexByte(s, 0) < 0
}

const maxLabel = 127 // bytes

// safeLabel drops a label that the driver could not take: it only aids debugging.
func safeLabel(label string) string {
	if len(label) > maxLabel || !isText(label) {
		return ""
	}
	return label
}

// creationFailed stops the device, unless it only ran out of memory.
func (d *device) creationFailed(what string, cause error) error {
	err := fmt.Errorf("%s: %w", what, cause)
	if errors.Is(cause, backend.ErrOutOfMemory) {
		return err
	}
	d.Lose(err)
	return d.err
}

func (d *device) NewBuffer(label string, size int, usage Usage) (Buffer, error) {
	flags, known := flagsOfUsage[usage]
	if !known || size <= 0 {
		d.refuse("NewBuffer", "%q has size %d and usage %d", label, size, usage)
	}
	if d.stopped() {
		return 0, d.err
	}
	limit := d.maxBuffer
	if usage == Storage {
		limit = d.info.MaxBinding
	}
	if size > limit&^3 {
		return 0, fmt.Errorf("%w: buffer %q needs %d bytes, and the device allows %d", backend.ErrOutOfMemory, label, size, limit)
	}
	size = (size + 3) &^ 3
	object, err := d.driver.newBuffer(safeLabel(label), size, flags)
	if err != nil {
		return 0, d.creationFailed(fmt.Sprintf("buffer %q of %d bytes", label, size), err)
	}
	return register(d.buffers, &buffer{raw: object, label: label, size: size, usage: usage}), nil
}

func (d *device) NewTexture(label string, width, height int, format Format) (Texture, error) {
	if width <= 0 || height <= 0 || (format != Image && format != Target) {
		d.refuse("NewTexture", "%q is %d×%d with format %d", label, width, height, format)
	}
	if d.stopped() {
		return 0, d.err
	}
	what := fmt.Sprintf("texture %q of %d×%d", label, width, height)
	if max(width, height) > d.info.MaxTextureSide {
		return 0, fmt.Errorf("%w: %s, and the device allows %d a side", backend.ErrOutOfMemory, what, d.info.MaxTextureSide)
	}
	object, err := d.driver.newTexture(safeLabel(label), width, height, format)
	if err != nil {
		return 0, d.creationFailed(what, err)
	}
	return register(d.textures, &texture{raw: object, width: width, height: height, format: format}), nil
}

func (d *device) NewLayout(bindings ...Binding) (Layout, error) {
	for i, binding := range bindings {
		if binding < ReadStorage || binding > LinearSampler {
			d.refuse("NewLayout", "entry %d has the unknown kind %d", i, binding)
		}
		if binding == Arguments && slices.Index(bindings, Arguments) != i {
			d.refuse("NewLayout", "entry %d is a second Arguments", i)
		}
	}
	if d.stopped() {
		return 0, d.err
	}
	// Equal layouts are interchangeable in WebGPU, so they share a handle.
	for handle, l := range d.layouts {
		if slices.Equal(l.bindings, bindings) {
			return handle, nil
		}
	}
	object, err := d.driver.newLayout(bindings)
	if err != nil {
		return 0, d.creationFailed("NewLayout", err)
	}
	return register(d.layouts, &layout{raw: object, bindings: slices.Clone(bindings)}), nil
}

func (d *device) NewGroup(handle Layout, resources ...Resource) (Group, error) {
	l := find(d, "NewGroup", d.layouts, handle)
	if l != nil && len(resources) != len(l.bindings) {
		d.refuse("NewGroup", "%d resources for %d entries", len(resources), len(l.bindings))
	}
	if d.stopped() {
		return 0, d.err
	}
	g := &group{layout: handle, resources: slices.Clone(resources)}
	entries := make([]entry, len(resources))
	for i, binding := range l.bindings {
		var fits bool
		if entries[i], fits = d.entryFor(binding, resources[i]); !fits {
			d.refuse("NewGroup", "resource %d is freed, or does not fit its entry", i)
			return 0, d.err
		}
		if binding == Arguments {
			g.argumentBytes = d.buffers[resources[i].Buffer].size
		}
	}
	var err error
	if g.raw, err = d.driver.newGroup(l.raw, entries); err != nil {
		return 0, d.creationFailed("NewGroup", err)
	}
	return register(d.groups, g), nil
}

func (d *device) entryFor(binding Binding, r Resource) (e entry, fits bool) {
	b, t := d.buffers[r.Buffer], d.textures[r.Texture]
	switch {
	case binding == LinearSampler:
		return entry{binding: binding}, r == Resource{}
	case binding == Sampled && t != nil:
		return entry{binding, t.raw, 0}, r.Buffer == 0
	case binding == Sampled || b == nil || r.Texture != 0:
		return entry{}, false
	case binding == Arguments:
		return entry{binding, b.raw, ArgumentSize}, b.usage == Uniform && b.size >= ArgumentSize
	default:
		return entry{binding, b.raw, b.size}, b.usage == Storage
	}
}

func (d *device) NewPipeline(shader Shader) (Pipeline, error) {
	if len(shader.Layouts) > maxGroups {
		d.refuse("NewPipeline", "%q has %d layouts, and the limit is %d", shader.Label, len(shader.Layouts), maxGroups)
	}
	var layouts []*raw
	for _, handle := range shader.Layouts {
		if l := find(d, "NewPipeline", d.layouts, handle); l != nil {
			layouts = append(layouts, l.raw)
		}
	}
	if d.stopped() {
		return 0, d.err
	}
	object, err := d.compile(shader, layouts)
	if err != nil {
		if d.stopped() {
			return 0, d.err
		}
		return 0, fmt.Errorf("%w: %s: %w", backend.ErrShader, shader.Label, err)
	}
	p := &pipeline{raw: object, label: shader.Label, pass: renderPass, layouts: slices.Clone(shader.Layouts)}
	if shader.Compute != "" {
		p.pass = computePass
	}
	return register(d.pipelines, p), nil
}

func (d *device) compile(shader Shader, layouts []*raw) (*raw, error) {
	if shader.Source == "" || !isText(shader.Source) {
		return nil, errors.New("the source is empty or is not text")
	}
	entryPoints := []string{shader.Compute}
	if shader.Compute == "" {
		entryPoints = []string{shader.Vertex, shader.Fragment}
	}
	for _, name := range entryPoints {
		if name == "" || !isText(name) {
			return nil, fmt.Errorf("%q is not an entry point", name)
		}
	}
	shader.Label = safeLabel(shader.Label)
	module := d.modules[shader.Source]
	if module == nil {
		var err error
		if module, err = d.driver.newModule(shader.Label, shader.Source); err != nil {
			return nil, err
		}
		d.modules[shader.Source] = module
	}
	return d.driver.newPipeline(shader, module, layouts)
}

func (d *device) FreeBuffer(handle Buffer) {
	if b := d.buffers[handle]; b != nil {
		delete(d.buffers, handle)
		d.unmap(b)
		d.retire(b.raw)
	}
}

func (d *device) FreeTexture(handle Texture) {
	if t := d.textures[handle]; t != nil {
		delete(d.textures, handle)
		d.retire(t.raw)
	}
}

func (d *device) FreeGroup(handle Group) {
	if g := d.groups[handle]; g != nil {
		delete(d.groups, handle)
		d.retire(g.raw)
	}
}

// retire releases an object as soon as no unsubmitted work can be using it.
func (d *device) retire(object *raw) {
	d.commands.retired = append(d.commands.retired, object)
	if !d.commands.recording {
		_ = d.Submit() // flushes the writes; the device keeps any error
	}
}

func (d *device) Stats() Stats {
	stats := Stats{
		Buffers: len(d.buffers), Textures: len(d.textures),
		Groups: len(d.groups), Pipelines: len(d.pipelines),
	}
	for _, b := range d.buffers {
		stats.Bytes += int64(b.size)
	}
	for _, t := range d.textures {
		stats.Bytes += int64(t.width) * int64(t.height) * int64(t.format.bytesPerPixel())
	}
	return stats
}
