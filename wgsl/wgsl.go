// Package wgsl is Hibana's WebGPU backend. It spawns, steps and draws particles
// on the GPU, and yields one finished layer of pixels. It exports nothing:
// package emitters imports it, and a game selects it there.
package wgsl

import (
	"fmt"
	"image"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/gpu"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/sheet"
)

func init() { backend.Openers[backend.WebGPU] = open }

// device is the backend.
type device struct {
	gpu       gpu.Device
	layouts   layouts
	pipelines pipelines
	census    backend.Census

	storage
	tables
	plan
	stepping
	painting
	groups map[groupKey]gpu.Group
}

func open(config backend.Config) (backend.Backend, error) {
	gpu.TryCanvas(config.NeedHardware)
	adapter, err := gpu.Open()
	if err != nil {
		return nil, err
	}
	info := adapter.Info()
	if config.NeedHardware && !info.Hardware {
		adapter.Close()
		return nil, fmt.Errorf("%w: the only adapter, %s, is software", gpu.ErrUnavailable, info.Name)
	}
	b := &device{gpu: adapter, groups: map[groupKey]gpu.Group{}}
	b.sheets, b.pages = map[*sheet.Sheet]gpu.Texture{}, map[int]page{}
	b.arena.PageSlots = sharedPageSlots
	if err = b.compile(config.Faults.BreakShaders); err == nil {
		b.blank, err = b.newImage("blank", image.NewRGBA(image.Rect(0, 0, 1, 1)))
	}
	// Timing a software adapter would take seconds, and no game runs on one.
	if err == nil && info.Hardware {
		err = b.chooseRasterisers()
	}
	if err != nil {
		adapter.Close()
		return nil, err
	}
	b.usePrograms(config.Programs)
	b.memoryLimit, b.census = config.Faults.MemoryLimit, backend.Census{Compiles: b.census.Compiles}
	return b, nil
}

func (b *device) Name() string { return b.gpu.Info().Name }

// Lose fails the device as a driver reset would, for tests.
func (b *device) Lose(cause error) { b.gpu.Lose(cause) }

func (b *device) Close() { b.gpu.Close() }

func (b *device) Census() backend.Census {
	census, held := b.census, b.gpu.Census()
	census.Objects, census.Bytes = held.Buffers+held.Textures, held.Bytes
	return census
}

func (b *device) Admit(effect *program.Effect) error {
	if limit := b.gpu.Info().MaxBinding / slotBytes; effect.Slots > limit {
		return fmt.Errorf("%w: the effect needs %d slots, and this GPU's limit is %d", backend.ErrTooLarge, effect.Slots, limit)
	}
	return b.gpu.Err()
}
