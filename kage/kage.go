// Package kage is the Kage backend.
package kage

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/gpu"
)

func init() {
	backend.Openers[backend.Kage] = func(backend.Config) (backend.Backend, error) { return nil, gpu.ErrUnavailable }
}
