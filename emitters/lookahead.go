package emitters

import (
	"image"

	"github.com/hibana-go/hibana/internal/backend"
)

// lookahead serves a game that draws its emitters one at a time. The first of them
// to need the GPU asks for the others too, as seen by the same camera, so that one
// wait serves the whole frame.
type lookahead struct {
	// ticks counts updates. frames counts those too, and each time that an emitter is
	// drawn again between two.
	ticks, frames int
	lookedAhead   bool       // in this frame
	history       []lastDraw // by instance ID
	others        drawList
	toVisit       []*node
}

// lastDraw is when an emitter was last drawn. Zero is never.
type lastDraw struct {
	emitter      Node // since a later one may be given the same instance ID
	aloneInFrame int
	aloneOn      image.Rectangle
	// togetherUntil is the last tick in which it is expected to be drawn as part of a container.
	togetherUntil int
}

func (l *lookahead) newTick() {
	l.ticks++
	l.newFrame()
}

func (l *lookahead) newFrame() { l.frames, l.lookedAhead = l.frames+1, false }

func (s *System) lastDrawOf(n *node) *lastDraw {
	for len(s.history) <= n.instance.ID {
		s.history = append(s.history, lastDraw{})
	}
	last := &s.history[n.instance.ID]
	if emitter := n.handle(s); last.emitter != emitter {
		*last = lastDraw{emitter: emitter}
	}
	return last
}

// noteDrawing follows the frames of a game that draws an emitter alone, on a target
// with some bounds. Another camera in the same frame draws on other bounds.
func (s *System) noteDrawing(n *node, alone bool, bounds image.Rectangle) {
	if !alone {
		return
	}
	last := s.lastDrawOf(n)
	if last.aloneInFrame == s.frames && (last.aloneOn == bounds || !backend.CanWait) {
		s.newFrame()
	}
	*last = lastDraw{emitter: last.emitter, aloneInFrame: s.frames, aloneOn: bounds}
}

// lookAhead adds to the plan of one emitter what the others in the tree will need.
func (s *System) lookAhead(drawn *node, gpu backend.Backend) {
	s.lookedAhead = true
	first := true
	// A Drawable's Bounds may change the tree, but is never called from here.
	for s.toVisit = append(s.toVisit[:0], s.root); len(s.toVisit) > 0; {
		last := len(s.toVisit) - 1
		n := s.toVisit[last]
		s.toVisit = append(s.toVisit[:last], n.shownInOrder()...)
		if n == drawn || n.instance == nil || n.instance.Backend() != gpu || s.lastDrawOf(n).togetherUntil > s.ticks {
			continue
		}
		if first {
			s.plan.ExpectAgain(gpu, s.list.entries)
			first = false
		}
		s.gather(n, &s.others, true)
		s.plan.Expect(gpu, s.others.entries)
		if !s.options.DisableGlow {
			s.expectGlow(n, gpu)
		}
	}
	s.expectDrawGlow(gpu)
}
