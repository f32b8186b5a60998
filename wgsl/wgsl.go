// Package wgsl is the WebGPU backend.
package wgsl

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/gpu"
)

func init() {
	backend.Openers[backend.WebGPU] = func(backend.Config) (backend.Backend, error) { return nil, gpu.ErrUnavailable }
}
