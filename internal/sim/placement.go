package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
)

// ErrPoolFailed is the notice that one instance has stopped for good.
var ErrPoolFailed = errors.New("an emitter has stopped")

// Backend is the one that holds the instance's particles, or nil.
func (in *Instance) Backend() backend.Backend { return in.backend }

// findStorage allocates room for an effect on the backend that it should be on.
func (e *Engine) findStorage(compiled *effect.Compiled) (backend.Backend, backend.Region, error) {
	for choice := e.Backends; ; {
		b := choice.For(compiled)
		err := b.Admit(compiled)
		var region backend.Region
		if err == nil {
			region, err = b.Alloc(compiled.Slots)
		}
		switch refused := errors.Is(err, backend.ErrTooLarge) || errors.Is(err, backend.ErrOutOfMemory); {
		case err == nil:
			return b, region, nil
		case refused && !choice.Forced() && b == choice.GPU() && (choice.Kind == backend.Kage || compiled.Slots <= largeSlots):
			choice.KeepOnCPU(compiled)
		case refused || b == choice.CPU():
			return nil, region, err
		default:
			e.abandonGPU(err)
		}
	}
}

func (in *Instance) allocate() (err error) {
	in.backend, in.region, err = in.engine.findStorage(in.Effect)
	return err
}

// ensureStorage gives the instance storage if it has none, and says whether it can step.
func (in *Instance) ensureStorage() bool {
	if in.backend == nil && in.failure == nil {
		if err := in.allocate(); err != nil {
			in.fail(err)
		}
	}
	return in.failure == nil
}

// fail stops the instance for good. What is emitted into it is counted as dropped.
func (in *Instance) fail(cause error) {
	in.failure = fmt.Errorf("%w: %w", ErrPoolFailed, cause)
	for i := range in.layers {
		p := in.layers[i].pool
		p.Refusal, p.Dropped = in.failure, p.Dropped+int64(len(p.Staged))
	}
	in.Clear()
	in.engine.Notices = append(in.engine.Notices, in.failure)
}

func (in *Instance) free() {
	if in.backend != nil {
		in.backend.Free(in.region)
		in.backend = nil
	}
}

// loseParticles empties the pools, whose backend is gone.
func (in *Instance) loseParticles() {
	for i := range in.layers {
		in.layers[i].pool.Clear()
		in.layers[i].track.Reset()
		in.layers[i].step = -1
	}
	in.touch()
	if in.Effect.HasSwarm && in.Emitting {
		in.Restart() // nothing else would ever refill it
	}
	if in.serial != 0 {
		in.Wake()
	}
}

// contents is one pool's window.
type contents struct {
	slots  []kernel.Slot
	traits []kernel.Traits
}

// readAll returns every pool's window, or nil if nothing moves.
func (in *Instance) readAll() ([]contents, error) {
	if !in.Moving() {
		return nil, nil
	}
	all := make([]contents, len(in.layers))
	for i := range all {
		var err error
		if all[i].slots, all[i].traits, err = in.Read(in.layers[i].pool); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// writeAll puts each window at the start of its pool.
func (in *Instance) writeAll(all []contents) error {
	for i, c := range all {
		in.layers[i].pool.First = 0
		if len(c.slots) == 0 {
			continue
		}
		if err := in.backend.Write(in.region.Page, in.region.Base+in.Effect.Layers[i].Base, c.slots, c.traits); err != nil {
			return in.engine.Check(in.backend, err)
		}
	}
	in.touch()
	return nil
}

// storage is a region of a backend.
type storage struct {
	backend backend.Backend
	region  backend.Region
}

// reserve finds storage for the instance's next effect. That is its present
// storage, if the effect fits it and wastes little.
func (in *Instance) reserve(compiled *effect.Compiled) (to storage, err error) {
	fits := in.region.Slots >= compiled.Slots && in.region.Slots <= max(4*compiled.Slots, largeSlots)
	if b := in.backend; b != nil && fits && b == in.engine.Backends.For(compiled) && b.Admit(compiled) == nil {
		return storage{b, in.region}, nil
	}
	to.backend, to.region, err = in.engine.findStorage(compiled)
	return to, err
}

// occupy moves to reserved storage, without the particles.
func (in *Instance) occupy(to storage) {
	if to != (storage{in.backend, in.region}) {
		in.free()
		in.backend, in.region = to.backend, to.region
	}
}

// cancel gives reserved storage back, unless its backend has since been given up.
func (in *Instance) cancel(to storage) {
	if open := in.engine.both(); to != (storage{in.backend, in.region}) && slices.Contains(open[:], to.backend) {
		to.backend.Free(to.region)
	}
}
