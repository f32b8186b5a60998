package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// A progress reports on work that takes long enough to wonder about. It does so
// from a goroutine of its own, since one frame can take many seconds. Other
// messages are written through it, so that the two do not mix.
type progress struct {
	mutex sync.Mutex
	to    io.Writer
	task  string
	done  float64 // a fraction of the task
}

// startProgress reports until stop is called.
func startProgress(to io.Writer, task string) (p *progress, stop func()) {
	const first, every = 1500 * time.Millisecond, 2 * time.Second
	p = &progress{to: to, task: task}
	stopped := make(chan struct{})
	go func() {
		for wait := first; ; wait = every {
			select {
			case <-stopped:
				return
			case <-time.After(wait):
				p.mutex.Lock()
				_, _ = fmt.Fprintf(to, "%s: %.0f%%\n", p.task, 100*p.done)
				p.mutex.Unlock()
			}
		}
	}()
	return p, func() { stopped <- struct{}{} }
}

// Write implements io.Writer.
func (p *progress) Write(text []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.to.Write(text)
}

// of starts a task, and returns what records how much of it is done.
func (p *progress) of(task string) func(done float64) {
	record := func(done float64) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.task, p.done = task, done
	}
	record(0)
	return record
}
