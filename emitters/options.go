package emitters

import (
	"cmp"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/sim"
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
	// OnNotice is told of what the game can go on from, such as
	// [ErrFellBack]. It is called from Update, before anything moves, and not
	// twice running with the same message. Nil logs them.
	OnNotice func(error)
	// LowPower has WebGPU prefer a laptop's integrated GPU, which saves its
	// battery. Otherwise it prefers the fastest.
	LowPower bool
}

// NewSystem returns an empty system. It may be called before or after the game
// starts running, and options may be nil.
//
// A forced backend is ready when NewSystem returns, and if it is missing the
// error is [ErrUnavailable]. The automatic choice opens WebGPU only when the
// load calls for it, or when the game asks with [System.Backend] or
// [System.Budget]. Particles run on the CPU until then.
func NewSystem(options *Options) (*System, error) {
	return newSystem(options, openersFor(options != nil && options.LowPower))
}

func newSystem(options *Options, openers backend.Openers) (*System, error) {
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
	s.engine, err = sim.New(sim.Config{Openers: openers, Forced: backend.Kind(forced), MaxHits: cmp.Or(options.MaxHits, 256), CompileShader: s.screen.CompileShader})
	if err != nil {
		return nil, err
	}
	s.startDrawing()
	s.root = s.newNode(containerKind)
	return s, nil
}
