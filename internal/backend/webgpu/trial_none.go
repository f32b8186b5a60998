//go:build !js || hibana_nowebgpu

package webgpu

// TryCanvas has work to do only in a browser.
func TryCanvas(bool) {}
