package webgpu

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/hibana-go/hibana/internal/backend"
)

// device implements Device over any driver. It owns the handles, and refuses
// every call that the driver could not survive.
type device struct {
	driver    driver
	info      Info
	maxBuffer int // bytes
	err       error
	closed    bool

	buffers   map[Buffer]*buffer
	textures  map[Texture]*texture
	layouts   map[Layout]*layout
	groups    map[Group]*group
	pipelines map[Pipeline]*pipeline
	modules   map[string]*raw // by source

	quadIndices, timer, timerResult *raw

	commands commands
}

// lastHandle is shared by all devices and kinds, and handles are never reused,
// so a stale or foreign handle is always unknown.
var lastHandle atomic.Int32

func register[H ~int32, T any](table map[H]*T, object *T) H {
	handle := H(lastHandle.Add(1))
	table[handle] = object
	return handle
}

// find returns nil if the device has stopped, and stops it if the handle is unknown.
func find[H ~int32, T any](d *device, call string, table map[H]*T, handle H) *T {
	if d.stopped() {
		return nil
	}
	object := table[handle]
	if object == nil {
		d.refuse(call, "%T %d is freed or unknown", handle, handle)
	}
	return object
}

// newDevice takes over the driver, and closes it on failure.
func newDevice(driver driver, info Info, maxBuffer int) (*device, error) {
	d := &device{
		driver:    driver,
		info:      info,
		maxBuffer: maxBuffer,
		buffers:   map[Buffer]*buffer{},
		textures:  map[Texture]*texture{},
		layouts:   map[Layout]*layout{},
		groups:    map[Group]*group{},
		pipelines: map[Pipeline]*pipeline{},
		modules:   map[string]*raw{},
	}
	if err := d.makeBuiltIns(); err != nil {
		d.Close()
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return d, nil
}

func (d *device) makeBuiltIns() (err error) {
	if d.info.Timestamps {
		if d.timer, err = d.driver.newTimer(); err != nil {
			return err
		}
		if d.timerResult, err = d.driver.newBuffer("timer", timerSize, usageQueryResolve|usageCopySrc); err != nil {
			return err
		}
	}
	indices := quadIndices()
	if d.quadIndices, err = d.driver.newBuffer("quad indices", len(indices), usageIndex|usageCopyDst); err != nil {
		return err
	}
	d.driver.writeBuffer(d.quadIndices, 0, indices)
	d.commands.written = true
	return d.Submit()
}

const indicesPerQuad = 6

func quadIndices() []byte {
	indices := make([]byte, 0, MaxQuads*indicesPerQuad*4)
	for quad := range uint32(MaxQuads) {
		for _, corner := range [indicesPerQuad]uint32{0, 1, 2, 2, 1, 3} {
			indices = binary.LittleEndian.AppendUint32(indices, 4*quad+corner)
		}
	}
	return indices
}

func (d *device) Info() Info { return d.info }

func (d *device) Err() error {
	if d.err == nil {
		if cause := d.driver.failure(); cause != nil {
			d.Lose(cause)
		}
	}
	return d.err
}

func (d *device) stopped() bool { return d.Err() != nil }

func (d *device) Lose(cause error) {
	switch {
	case d.err != nil:
		return
	case cause == nil:
		d.err = backend.ErrLost
	case errors.Is(cause, backend.ErrLost):
		d.err = cause
	default:
		d.err = fmt.Errorf("%w: %w", backend.ErrLost, cause)
	}
	if d.commands.recording {
		d.driver.discard()
	}
	d.endCommands()
}

// refuse stops the device for a misuse.
func (d *device) refuse(call, format string, args ...any) {
	d.Lose(fmt.Errorf("%s: %s", call, fmt.Sprintf(format, args...)))
}

func (d *device) Close() {
	if d.closed {
		return
	}
	d.closed = true
	d.Lose(errors.New("it is closed"))

	var objects []*raw
	for _, g := range d.groups {
		objects = append(objects, g.raw)
	}
	for _, p := range d.pipelines {
		objects = append(objects, p.raw)
	}
	for _, module := range d.modules {
		objects = append(objects, module)
	}
	for _, l := range d.layouts {
		objects = append(objects, l.raw)
	}
	for _, t := range d.textures {
		objects = append(objects, t.raw)
	}
	for _, b := range d.buffers {
		d.unmap(b)
		objects = append(objects, b.raw)
	}
	for _, builtIn := range []*raw{d.quadIndices, d.timer, d.timerResult} {
		if builtIn != nil {
			objects = append(objects, builtIn)
		}
	}
	d.groups, d.pipelines, d.modules, d.layouts, d.textures, d.buffers = nil, nil, nil, nil, nil, nil
	d.driver.close(objects)
}
