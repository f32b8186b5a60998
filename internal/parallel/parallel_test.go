package parallel

import (
	"runtime"
	"sync/atomic"
	"testing"
)

type counting struct {
	runs     []int
	busy     [MaxWorkers]atomic.Bool
	overlaps atomic.Int32
}

func (c *counting) Do(worker, piece int) {
	if c.busy[worker].Swap(true) {
		c.overlaps.Add(1)
	}
	c.runs[piece]++
	if piece%7 == 0 {
		runtime.Gosched()
	}
	c.busy[worker].Store(false)
}

func TestEveryPieceRunsOnceHoweverLateHelpersWake(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	var workers Workers
	defer workers.Close()
	for round := range 500 {
		task := &counting{runs: make([]int, round%40)}
		workers.Run(task, len(task.runs))
		for piece, runs := range task.runs {
			if runs != 1 || task.overlaps.Load() > 0 {
				t.Fatalf("round %d: piece %d ran %d times, with %d overlaps on a worker", round, piece, runs, task.overlaps.Load())
			}
		}
	}
}
