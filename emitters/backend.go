package emitters

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hibana-go/hibana/internal/probe"
	"github.com/hibana-go/hibana/internal/sim"
	_ "github.com/hibana-go/hibana/kage" // registers the backend
	"github.com/hibana-go/hibana/particles"
	_ "github.com/hibana-go/hibana/wgsl" // registers the backend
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
	s.engine.Settle(true)
	return Backend(s.engine.Kind), s.engine.Reason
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

// Stats is a system's figures.
type Stats struct {
	// Counts covers every emitter that the system has had.
	particles.Counts
	// Backend is the one in use, or the CPU while the choice is being made.
	Backend Backend
	// Pools is how many pools are moving.
	Pools int
	// CPUPools is how many of those the CPU serves.
	CPUPools int
	// LostHits counts the hits past [Options.MaxHits].
	LostHits int64
	// GPUTime is what a recent step took on the GPU. It is zero unless the
	// backend is WebGPU and the device has timestamps.
	GPUTime time.Duration
}

// Stats returns the system's figures. The live count is made on the GPU, and
// waited for; in a browser, WebGPU gives that of an earlier call instead.
func (s *System) Stats() Stats {
	if s.closed {
		return Stats{}
	}
	stats := Stats{LostHits: s.engine.Lost}
	stats.Counts, stats.Pools, stats.CPUPools = s.engine.Counts()
	stats.Backend, stats.GPUTime = Backend(s.engine.Kind), s.engine.Census().GPUTime
	return stats
}

func init() {
	probe.Inspect = func(system io.Closer) probe.System {
		s := system.(*System)
		return probe.System{Engine: s.engine, Nodes: s.nodes, Images: s.screen.Images(), Recomputations: s.recomputations, Drawn: s.drawn}
	}
	probe.Instance = func(emitter probe.Named) *sim.Instance {
		if n := emitter.(Emitter).live(); n != nil {
			return n.instance
		}
		return nil
	}
}
