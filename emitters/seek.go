package emitters

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/particles"
)

// Seek takes the emitter to a time in its effect, earlier or later, from 0 to
// [particles.MaxLife] seconds after its start and any prewarm. It acts at once,
// even while the emitter is paused or stopped.
//
// The particles are those that [System.Update] would have given a new emitter with
// the same seed, and they go on as those would. The emitter's place and settings,
// the wind and the colliders are taken to have always been as they are now. What
// the game emitted by hand is gone, and no hits are reported on the way.
//
// It costs about as much as updating for the effect's longest life, or for the
// time sought if that is shorter. A swarm or a gas is stepped through all of it.
func (e Emitter) Seek(seconds float64) error {
	if !(seconds >= 0 && seconds <= particles.MaxLife) {
		return &particles.FieldError{Field: "seconds", Reason: fmt.Sprintf("is %g, but must be from 0 to %d", seconds, particles.MaxLife)}
	}
	n, s := e.live(), e.system
	if n == nil {
		return nil
	}
	if err := s.usable(); err != nil {
		return err
	}
	if s.engine.Ticking() {
		return ErrBusy
	}
	at, _ := n.placement()
	if !at.Within(largestScale, 2*particles.MaxMagnitude) {
		at = n.instance.Transform // as in an update, which tells the game
	}
	const mostTPS = 1000 // bounds the steps that a seek can take
	tps := 60
	if ebiten.TPS() > 0 {
		tps = min(ebiten.TPS(), mostTPS)
	}
	s.engine.Seek(n.instance, at, seconds, min(1/float64(tps), particles.MaxStep))
	if n = e.live(); n != nil {
		n.announced = false
		n.wake()
		n.particlesChanged()
	}
	return nil
}
