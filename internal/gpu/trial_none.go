//go:build !js || hibana_nowebgpu

package gpu

// TryCanvas has work to do only in a browser.
func TryCanvas(bool) {}
