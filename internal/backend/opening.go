package backend

import (
	"cmp"
	"fmt"
	"time"
)

// How long calls wait for WebGPU, counted from when it starts to open. A driver
// can hang there, inside a call that nothing interrupts. The automatic choice
// has the CPU to go on with, and a forced one has nothing.
const (
	automaticPatience = 30 * time.Second
	forcedPatience    = 10 * time.Minute
)

// opening is WebGPU being opened, on a goroutine of its own.
type opening struct {
	patience time.Duration
	started  time.Time
	overdue  bool // a wait has run out of patience

	done chan struct{} // closed once gpu and err are set
	gpu  Backend
	err  error
}

func startOpening(openers Openers, config Config, patience time.Duration) *opening {
	o := &opening{patience: cmp.Or(openers.Patience, patience), started: time.Now(), done: make(chan struct{})}
	go func() {
		o.gpu, o.err = openers.WebGPU(config)
		close(o.done)
	}()
	return o
}

func (o *opening) finished() bool {
	select {
	case <-o.done:
		return true
	default:
		return false
	}
}

// wait says whether the opening finished in time.
func (o *opening) wait() bool {
	select {
	case <-o.done:
	case <-time.After(o.patience - time.Since(o.started)):
	}
	o.overdue = !o.finished()
	return !o.overdue
}

// cancel closes the backend, whenever it opens.
func (o *opening) cancel() {
	go func() {
		if <-o.done; o.err == nil {
			o.gpu.Close()
		}
	}()
}

// openForced opens WebGPU for a game that asked for it by name.
func openForced(openers Openers, config Config) (Backend, error) {
	o := startOpening(openers, config, forcedPatience)
	if !o.wait() {
		o.cancel()
		return nil, fmt.Errorf("WebGPU did not open in %v", o.patience)
	}
	return o.gpu, o.err
}
