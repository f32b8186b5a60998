package emitters

import (
	"time"

	"github.com/hibana-go/hibana/particles"
)

// Stats is a system's figures.
type Stats struct {
	// Counts covers every emitter that the system has had.
	particles.Counts
	// Backend is what [System.Backend] would return, or the CPU until something has
	// called for WebGPU. CPUPools says how many pools really run on the CPU.
	Backend Backend
	// Pools is how many pools are moving.
	Pools int
	// CPUPools is how many of those the CPU serves.
	CPUPools int
	// Gases is how many gases are moving, and CPUGases how many of those the CPU serves.
	Gases, CPUGases int
	// LostHits counts the hits past [Options.MaxHits].
	LostHits int64
	// GPUTime is what a recent step took on the GPU. It is zero unless the
	// backend is WebGPU and the device has timestamps.
	GPUTime time.Duration

	// DrawCalls is the batches that Hibana has given Ebitengine since the latest update,
	// so read it, and the next two, after drawing. The game's own sprites are not counted.
	DrawCalls int
	// GPUWaits is how often drawing has waited for the GPU since the latest update.
	GPUWaits int
	// ReadbackPixels is how many pixels drawing has brought from WebGPU to
	// Ebitengine since the latest update.
	ReadbackPixels int
}

// Stats returns the system's figures. The live count is made on the GPU, and
// waited for; in a browser, WebGPU gives that of an earlier call instead.
func (s *System) Stats() Stats {
	if s.closed {
		return Stats{}
	}
	drawn := s.screen.Stats
	stats := Stats{LostHits: s.engine.Hits.Lost, DrawCalls: drawn.DrawCalls, GPUWaits: drawn.Waits, ReadbackPixels: drawn.ReadbackPixels}
	stats.Counts, stats.Pools, stats.CPUPools = s.engine.Counts()
	stats.Gases, stats.CPUGases = s.engine.GasCounts()
	stats.Backend, stats.GPUTime = Backend(s.engine.Backends.Kind), s.engine.Backends.Stats().GPUTime
	return stats
}
