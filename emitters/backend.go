package emitters

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/kage"
	"github.com/hibana-go/hibana/wgsl"

	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/particles"
)

// A Backend is a way to step and draw particles. Every effect looks the same on each.
type Backend int

const (
	// BackendAuto is WebGPU on a hardware adapter and otherwise Kage, with the
	// CPU serving the pools that it is faster for.
	BackendAuto Backend = iota
	// BackendWebGPU steps and draws on the GPU, and hands Ebitengine one layer.
	BackendWebGPU
	// BackendKage steps in an Ebitengine shader, and draws batched quads.
	BackendKage
	// BackendCPU steps in Go, and draws batched quads.
	BackendCPU
)

var backendNames = []string{"auto", "webgpu", "kage", "cpu"}

// String returns auto, webgpu, kage or cpu.
func (b Backend) String() string {
	if b < 0 || int(b) >= len(backendNames) {
		return fmt.Sprintf("unknown(%d)", int(b))
	}
	return backendNames[b]
}

// MarshalText implements [encoding.TextMarshaler].
func (b Backend) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case, so
// that a backend can be a flag.
func (b *Backend) UnmarshalText(text []byte) error {
	index := slices.Index(backendNames, strings.ToLower(strings.TrimSpace(string(text))))
	if index < 0 {
		return &particles.FieldError{Field: "backend", Reason: fmt.Sprintf("%q is not one of %s", text, strings.Join(backendNames, ", "))}
	}
	*b = Backend(index)
	return nil
}

// openers are the backends that a game's systems choose from.
var openers = backend.Openers{
	CPU:    cpu.Open,
	Kage:   kage.Open,
	WebGPU: func(config backend.Config) (backend.Backend, error) { return wgsl.Open(config, webgpu.Open) },
}

func forcedBackend(asked Backend) (forced Backend, err error) {
	const variable = "HIBANA_BACKEND"
	if name := os.Getenv(variable); strings.TrimSpace(name) != "" {
		if err := forced.UnmarshalText([]byte(name)); err != nil {
			return forced, fmt.Errorf("%s: %w", variable, err)
		}
		return forced, nil
	}
	err = forced.UnmarshalText([]byte(asked.String()))
	return forced, err
}

// Backend returns the backend in use, and the reason in words. It waits for
// the automatic choice, if that is still being made.
func (s *System) Backend() (chosen Backend, reason string) {
	s.engine.Backends.Settle(true)
	return Backend(s.engine.Backends.Kind), s.engine.Backends.Reason
}

// Budget is roughly how many small particles the backend in use keeps at 60
// frames a second on a modest machine, for a game to scale its effects by. It
// waits as Backend does.
func (s *System) Budget() int {
	if chosen, _ := s.Backend(); chosen == BackendWebGPU {
		return 1_000_000
	}
	return 30_000
}
