package emitters

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/kage"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/wgsl"
)

// A Backend is a way to step and draw particles. Every effect looks the same on each.
type Backend int

const (
	// BackendAuto runs particles on the CPU, and opens WebGPU on a hardware
	// adapter once the load calls for it. Without one it names Kage, though the
	// CPU then keeps every pool that it is faster for, which is nearly all.
	BackendAuto Backend = iota
	// BackendWebGPU steps and draws on the GPU, and hands Ebitengine finished pixels.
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

// openersFor returns the backends that a game's system chooses from.
func openersFor(lowPower bool) backend.Openers {
	return backend.Openers{CPU: cpu.Open, Kage: kage.Open, GameRuns: gameRuns, WebGPU: func(config backend.Config) (backend.Backend, error) {
		return wgsl.Open(config, webgpu.Request{LowPower: lowPower, NeedHardware: config.NeedHardware, Canvas: true}.Open)
	}}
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

// Backend returns the backend that was forced, or the one that the automatic
// choice has beside the CPU. The reason says in words where particles run, and
// [System.Stats] counts the pools on each.
//
// Under the automatic choice, the first call opens WebGPU, whatever the load. It
// waits for up to 30 s, after which the answer is the CPU until WebGPU opens.
// Stats reports the backend without opening anything.
func (s *System) Backend() (chosen Backend, reason string) {
	s.engine.Backends.Choose()
	return Backend(s.engine.Backends.Kind), s.engine.Backends.Reason
}

// Budget is roughly how many small particles this machine keeps at 60 frames a
// second, for a game to scale its effects by. On a hardware adapter it comes from
// timing the device, and is from 7,500 to 4,000,000. Otherwise it is 30,000. It
// opens WebGPU and waits as [System.Backend] does.
func (s *System) Budget() int {
	s.engine.Backends.Choose()
	return s.engine.Backends.Budget()
}
