// Package emitters plays particle effects in an Ebitengine game. Make a
// [System], play effects on it, and call its Update and Draw from the game's.
//
// Units are pixels, seconds and radians; y points down. A system, and every
// handle that it gives out, belongs to one goroutine at a time. Ebitengine's
// Update and Draw count as one. Separate systems are independent.
package emitters

import (
	"cmp"
	"errors"
	"log"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/probe"
	"github.com/hibana-go/hibana/internal/sheet"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/world"
	"github.com/hibana-go/hibana/particles"
)

// Options are the options of [NewSystem].
type Options struct {
	// Backend forces a backend. The zero value chooses one. The environment
	// variable HIBANA_BACKEND, if set, overrides this.
	Backend Backend
	// Seed gives emitters their randomness. Zero is a seed like any other.
	Seed uint64
	// MaxHits is the most hits gathered in a tick, up to 65,536. Zero means 256.
	MaxHits int
	// OnNotice is told of failures that the game can go on from, such as
	// [ErrFellBack]. It is called from Update, before anything moves, and not
	// twice running with the same message. Nil logs them.
	OnNotice func(error)
}

// A System holds a tree of emitters, and steps and draws their particles. Make
// one with [NewSystem].
type System struct {
	engine *sim.Engine
	root   *node
	seed   uint64
	serial uint64 // counts the nodes made, and changes of order
	// generations is apart from serial, which loading a snapshot winds back.
	generations uint64

	active   []*node // emitters that need stepping, in order of serial
	unsorted bool
	finished []Emitter
	spare    []*node
	nodes    int
	hits     []Hit

	onNotice   func(error)
	notices    []error
	lastNotice string

	depth depthMap
	drawing
	recomputations   int
	closed, updating bool
	// The game has changed what there is to draw: since the latest update, and
	// between that and the one before.
	stir, stirred bool
}

// NewSystem returns an empty system. It may be called before or after the game
// starts running, and options may be nil.
//
// A forced backend is ready when NewSystem returns, and if it is missing the
// error is [ErrUnavailable]. The automatic choice is made in the background,
// and particles run on the CPU meanwhile.
func NewSystem(options *Options) (*System, error) {
	if options == nil {
		options = &Options{}
	}
	const mostHits = 1 << 16
	if options.MaxHits < 0 || options.MaxHits > mostHits {
		return nil, &particles.FieldError{Field: "maxHits", Reason: "must be from 0 to 65536"}
	}
	forced, err := forcedBackend(options.Backend)
	if err != nil {
		return nil, err
	}
	s := &System{seed: options.Seed, onNotice: options.OnNotice}
	s.engine, err = sim.New(sim.Config{
		Forced: backend.Kind(forced), MostHits: cmp.Or(options.MaxHits, 256), Notify: s.notify, Forget: s.screen.Forget, Rig: probe.Rig,
	})
	if err != nil {
		return nil, err
	}
	s.builder.Team, s.raster.Team = &s.engine.Team, &s.engine.Team
	s.layersFrom = s.engine.GPU()
	s.root = s.newNode(containerKind)
	return s, nil
}

// Close frees everything, and makes every handle stale. Closing twice is harmless.
func (s *System) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	s.root.destroy()
	s.engine.Close()
	s.screen.Close()
	s.active, s.spare, s.hits = nil, nil, nil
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

// Prepare waits for the choice of backend, and does now what the first playing
// of each effect would: compiling, uploading and allocating. Call it behind a
// loading screen, and before playing anything if a seed must replay exactly.
func (s *System) Prepare(effects ...*particles.Effect) error {
	if err := s.usable(); err != nil {
		return err
	}
	s.engine.Settle(true)
	for _, effect := range effects {
		layers, err := s.engine.Prepare(effect)
		if err != nil {
			return err
		}
		for _, l := range layers {
			if err := s.screen.Preload(l); err != nil && !errors.Is(err, sheet.ErrNoGame) {
				return err
			}
		}
	}
	return nil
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
	s.engine.Settle(false)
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

func (s *System) step(dt float64) {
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
		n.stepped = pace*dt > 0
		s.engine.Queue(n.instance, to, dt*min(pace, fastestTime))
	}
	s.engine.Tick(dt * min(s.root.pace(), fastestTime))
	if gpu := s.engine.GPU(); gpu != s.layersFrom {
		s.screen.DropLayers()
		s.layersFrom = gpu
	}
	s.screen.NewTick()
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
			n.instance.Continuous = false
		}
		return !n.active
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
	return !s.closed && (s.engine.Stepped || s.stir || s.stirred || s.screen.Behind())
}

func (s *System) notify(err error) {
	if text := err.Error(); text != s.lastNotice {
		s.lastNotice, s.notices = text, append(s.notices, err)
	}
}

func (s *System) deliverNotices() {
	notices := s.notices
	s.notices = nil
	for _, err := range notices {
		if s.onNotice != nil {
			s.onNotice(err)
		} else {
			log.Print("hibana: ", err)
		}
	}
}

// placement is the node's transform in the world, and how fast its time runs.
// Time stands still outside the tree.
func (n *node) placement() (transform geom.Affine, pace float64) {
	transform, pace = n.transform, n.pace()
	for ; n.parent != nil; n = n.parent {
		transform, pace = transform.Then(n.parent.transform), min(pace*n.parent.pace(), particles.MaxMagnitude)
	}
	if n != n.system.root {
		pace = 0
	}
	return transform, pace
}

func (n *node) pace() float64 {
	if n.paused {
		return 0
	}
	return n.timeScale
}
