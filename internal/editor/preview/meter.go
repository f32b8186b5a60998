//go:build js

package main

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
)

// figures are the counts and the cost that the page shows.
type figures struct {
	Live        []int   `json:"live"` // by layer
	Overwritten int64   `json:"overwritten"`
	Millis      float64 `json:"millis"` // of the CPU, a frame, in the library
	DrawCalls   int     `json:"drawCalls"`
	FPS         float64 `json:"fps"`
	Backend     string  `json:"backend"`
	Notice      string  `json:"notice"`
}

// A meter averages the cost of frames. Counting can wait for the GPU, so figures
// are not made every frame.
type meter struct {
	since  time.Time
	work   time.Duration
	frames int
}

func (m *meter) frame(g *game) (f figures, due bool) {
	if m.frames++; time.Since(m.since) < 300*time.Millisecond {
		return f, false
	}
	stats := g.fx.Stats()
	if stats.CPUPools == stats.Pools {
		stats.Backend = emitters.BackendCPU
	}
	f = figures{
		Live: []int{}, Millis: 1000 * m.work.Seconds() / float64(m.frames), DrawCalls: stats.DrawCalls,
		FPS: ebiten.ActualFPS(), Backend: stats.Backend.String(), Notice: g.notice,
	}
	for i := 0; g.emitter.Pool(i) != nil; i++ {
		counts, _ := g.emitter.Pool(i).Counts() // a pool that has failed counts as empty, and there is a notice
		f.Live, f.Overwritten = append(f.Live, counts.Live), f.Overwritten+counts.Overwritten
	}
	*m = meter{since: time.Now()}
	return f, true
}
