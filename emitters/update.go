package emitters

import (
	"cmp"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// Update advances one of Ebitengine's ticks: 1/TPS seconds, or 1/60 s under
// SyncWithFPS. It fails only with [ErrClosed] or [ErrBusy].
func (s *System) Update() error {
	if tps := ebiten.TPS(); tps > 0 {
		return s.Advance(1 / float64(tps))
	}
	return s.Advance(1.0 / 60)
}

// Advance is Update for a game with a clock of its own. Seconds past
// [particles.MaxStep] are dropped.
func (s *System) Advance(seconds float64) error {
	if err := cmp.Or(s.usable(), world.Number("seconds", seconds, 0)); err != nil {
		return err
	}
	if s.updating {
		return ErrBusy
	}
	s.updating = true
	defer func() { s.updating = false }()
	s.engine.Backends.Settle(false)
	s.reloadChanged()
	if s.deliverNotices(); s.closed {
		return nil
	}
	s.takeHits()
	s.step(min(seconds, particles.MaxStep))
	s.announce()
	return nil
}

// The most that the tree scales an emitter, and its time.
const (
	largestScale = 1e6
	fastestTime  = 64
)

// own makes a node the owner of an instance.
func (s *System) own(n *node, in *sim.Instance) {
	for len(s.owners) <= in.ID {
		s.owners = append(s.owners, nil)
	}
	n.instance, s.owners[in.ID] = in, n
	n.noteMoved()
}

// ownerOf is the node of a playing instance, or nil for nil.
func (s *System) ownerOf(in *sim.Instance) *node {
	if in == nil {
		return nil
	}
	return s.owners[in.ID]
}

// wakeChanged wakes the emitters whose pools the game has emitted into, or whose
// particles a failed backend has lost.
func (s *System) wakeChanged() {
	for in := s.engine.NextWoken(); in != nil; in = s.engine.NextWoken() {
		s.ownerOf(in).wake()
	}
}

func (s *System) step(dt float64) {
	s.root.tree.prune()
	s.wakeChanged()
	s.followIdle(dt)
	if s.unsorted {
		slices.SortFunc(s.active, func(a, b *node) int { return cmp.Compare(a.serial, b.serial) })
		s.unsorted = false
	}
	for _, n := range s.active {
		if n.instance == nil {
			continue
		}
		to, pace := n.placement()
		if !to.Within(largestScale, 2*particles.MaxMagnitude) {
			s.notify(&particles.FieldError{Field: "transform", Reason: "an emitter's containers put it too far away or make it too large, so it stays where it was"})
			to = n.instance.Transform
		}
		if n.instance.LastStep > 0 {
			n.markDirty() // even if it now stands still, since its bounds allow for a lag
		}
		if n.stepped = pace*dt > 0; n.stepped || n.outside {
			s.engine.Queue(n.instance, to, dt*min(pace, fastestTime))
		} else {
			n.stepped = s.engine.QueueFrozen(n.instance, to)
		}
	}
	s.engine.TickSeconds = dt
	s.engine.Tick(dt * min(s.root.pace(), fastestTime))
	s.wakeChanged()
	s.drawingTick()
	s.stir, s.stirred = false, s.stir

	s.active = slices.DeleteFunc(s.active, func(n *node) bool {
		if n.instance == nil {
			n.active = false
			return true
		}
		busy, finished := n.instance.Status()
		if n.stepped {
			n.particlesChanged()
			if finished && !n.announced {
				s.finished = append(s.finished, Emitter{n.handle(s)})
			}
			n.announced = finished
		}
		if n.active = busy || finished != n.announced; !n.active {
			n.instance.Rest()
			n.noteMoved()
		}
		return !n.active
	})
}

// followIdle tells idle emitters where they have been carried, if their next
// births depend on it. Each is told in the tick of a move, and in the next so
// that it sees itself stop. One that stays still costs nothing.
func (s *System) followIdle(dt float64) {
	t := s.root.tree
	t.moved = slices.DeleteFunc(t.moved, func(n *node) bool {
		if n.moved = false; n.instance != nil && !n.active && n.instance.WatchesMotion() {
			n.moved = !n.placed
			n.place() // so that forgetPlacement finds it when an ancestor moves
			if n.toWorld.Within(largestScale, 2*particles.MaxMagnitude) {
				n.instance.Follow(n.toWorld, dt*min(n.worldPace, fastestTime))
			}
		}
		return !n.moved
	})
}

// announce tells the emitters that have just finished, and removes the one-shots.
func (s *System) announce() {
	for i, e := range s.finished {
		s.finished[i] = Emitter{} // a handler that saves must see it as told
		if n := e.live(); n != nil && n.onFinished != nil {
			n.onFinished(e)
		}
		if n := e.live(); n != nil && n.oneShot && e.Finished() {
			e.Remove()
		}
	}
	s.finished = s.finished[:0]
}

// Moving says whether the particles may look different from how they did a
// tick ago, or will after the next update. While it is false, a game whose
// camera and nodes are still need not redraw.
func (s *System) Moving() bool {
	return !s.closed && (s.engine.Stepped || s.engine.AnyWoken() || s.stir || s.stirred || s.drawingBehind())
}
