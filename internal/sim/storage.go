package sim

import (
	"errors"
	"fmt"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/gpu"
	"github.com/hibana-go/hibana/internal/program"
	"github.com/hibana-go/hibana/internal/rules"
)

// Home is the backend that holds the instance's particles, or nil.
func (in *Instance) Home() backend.Backend { return in.home }

// storage finds room for an effect on the backend that the instance should be on.
func (in *Instance) storage(effect *program.Effect) (backend.Backend, backend.Region, error) {
	e := in.engine
	for {
		home := e.homeFor(in)
		err := home.Admit(effect)
		var region backend.Region
		if err == nil {
			region, err = home.Alloc(effect.Slots)
		}
		switch refused := errors.Is(err, backend.ErrTooLarge) || errors.Is(err, gpu.ErrOutOfMemory); {
		case err == nil:
			return home, region, nil
		case refused && !e.forced && home == e.gpu && (e.Kind == backend.Kage || effect.Slots <= largeSlots):
			in.entry.refusedBy = home
		case refused:
			return nil, region, err
		default:
			e.abandon(err)
		}
	}
}

func (in *Instance) place() (err error) {
	in.home, in.region, err = in.storage(in.Effect)
	return err
}

// settle gives the instance storage if it has none, and says whether it can step.
func (in *Instance) settle() bool {
	if in.home == nil && in.failure == nil {
		if err := in.place(); err != nil {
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
	in.engine.Notify(in.failure)
}

func (in *Instance) vacate() {
	if in.home != nil {
		in.home.Free(in.region)
		in.home = nil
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
	if in.entry.swarm && in.Emitting {
		in.Restart() // nothing else would ever refill it
	}
	if in.Owner != nil {
		in.Owner.Wake()
	}
}

// contents is one pool's window.
type contents struct {
	slots  []rules.Slot
	traits []rules.Traits
}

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
		if err := in.home.Write(in.region.Page, in.region.Base+in.Effect.Layers[i].Base, c.slots, c.traits); err != nil {
			return in.engine.Check(in.home, err)
		}
	}
	in.touch()
	return nil
}

// migrate moves the particles to the backend that the instance should be on.
func (in *Instance) migrate() {
	if !in.Moving() {
		in.vacate()
		return
	}
	e := in.engine
	home, region, err := in.storage(in.Effect)
	if err != nil {
		// It stays where it is. A pool that the CPU refuses is never asked to leave the GPU.
		in.entry.refusedBy = e.gpu
		return
	}
	all, err := in.readAll()
	if err != nil {
		// Either the GPU has been given up, or it can be read later.
		e.cpu.Free(region)
		return
	}
	in.vacate()
	in.home, in.region = home, region
	_ = in.writeAll(all) // a failure gives the backend up, and is reported there
}
