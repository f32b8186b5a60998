// Package wgsl is Hibana's WebGPU backend. It spawns, steps and draws particles
// on the GPU, and yields finished pixels. A game does not import
// this package: package emitters offers it as BackendWebGPU.
package wgsl

import (
	"fmt"
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
)

// device is the backend.
type device struct {
	gpu       webgpu.Device
	layouts   layouts
	pipelines pipelines
	stats     backend.Stats

	storage
	tables
	plan
	stepping
	painting
	findings
	groups map[groupKey]webgpu.Group

	fieldPipelines fieldPipelines
}

// Open makes the backend for package emitters, on the device that openDevice
// gives. A game has no use for it.
func Open(config backend.Config, openDevice func() (webgpu.Device, error)) (backend.Backend, error) {
	adapter, err := openDevice()
	if err != nil {
		return nil, err
	}
	if adapter.Info().SlowZeroing {
		adapter = withoutLargeWorkgroups{adapter}
	}
	b := &device{gpu: adapter, groups: map[groupKey]webgpu.Group{}}
	b.pages = map[int]page{}
	if err = b.compile(); err == nil {
		b.blank, err = b.newImage("blank", image.NewRGBA(image.Rect(0, 0, 1, 1)))
	}
	if err == nil {
		err = b.runTrials()
	}
	if err != nil {
		adapter.Close()
		return nil, err
	}
	b.arena.PageSlots = sharedPageSlots // until now, each trial had a page of its own size
	b.usePrograms(config.Programs)
	b.stats = backend.Stats{Compiles: b.stats.Compiles}
	return b, nil
}

func (b *device) Name() string { return b.gpu.Info().Name }

func (b *device) Close() { b.gpu.Close() }

func (b *device) Stats() backend.Stats {
	stats, held := b.stats, b.gpu.Stats()
	stats.Objects, stats.Bytes = held.Buffers+held.Textures, held.Bytes
	return stats
}

func (b *device) Admit(effect *effect.Compiled) error {
	if limit := b.gpu.Info().MaxBinding / slotBytes; effect.Slots > limit {
		return fmt.Errorf("%w: the effect needs %d slots, and this GPU's limit is %d", backend.ErrTooLarge, effect.Slots, limit)
	}
	return b.gpu.Err()
}
