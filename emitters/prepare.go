package emitters

import (
	"github.com/hibana-go/hibana/particles"
)

// Prepare does now what the first playing of each effect would: compiling,
// uploading and allocating. Call it behind a loading screen, and before playing
// anything if a seed must replay exactly. What it prepares is kept until
// [System.Release].
//
// With no effects it makes the automatic choice of backend, as [System.Backend]
// does. With effects, it opens WebGPU only if one of them is heavy enough to run
// there. If lighter ones add up to such a load later, it opens in the background,
// and they move to it after four seconds of simulated time, so that the replay
// stays exact.
func (s *System) Prepare(effects ...*particles.Effect) error {
	if err := s.usable(); err != nil {
		return err
	}
	if len(effects) == 0 {
		s.engine.Backends.Choose()
	}
	defer s.beginLoading()()
	defer s.trim()
	for _, effect := range effects {
		layers, err := s.engine.Prepare(effect)
		if err != nil {
			return err
		}
		if err := s.prepareDrawing(layers); err != nil {
			return err
		}
	}
	return nil
}

// beginLoading has pools wait for the backend that they call for, until end is called.
func (s *System) beginLoading() (end func()) {
	backends := s.engine.Backends
	backends.Settle(true)
	backends.Loading = true
	return func() { backends.Loading = false }
}

// Release frees what the system holds for each effect: its storage, its textures
// and its images. So it undoes [System.Prepare], and it ends any [System.Watch]. Call
// it when a level ends. It stops no emitter: an effect that is playing is freed after
// the last of them. An effect may be played again, and releasing one that the system
// does not hold is harmless.
//
// A system reads an image's pixels once. After drawing on an image, release any
// effect that has it: whatever is played or set from then on reads it again.
func (s *System) Release(effects ...*particles.Effect) error {
	if err := s.usable(); err != nil {
		return err
	}
	for _, effect := range effects {
		if effect == nil {
			return effect.Validate()
		}
	}
	s.unwatch(effects)
	s.engine.Discard(effects)
	s.trim()
	return nil
}

// trim frees what the engine has let go, and keeps its caches within their
// bounds. In the middle of a drawing it leaves that to the next update.
func (s *System) trim() {
	if s.usable() == nil {
		s.engine.Trim()
		s.forgetEvicted()
	}
}
