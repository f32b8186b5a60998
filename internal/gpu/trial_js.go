//go:build !hibana_nowebgpu

package gpu

import (
	"fmt"
	"sync"
)

// trial finds out, once, whether WebGPU canvases work. It spends a device of its
// own, because in some browsers that compute well, using a canvas loses the device.
type trial struct {
	mu    sync.Mutex
	done  bool
	fault error
}

var canvasTrial trial

// run returns an error only if there is no device to try.
func (t *trial) run() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.done {
		return nil
	}
	p, err := openPresenter()
	if err != nil {
		return err
	}
	defer p.Close()
	if err := p.presentOnePixel(); err != nil {
		t.fault = fmt.Errorf("using a canvas: %w", err)
	}
	t.done = true
	return nil
}

// presentOnePixel then waits for the device, to hear whether it survived.
func (p *presenter) presentOnePixel() error {
	const size = 4
	pixel, err := p.NewBuffer("pixel", size, Storage)
	if err != nil {
		return err
	}
	echo, err := p.NewBuffer("echo", size, Readback)
	if err != nil {
		return err
	}
	p.Present(pixel, 1, 1)
	p.Copy(echo, 0, pixel, 0, size)
	if err := p.Submit(); err != nil {
		return err
	}
	p.Map(echo, size)
	_, err = p.Mapped(echo, true)
	return err
}

func (*presenter) CanvasFault() error { return canvasTrial.fault }
