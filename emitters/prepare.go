package emitters

import (
	"github.com/hibana-go/hibana/particles"
)

// Prepare waits for the choice of backend, and does now what the first playing
// of each effect would: compiling, uploading and allocating. Call it behind a
// loading screen, and before playing anything if a seed must replay exactly.
func (s *System) Prepare(effects ...*particles.Effect) error {
	if err := s.usable(); err != nil {
		return err
	}
	s.engine.Backends.Settle(true)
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
