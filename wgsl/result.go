package wgsl

import (
	"cmp"
	"encoding/binary"
	"image"
	"time"
	"unsafe"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
)

// result is where a frame is read back: the count of tiles and the placements, the
// spans' slots, their traits, and the image of tiles.
type result struct {
	buffer
	mapped                     bool
	strips, particles, columns int
}

func (b *device) Paint(frame *backend.Frame, slot int) error {
	r, tiles := &b.results[slot], frame.TileGrid()
	if r.mapped {
		b.gpu.Unmap(r.handle)
		r.mapped = false
	}
	if err := b.recordFrame(frame); err != nil {
		return err
	}
	r.strips, r.particles, r.columns = len(frame.Strips), 0, tiles.X
	for i := range frame.Spans {
		r.particles += int(frame.Spans[i].Window.Count)
	}
	// How many tiles are lit is not known yet, so there is room for all. The host
	// touches only those that are, and that is where the time goes.
	parts := [...]struct {
		from *buffer
		size int
	}{
		{&b.placements, placementBytes * (min(r.strips, 1) + r.strips)},
		{&b.staging.slots, slotBytes * r.particles}, {&b.staging.traits, traitsBytes * r.particles},
		{&b.pixels, backend.TileBytes * tiles.X * tiles.Y},
	}
	size := 0
	for _, part := range parts {
		size += part.size
	}
	if b.reserve(&r.buffer, "result", size, webgpu.Readback); b.failure != nil {
		return b.failure
	}
	size = 0
	for _, part := range parts {
		if part.size > 0 {
			b.gpu.Copy(r.handle, size, part.from.handle, 0, part.size)
			size += part.size
		}
	}
	r.mapped = true
	return b.submitAndMap(r.handle, size)
}

func (b *device) Result(slot int, wait bool, painted *backend.Painted) (arrived bool, err error) {
	r, start := &b.results[slot], time.Now()
	data, err := b.gpu.Mapped(r.handle, wait)
	if b.stats.Waited += time.Since(start); data == nil {
		return false, err
	}
	rows := 0
	if r.strips > 0 {
		rows, data = (int(binary.LittleEndian.Uint32(data))+r.columns-1)/r.columns, data[placementBytes:]
	}
	painted.Placements, data = take[backend.Placement](data, r.strips)
	painted.Slots, data = take[kernel.Slot](data, r.particles)
	painted.Traits, data = take[kernel.Traits](data, r.particles)
	painted.Pixels = data[:rows*r.columns*backend.TileBytes]
	return true, nil
}

// take views the start of some bytes as records that hold no pointers, and returns the rest.
func take[T any](data []byte, count int) (records []T, rest []byte) {
	if count == 0 {
		return nil, data
	}
	rest = data[count*int(unsafe.Sizeof(records[0])):]
	return unsafe.Slice((*T)(unsafe.Pointer(&data[0])), count), rest
}

// wholeFrame is the frame of one pool on the whole of a target.
func wholeFrame(item backend.Item, size image.Point) *backend.Frame {
	const stripWidth = backend.StripTiles * backend.TileSide
	frame := &backend.Frame{Size: size, Items: []backend.Item{item}, KeepClear: true}
	for y := 0; y < size.Y; y += backend.TileSide {
		for x := 0; x < size.X; x += stripWidth {
			tiles := (min(size.X-x, stripWidth) + backend.TileSide - 1) / backend.TileSide
			frame.Strips = append(frame.Strips, backend.Strip{X: int32(x), Y: int32(y), Tiles: 1<<tiles - 1})
		}
	}
	frame.Surfaces = []backend.Surface{{Items: backend.Range{To: 1}, Strips: backend.Range{To: len(frame.Strips)}, Crop: image.Rectangle{Max: size}}}
	return frame
}

func (b *device) paintAndWait(frame *backend.Frame) (painted backend.Painted, err error) {
	const slot = backend.PaintSlots - 1
	if err = b.Paint(frame, slot); err == nil {
		_, err = b.Result(slot, true, &painted)
	}
	return painted, err
}

// paintPool draws one pool on a clear target, waits, and returns the pixels row
// by row. It is for the trials that a device goes through as it opens.
func (b *device) paintPool(item backend.Item, size image.Point) ([]byte, error) {
	const side = backend.TileSide
	frame := wholeFrame(item, size)
	painted, err := b.paintAndWait(frame)
	if err != nil {
		return nil, err
	}
	pixels, columns, across := make([]byte, 4*size.X*size.Y), frame.TileGrid().X, (size.X+side-1)/side
	for y := range size.Y {
		for x := 0; x < size.X; x += side {
			tile := y/side*across + x/side
			from := 4 * ((tile/columns*side+y%side)*columns + tile%columns) * side
			copy(pixels[4*(y*size.X+x):][:4*min(side, size.X-x)], painted.Pixels[from:])
		}
	}
	return pixels, nil
}

func (b *device) Time(trial *backend.Trial) (time.Duration, error) {
	defer b.usePrograms(b.programTable)
	b.usePrograms(&effect.Table{})
	b.programTable.Add(trial.Effect)
	region, err := b.Alloc(len(trial.Slots))
	if err != nil {
		return 0, err
	}
	defer b.Free(region)
	item := trial.Item
	item.Page, item.View.Window.Base, item.View.Window.Program = region.Page, int32(region.Base), item.Layer.Address
	defer b.Forget(item.Layer.Atlas)
	if err := cmp.Or(b.Write(region.Page, region.Base, trial.Slots, trial.Traits), b.Preload(item.Layer.Atlas)); err != nil {
		return 0, err
	}
	start := time.Now()
	_, err = b.paintAndWait(wholeFrame(item, backend.TrialSize))
	return time.Since(start), err
}
