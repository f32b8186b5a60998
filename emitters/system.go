// Package emitters plays particle effects in an Ebitengine game. Make a
// [System], play effects on it, and call its Update and Draw from the game's.
//
// Units are pixels, seconds and radians; y points down. A system, and every
// handle that it gives out, belongs to one goroutine at a time. Ebitengine's
// Update and Draw count as one. Separate systems are independent.
package emitters

import (
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/particles"
)

// A System holds a tree of emitters, and steps and draws their particles. Make
// one with [NewSystem].
type System struct {
	engine *sim.Engine
	root   *node
	seed   uint64
	serial uint64 // counts the nodes made, and changes of order
	// generations is apart from serial, which loading a snapshot winds back.
	generations uint64

	owners   []*node // each playing instance's, by its ID
	active   []*node // emitters that need stepping, in order of serial
	unsorted bool
	finished []Emitter
	spare    []*node
	nodes    int
	hits     []Hit

	onNotice   func(error)
	notices    []error
	lastNotice string

	watches []*watch

	depth depthMap
	systemArt
	drawing
	recomputations   int
	closed, updating bool
	// The game has changed what there is to draw: since the latest update, and
	// between that and the one before.
	stir, stirred bool
}

// Close frees everything, and makes every handle stale. Closing twice is harmless.
func (s *System) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	s.watches = nil
	s.closeDrawing()
	s.root.destroy()
	s.engine.Close()
	s.owners, s.active, s.spare, s.hits = nil, nil, nil, nil
	s.deliverNotices()
	return nil
}

// Root is the container that holds everything. It cannot be removed. Its time
// scale is also that of the wind and the turbulence.
func (s *System) Root() Container { return Container{s.root.handle(s)} }

// Play starts an effect at a position in the root, as [Container.Play] does.
func (s *System) Play(effect *particles.Effect, x, y float64) (Emitter, error) {
	return s.Root().Play(effect, x, y)
}

// usable refuses what cannot be done in the middle of a drawing.
func (s *System) usable() error {
	switch {
	case s.closed:
		return ErrClosed
	case s.canvas != nil:
		return ErrBusy
	}
	return nil
}
