package wgsl

import (
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend/webgpu"
)

// buffer is one that grows as needed. Growing loses its contents.
type buffer struct {
	handle webgpu.Buffer
	size   int
}

// reserve makes a buffer hold at least size bytes, and says whether it is new.
func (b *device) reserve(buf *buffer, label string, size int, usage webgpu.Usage) (grown bool) {
	if (buf.handle != 0 && buf.size >= size) || b.failure != nil {
		return false
	}
	b.release(buf)
	// A little to spare keeps a growing pool from reallocating every frame.
	const unit = 1 << 12
	size = max(min((size+size/16)/unit*unit+unit, b.gpu.Info().MaxBinding&^3), size)
	if buf.handle, b.failure = b.gpu.NewBuffer(label, size, usage); b.failure == nil {
		buf.size = size
	}
	return true
}

func (b *device) release(buf *buffer) {
	if buf.handle != 0 {
		b.forgetGroups(webgpu.Resource{Buffer: buf.handle})
		b.gpu.FreeBuffer(buf.handle)
	}
	*buf = buffer{}
}

func (b *device) newImage(label string, pixels *image.RGBA) (webgpu.Texture, error) {
	texture, err := b.gpu.NewTexture(label, pixels.Rect.Dx(), pixels.Rect.Dy(), webgpu.Image)
	if err == nil {
		b.gpu.WriteTexture(texture, pixels.Rect, pixels.Pix)
	}
	return texture, err
}

func (b *device) releaseTexture(texture webgpu.Texture) {
	if texture != 0 {
		b.forgetGroups(webgpu.Resource{Texture: texture})
		b.gpu.FreeTexture(texture)
	}
}

type groupKey struct {
	layout    webgpu.Layout
	resources [4]webgpu.Resource
}

func buffers(a, b, c webgpu.Buffer) [4]webgpu.Resource {
	return [4]webgpu.Resource{{Buffer: a}, {Buffer: b}, {Buffer: c}}
}

// group returns the bind group of the first count resources, which is made once.
func (b *device) group(layout webgpu.Layout, count int, resources [4]webgpu.Resource) webgpu.Group {
	key := groupKey{layout, resources}
	group, known := b.groups[key]
	if !known && b.failure == nil {
		if group, b.failure = b.gpu.NewGroup(layout, slices.Clone(resources[:count])...); b.failure == nil {
			b.groups[key] = group
		}
	}
	return group
}

func (b *device) forgetGroups(resource webgpu.Resource) {
	for key, group := range b.groups {
		if slices.Contains(key.resources[:], resource) {
			b.gpu.FreeGroup(group)
			delete(b.groups, key)
		}
	}
}
