package wgsl

import (
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/gpu"
)

// buffer is one that grows as needed. Growing loses its contents.
type buffer struct {
	handle gpu.Buffer
	size   int
}

// reserve makes a buffer hold at least size bytes, and says whether it is new.
func (b *device) reserve(buf *buffer, label string, size int, usage gpu.Usage) (grown bool) {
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
		b.forgetGroups(gpu.Resource{Buffer: buf.handle})
		b.gpu.FreeBuffer(buf.handle)
	}
	*buf = buffer{}
}

func (b *device) newImage(label string, pixels *image.RGBA) (gpu.Texture, error) {
	texture, err := b.gpu.NewTexture(label, pixels.Rect.Dx(), pixels.Rect.Dy(), gpu.Image)
	if err == nil {
		b.gpu.WriteTexture(texture, pixels.Pix)
	}
	return texture, err
}

func (b *device) releaseTexture(texture gpu.Texture) {
	if texture != 0 {
		b.forgetGroups(gpu.Resource{Texture: texture})
		b.gpu.FreeTexture(texture)
	}
}

type groupKey struct {
	layout    gpu.Layout
	resources [4]gpu.Resource
}

func buffers(a, b, c gpu.Buffer) [4]gpu.Resource {
	return [4]gpu.Resource{{Buffer: a}, {Buffer: b}, {Buffer: c}}
}

// group returns the bind group of the first count resources, which is made once.
func (b *device) group(layout gpu.Layout, count int, resources [4]gpu.Resource) gpu.Group {
	key := groupKey{layout, resources}
	group, known := b.groups[key]
	if !known && b.failure == nil {
		if group, b.failure = b.gpu.NewGroup(layout, slices.Clone(resources[:count])...); b.failure == nil {
			b.groups[key] = group
		}
	}
	return group
}

func (b *device) forgetGroups(resource gpu.Resource) {
	for key, group := range b.groups {
		if slices.Contains(key.resources[:], resource) {
			b.gpu.FreeGroup(group)
			delete(b.groups, key)
		}
	}
}
