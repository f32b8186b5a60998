//go:build hibana_nowebgpu || !((js && wasm) || (cgo && ((linux && amd64 && !android) || (darwin && !ios && (amd64 || arm64)) || (windows && amd64))))

package webgpu

import (
	"fmt"
	"runtime"
	"slices"
)

type raw struct{}

// Open always fails in this build, with an ErrUnavailable that says why.
func (Request) Open() (Device, error) {
	platform := runtime.GOOS + "/" + runtime.GOARCH
	switch {
	case leftOutByTag:
		return nil, fmt.Errorf("%w: the program was built with the hibana_nowebgpu tag", ErrUnavailable)
	case slices.Contains([]string{"linux/amd64", "darwin/amd64", "darwin/arm64", "windows/amd64"}, platform):
		return nil, fmt.Errorf("%w: the program was built without cgo", ErrUnavailable)
	default:
		return nil, fmt.Errorf("%w: there is no WebGPU library for %s", ErrUnavailable, platform)
	}
}
