package wgsl

import (
	"errors"
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// findings is what the trials found as the device opened.
type findings struct {
	budget int
	faults []error
}

func (f *findings) Budget() int     { return f.budget }
func (f *findings) Faults() []error { return f.faults }

// runTrials checks the device's answers, and then times it. A driver can compile
// a shader wrongly and report nothing. Nothing can stand in for the step or the
// render pass, so their faults are errors. A compute rasteriser is just left off.
func (b *device) runTrials() error {
	if err := b.checkStep(); err != nil {
		return err
	}
	if err := b.checkRasterisers(); err != nil {
		return err
	}
	// Timing a software adapter would take seconds, and it is no faster than the CPU.
	if b.budget = backend.CPUBudget; !b.gpu.Info().Hardware {
		return nil
	}
	return b.timeRasterisers()
}

// wrong is the error for a part of the backend that gave a wrong answer.
func (b *device) wrong(part, format string, args ...any) error {
	return fmt.Errorf("%w: %s, on %s: %s", backend.ErrWrongResult, part, b.Name(), fmt.Sprintf(format, args...))
}

// passed says whether a check of an optional part did. A wrong answer is kept
// as a fault, and any other error is returned.
func (b *device) passed(err error) (bool, error) {
	if errors.Is(err, backend.ErrWrongResult) {
		b.faults = append(b.faults, fmt.Errorf("%w; the render pass draws in its place", err))
		return false, nil
	}
	return err == nil, err
}

// trial is an effect of the backend's own, with storage on the device.
type trial struct {
	*effect.Compiled
	region backend.Region
}

func (b *device) startTrial(layers ...particles.Layer) (trial, error) {
	compiled, err := effect.Compile(&particles.Effect{Layers: layers}, effect.Atlases{})
	if err != nil {
		return trial{}, err
	}
	b.usePrograms(&effect.Table{})
	b.programTable.Add(compiled)
	region, err := b.Alloc(compiled.Slots)
	return trial{compiled, region}, err
}

func (b *device) endTrial(t trial) {
	for _, l := range t.Layers {
		b.Forget(l.Atlas)
	}
	b.Free(t.region)
}

// window is the whole of a layer's pool.
func (t trial) window(l *effect.Layer) kernel.Window {
	return kernel.Window{Program: l.Address, Base: int32(t.region.Base + l.Base), Capacity: int32(l.Capacity), Count: int32(l.Capacity)}
}

// item draws a layer's pool with no camera and no tint.
func (t trial) item(l *effect.Layer) backend.Item {
	view := kernel.View{Window: t.window(l), Axes: kernel.Vec4{X: 1, W: 1}, Tint: kernel.Vec4{X: 1, Y: 1, Z: 1, W: 1}}
	return backend.Item{View: view, Page: t.region.Page, Layer: l, Wide: true, Largest: float32(l.Size.Max * math.Sqrt2)}
}

// withoutLargeWorkgroups is a device on which the kernels that hold much
// workgroup memory are never compiled, and so have no pipeline. The backend then
// sorts in more passes, and does without the tile rasteriser.
type withoutLargeWorkgroups struct{ webgpu.Device }

func (d withoutLargeWorkgroups) NewPipeline(shader webgpu.Shader) (webgpu.Pipeline, error) {
	switch shader.Compute {
	case "sortBlocks", "sumPlainTiles", "sumFullTiles":
		return 0, nil
	}
	return d.Device.NewPipeline(shader)
}
