// Package parallel shares numbered pieces of work among the cores, without allocating.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// Task is work in independent pieces. worker is below MaxWorkers, and no two pieces
// run on one worker at once.
type Task interface{ Do(worker, piece int) }

// MaxWorkers is the most workers, the caller included. Past it, waking one more costs
// about what it saves.
const MaxWorkers = 16

// Workers is a set of helpers that start when first needed. The zero value is ready.
type Workers struct {
	wake     []chan struct{}
	progress chan struct{}
	task     Task
	done     []atomic.Bool
	// ticket is the number of pieces, above the next one to take. They are one
	// word so that a helper that wakes late cannot mix up two tasks, and the
	// caller never waits for a helper that has taken nothing.
	ticket atomic.Uint64
}

// Run does every piece of a task, and returns when all are done.
func (t *Workers) Run(task Task, pieces int) {
	t.Start(task, pieces, MaxWorkers)
	for piece := range pieces {
		t.Await(piece)
	}
}

// Start sets up to some workers on a task. Every piece must then be awaited.
func (t *Workers) Start(task Task, pieces, workers int) {
	if cap(t.done) < pieces {
		t.done = make([]atomic.Bool, 2*pieces)
	}
	t.task, t.done = task, t.done[:pieces]
	for i := range t.done {
		t.done[i].Store(false)
	}
	if t.progress == nil {
		t.progress = make(chan struct{}, 1)
	}
	t.ticket.Store(uint64(pieces) << 32)
	for i := 0; i+1 < pieces && i+1 < min(runtime.GOMAXPROCS(0), workers, MaxWorkers); i++ {
		if i == len(t.wake) {
			t.wake = append(t.wake, make(chan struct{}, 1))
			go t.help(i+1, t.wake[i], t.progress)
		}
		signal(t.wake[i])
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// patience is how often Await looks before it sleeps. A piece usually ends
// sooner than a sleeping thread wakes.
const patience = 1 << 16

// Await returns when a piece is done, and works meanwhile.
func (t *Workers) Await(piece int) {
	for !t.done[piece].Load() && t.take(0) {
	}
	for looks := 0; !t.done[piece].Load(); looks++ {
		if looks > patience {
			<-t.progress
		}
	}
}

func (t *Workers) help(worker int, wake <-chan struct{}, progress chan<- struct{}) {
	for range wake {
		for t.take(worker) {
			signal(progress)
		}
	}
}

// take does the next piece, if there is one.
func (t *Workers) take(worker int) bool {
	ticket := t.ticket.Add(1) - 1
	piece := uint32(ticket)
	if piece >= uint32(ticket>>32) {
		return false
	}
	t.task.Do(worker, int(piece))
	t.done[piece].Store(true)
	return true
}

// Close ends the helpers.
func (t *Workers) Close() {
	for _, wake := range t.wake {
		close(wake)
	}
	t.wake, t.task = nil, nil
}
