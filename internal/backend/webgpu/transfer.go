package webgpu

import "image"

// span finds a buffer, and checks that the bytes are aligned and inside it.
func (d *device) span(call string, handle Buffer, offset, size int) *buffer {
	b := find(d, call, d.buffers, handle)
	if b != nil && (offset < 0 || size < 0 || size > b.size-offset || (offset|size)&3 != 0) {
		d.refuse(call, "%d bytes at %d are unaligned or outside %q, which has %d", size, offset, b.label, b.size)
		return nil
	}
	return b
}

func (d *device) WriteBuffer(handle Buffer, offset int, data []byte) {
	b := d.span("WriteBuffer", handle, offset, len(data))
	if b == nil || len(data) == 0 {
		return
	}
	if b.mapSize != 0 {
		d.refuse("WriteBuffer", "%q is mapped", b.label)
		return
	}
	d.commands.writesTo(b)
	d.commands.written = true
	d.driver.writeBuffer(b.raw, offset, data)
}

func (d *device) WriteTexture(handle Texture, area image.Rectangle, pixels []byte) {
	t := find(d, "WriteTexture", d.textures, handle)
	if t == nil {
		return
	}
	if t.format != Image || area.Empty() || !area.In(image.Rect(0, 0, t.width, t.height)) || len(pixels) != 4*area.Dx()*area.Dy() {
		d.refuse("WriteTexture", "the %d×%d texture is not an Image with an area %v of %d bytes", t.width, t.height, area, len(pixels))
		return
	}
	d.commands.written = true
	d.driver.writeTexture(t.raw, area, pixels)
}

func (d *device) Map(handle Buffer, size int) {
	switch b := d.span("Map", handle, 0, size); {
	case b == nil:
	case b.usage != Readback:
		d.refuse("Map", "%q is not a Readback buffer", b.label)
	case b.mapSize != 0:
		d.refuse("Map", "%q is mapped already", b.label)
	case size == 0:
		d.refuse("Map", "no bytes of %q were asked for", b.label)
	default:
		b.mapSize = size
		d.driver.startMap(b.raw, size)
	}
}

func (d *device) Mapped(handle Buffer, wait bool) ([]byte, error) {
	b := find(d, "Mapped", d.buffers, handle)
	if b == nil {
		return nil, d.err
	}
	if b.mapSize == 0 {
		d.refuse("Mapped", "Map was not called on %q", b.label)
	} else if b.bytes == nil {
		var err error
		if b.bytes, err = d.driver.mapped(b.raw, b.mapSize, wait); err != nil {
			d.refuse("Mapped", "%q: %v", b.label, err)
		}
	}
	if d.stopped() {
		return nil, d.err
	}
	return b.bytes, nil
}

func (d *device) Unmap(handle Buffer) {
	if b := d.buffers[handle]; b != nil {
		d.unmap(b)
	}
}

func (d *device) unmap(b *buffer) {
	if b.mapSize != 0 {
		b.mapSize, b.bytes = 0, nil
		d.driver.unmap(b.raw)
	}
}
