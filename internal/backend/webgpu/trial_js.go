//go:build !hibana_nowebgpu

package webgpu

import (
	"errors"
	"fmt"
	"sync"
	"syscall/js"
)

// trial is what tryCanvas has found.
var trial = struct {
	sync.Mutex
	fault error
}{fault: errUntried}

var errUntried = errors.New("no canvas has been tried")

// trialKey is in the tab's sessionStorage from the start of a trial until it passes.
const trialKey = "hibana.webgpuCanvasFailed"

// tryCanvas finds out, once, whether WebGPU canvases work, blocking its goroutine
// meanwhile. It comes before the game's device is opened: in some browsers that
// compute well, using a canvas loses every device and WebGL context of the page,
// and nothing foretells it. Ebitengine then reloads the page, where the trial
// must not be repeated.
func tryCanvas(r Request) {
	trial.Lock()
	defer trial.Unlock()
	if !errors.Is(trial.fault, errUntried) {
		return
	}
	p, err := openPresenter(r)
	if err != nil {
		return // Open will say why
	}
	defer p.Close()
	trial.fault = try(func() error {
		// Where storage is refused this throws, since a failure could not be remembered.
		storage := js.Global().Get("Reflect").Call("get", js.Global(), "sessionStorage")
		if !storage.Truthy() {
			return errors.New("there is no sessionStorage")
		}
		if storage.Call("getItem", trialKey).Truthy() {
			return errors.New("it failed before this page was reloaded")
		}
		storage.Call("setItem", trialKey, "true")
		if err := p.presentOnePixel(); err != nil {
			return err
		}
		storage.Call("removeItem", trialKey)
		return nil
	})
	if trial.fault != nil {
		trial.fault = fmt.Errorf("trying a canvas: %w", trial.fault)
	}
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

func (*presenter) CanvasFault() error { return trial.fault }
