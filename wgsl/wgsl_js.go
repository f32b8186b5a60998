//go:build !hibana_nowebgpu

package wgsl

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/gpu"
)

// This replaces the opener of wgsl.go, whose name sorts first.
func init() {
	backend.Openers[backend.WebGPU] = func(config backend.Config) (backend.Backend, error) {
		gpu.TryCanvas(config.NeedHardware)
		return open(config)
	}
}
