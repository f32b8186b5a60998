package wgsl

import (
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/kernel"
)

func (b *device) resolve(bind *binding) webgpu.Group {
	switch {
	case bind.layout == b.layouts.images:
		return b.group(bind.layout, 3, [4]webgpu.Resource{{Texture: bind.textures[0]}, {Texture: bind.textures[1]}})
	case bind.layout == b.layouts.output:
		return b.group(bind.layout, 3, [4]webgpu.Resource{{Buffer: bind.buffers[0].handle}, {Buffer: bind.buffers[1].handle}, {Texture: bind.textures[0]}})
	case bind.buffers[0] == nil:
		return b.pageGroup(bind.page, bind.layout)
	}
	var resources [4]webgpu.Resource
	count := 0
	for ; count < len(bind.buffers) && bind.buffers[count] != nil; count++ {
		b.reserve(bind.buffers[count], "scratch", 0, webgpu.Storage) // it may be bound without being used
		resources[count].Buffer = bind.buffers[count].handle
	}
	return b.group(bind.layout, count, resources)
}

// upload writes the tables that the plan reads, and returns their group.
func (b *device) upload() webgpu.Group {
	write := func(buf *buffer, label string, data []byte, usage webgpu.Usage) {
		if b.reserve(buf, label, len(data), usage); b.failure == nil && len(data) > 0 {
			b.gpu.WriteBuffer(buf.handle, 0, data)
		}
	}
	if b.programVersion != b.programTable.Version {
		b.programVersion = b.programTable.Version
		write(&b.programs, "programs", backend.Bytes(b.programTable.Words), webgpu.Storage)
	}
	write(&b.frames, "frame", backend.Bytes(b.frame), webgpu.Storage)
	write(&b.arguments, "arguments", backend.Bytes(b.settings), webgpu.Uniform)
	b.reserve(&b.world, "world", 4*kernel.WorldWords, webgpu.Storage)
	resources := buffers(b.programs.handle, b.frames.handle, b.world.handle)
	resources[3].Buffer = b.arguments.handle
	return b.group(b.layouts.tables, 4, resources)
}

func (b *device) uploadWorld(batch *backend.Batch) {
	if b.reserve(&b.world, "world", 4*batch.WorldWords(), webgpu.Storage) {
		b.gridVersion = backend.NoGrid
	}
	if b.failure != nil {
		return
	}
	b.gpu.WriteBuffer(b.world.handle, 0, backend.WorldHeader(batch.World))
	batch.UploadWorld(b.gridVersion, func(word int, data []byte) { b.gpu.WriteBuffer(b.world.handle, 4*word, data) })
	b.gridVersion = batch.GridVersion
}

// record turns the plan into passes. Draws go to the top left of the target.
func (b *device) record(label string, target image.Point) error {
	tables := b.upload()
	const outside, inCompute, inRender = 0, 1, 2
	pass := outside
	for i := 0; i < len(b.commands) && b.failure == nil; i++ {
		c := &b.commands[i]
		wanted := [...]int{dispatch: inCompute, drawQuads: inRender, drawTriangle: inRender, erase: outside}[c.kind]
		if pass != wanted {
			if pass != outside {
				b.gpu.EndPass()
			}
			switch pass = wanted; pass {
			case inCompute:
				b.gpu.BeginCompute(label)
			case inRender:
				b.gpu.BeginRender(label, b.target, target.X, target.Y, c.fresh)
			}
		}
		if c.kind == erase {
			b.gpu.Clear(c.buffer.handle, 0, c.count)
		} else {
			b.issue(c, tables)
		}
	}
	if pass != outside {
		b.gpu.EndPass()
	}
	return b.failure
}

func (b *device) issue(c *command, tables webgpu.Group) {
	b.gpu.SetPipeline(c.pipeline)
	b.gpu.SetGroup(0, tables, c.arguments*webgpu.ArgumentSize)
	for i := 0; i < len(c.bind) && c.bind[i].layout != 0; i++ {
		if group := b.resolve(&c.bind[i]); b.failure == nil {
			b.gpu.SetGroup(i+1, group, 0)
		}
	}
	switch {
	case b.failure != nil:
	case c.kind == dispatch:
		b.gpu.Dispatch(min(c.count, groupsRow), (c.count+groupsRow-1)/groupsRow)
	case c.kind == drawTriangle:
		b.gpu.Draw(0, 3)
	default:
		for first := 0; first < c.count; first += webgpu.MaxQuads {
			b.gpu.DrawQuads(min(c.count-first, webgpu.MaxQuads), first/webgpu.MaxQuads)
		}
	}
}
