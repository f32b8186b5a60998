// Package parallel shares numbered pieces of work among the cores, without allocating.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Task is work in independent pieces. worker is below MaxWorkers, and no two pieces
// run on one worker at once.
type Task interface{ Do(worker, piece int) }

// MaxWorkers is the most workers, the caller included. Past it, waking one more costs
// about what it saves.
const MaxWorkers = 16

// Workers is a pool of goroutines that start when first needed. The zero value is ready.
type Workers struct {
	wake     []chan struct{}
	progress chan struct{}
	task     Task
	// yields says that there is one core, which the caller then offers to others between
	// pieces. Ebitengine's render thread needs it now and then to keep the GPU busy with
	// the last frame. A browser has no such thread.
	yields bool
	done   []atomic.Bool
	// ticket has the number of pieces in its high half, and the next one to take in
	// its low half. They are one word so that a worker that wakes late cannot mix up
	// two tasks, and the caller never waits for a worker that has taken nothing.
	ticket atomic.Uint64
}

// Run does every piece of a task, and returns when all are done.
func (w *Workers) Run(task Task, pieces int) {
	w.Start(task, pieces, MaxWorkers)
	for piece := range pieces {
		w.Await(piece)
	}
}

// Start begins a task on at most that many workers. Every piece must then be awaited.
func (w *Workers) Start(task Task, pieces, workers int) {
	if cap(w.done) < pieces {
		w.done = make([]atomic.Bool, 2*pieces)
	}
	w.task, w.done = task, w.done[:pieces]
	for i := range w.done {
		w.done[i].Store(false)
	}
	if w.progress == nil {
		w.progress = make(chan struct{}, 1)
	}
	cores := runtime.GOMAXPROCS(0)
	w.yields = cores == 1 && runtime.GOOS != "js"
	w.ticket.Store(uint64(pieces) << 32)
	for i := 0; i+1 < pieces && i+1 < min(cores, workers, MaxWorkers); i++ {
		if i == len(w.wake) {
			w.wake = append(w.wake, make(chan struct{}, 1))
			go w.work(i+1, w.wake[i], w.progress)
		}
		signal(w.wake[i])
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// spinLimit is how often Await polls before it sleeps. A piece usually ends
// sooner than a sleeping thread wakes.
const spinLimit = 1 << 16

// Await returns when a piece is done, and works meanwhile.
func (w *Workers) Await(piece int) {
	for !w.done[piece].Load() && w.take(0) {
		if w.yields {
			runtime.Gosched()
		}
	}
	for polls := 0; !w.done[piece].Load(); polls++ {
		if polls > spinLimit {
			<-w.progress
		}
	}
}

// A few workers poll for a moment before they sleep, where there are cores to spare.
// Tasks come in quick succession, as a step and then a drawing do, and waking a
// thread takes longer than a small one.
const (
	linger       = 100 * time.Microsecond
	maxLingerers = 3
)

func (w *Workers) work(worker int, wake <-chan struct{}, progress chan<- struct{}) {
	lingerers := min(runtime.GOMAXPROCS(0)-3, maxLingerers)
	for range wake {
		for w.take(worker) {
			signal(progress)
		}
		for start := time.Now(); worker <= lingerers && len(wake) == 0 && time.Since(start) < linger; {
		}
	}
}

// take does the next piece, if there is one.
func (w *Workers) take(worker int) bool {
	ticket := w.ticket.Add(1) - 1
	piece := uint32(ticket)
	if piece >= uint32(ticket>>32) {
		return false
	}
	w.task.Do(worker, int(piece))
	w.done[piece].Store(true)
	return true
}

// Close ends the goroutines.
func (w *Workers) Close() {
	for _, wake := range w.wake {
		close(wake)
	}
	w.wake, w.task = nil, nil
}
