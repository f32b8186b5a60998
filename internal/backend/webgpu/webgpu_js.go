package webgpu

import "syscall/js"

// Presenter is what a Device can also do in a browser.
type Presenter interface {
	// CanvasFault says why Present is not safe in this browser, or is nil once
	// a Request with Canvas has found that it is.
	CanvasFault() error
	// Present records a pass that copies width×height tightly packed,
	// premultiplied RGBA8 words from a Storage buffer to the top left of an
	// OffscreenCanvas, and clears the rest. It returns the canvas, which grows
	// as needed and never shrinks, or undefined once the device has an error.
	//
	// Call it outside a pass, at most once a submission. Submit and read the
	// canvas before the goroutine blocks: the browser takes the canvas's texture
	// back when it regains control.
	Present(pixels Buffer, width, height int) js.Value
}
