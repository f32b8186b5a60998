// Package team shares numbered pieces of work among the cores, without allocating.
package team

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Task is work in independent pieces. worker is below Team.Size, and no two
// pieces run on one worker at once.
type Task interface{ Do(worker, piece int) }

// mostWorkers is where waking one more costs about what it saves.
const mostWorkers = 16

// Team is a set of helpers that start when first needed. The zero value is ready.
type Team struct {
	wake   []chan struct{}
	done   sync.WaitGroup
	task   Task
	pieces int64
	next   atomic.Int64
}

// Size is one more than the highest worker number.
const Size = mostWorkers

// Run does every piece of a task, and returns when all are done.
func (t *Team) Run(task Task, pieces int) {
	helpers := 0
	if pieces > 1 {
		helpers = min(runtime.GOMAXPROCS(0), mostWorkers, pieces) - 1
	}
	t.task, t.pieces = task, int64(pieces)
	t.next.Store(0)
	t.done.Add(helpers)
	for i := range helpers {
		if i == len(t.wake) {
			t.wake = append(t.wake, make(chan struct{}, 1))
			go t.help(i+1, t.wake[i])
		}
		t.wake[i] <- struct{}{}
	}
	t.work(0)
	t.done.Wait()
	t.task = nil
}

func (t *Team) help(worker int, wake <-chan struct{}) {
	for range wake {
		t.work(worker)
		t.done.Done()
	}
}

func (t *Team) work(worker int) {
	for piece := t.next.Add(1) - 1; piece < t.pieces; piece = t.next.Add(1) - 1 {
		t.task.Do(worker, int(piece))
	}
}

// Close ends the helpers.
func (t *Team) Close() {
	for _, wake := range t.wake {
		close(wake)
	}
	t.wake = nil
}
