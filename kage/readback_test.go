package kage_test

import (
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// Each frame uploads the world's table, which is 16 KB, and reads back once.
func TestOneUpdateAndOneDrawAFrameLeakNothing(t *testing.T) {
	fx, target := newSystem(t, emitters.BackendKage), ebiten.NewImage(16, 16)
	defer target.Deallocate()
	play(t, fx, 8, 8, particles.Layer{Rate: 60, Attraction: 1})
	heapAfter := func(frames int) int64 {
		for i := range frames {
			must(t, fx.SetAttractors(particles.Attractor{Position: particles.Vec2{X: float64(i)}, Strength: 1}))
			run(t, fx, 1)
			fx.Draw(target, nil)
			testutil.NextFrame()
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only lets cleanups run
		runtime.ReadMemStats(&memory)
		return int64(memory.HeapAlloc)
	}
	const frames = 100
	before := heapAfter(20)
	if grown := heapAfter(frames) - before; grown > 4000*frames {
		t.Errorf("the heap grew by %d bytes a frame", grown/frames)
	}
}
