package emitters

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/particles"
)

// ErrNotReloaded is the notice that a watched effect has changed but cannot be
// used, with the cause. The last good one goes on.
var ErrNotReloaded = errors.New("the effect is not reloaded")

// An EffectSource is an effect that can change while the game runs. The File of
// package formats is one. The interface will gain no methods.
type EffectSource interface {
	// Load returns the effect as it now is, and any faults that do not stop it playing.
	Load() (effect *particles.Effect, warnings []error, err error)
	// Changed says that it is worth calling Load again. It should be cheap.
	Changed() bool
}

// watchTicks is the updates from one look at a source to the next.
const watchTicks = 15

// A watch keeps one effect up to date with its source.
type watch struct {
	source EffectSource
	effect *particles.Effect
	wait   int // updates until the next look
	// versions has what the source has given so far, to know it by in a loaded scene.
	versions map[clone.Fingerprint]bool
}

// Watch loads an effect, and keeps it current. When the source changes, Update
// overwrites the effect that Watch returned, and gives it to every emitter that was
// given that pointer, as [Emitter.SetEffect] does. If the new effect cannot be loaded
// or played, the last good one stays, with the notice [ErrNotReloaded]. The source's
// warnings are notices too.
//
// The source is asked once in 15 updates, whatever the time scale, until
// [System.Release] is given the effect. A copy of the effect is not kept current. An
// emitter from [System.Load] is, from the next change on, if it plays what the source
// has given at some time since Watch.
func (s *System) Watch(source EffectSource) (*particles.Effect, error) {
	if err := s.usable(); err != nil {
		return nil, err
	}
	if source == nil {
		return nil, &particles.FieldError{Field: "source", Reason: "is nil"}
	}
	// The waits differ, so that many sources do not fall on one update.
	w := &watch{source: source, effect: new(particles.Effect), wait: 1 + len(s.watches)%watchTicks, versions: map[clone.Fingerprint]bool{}}
	effect, err := s.loadPlayable(w)
	if err != nil {
		return nil, err
	}
	*w.effect, s.watches = *effect, append(s.watches, w)
	return w.effect, nil
}

// loadPlayable returns the effect of a watch's source, unless an emitter would refuse it.
func (s *System) loadPlayable(w *watch) (*particles.Effect, error) {
	effect, warnings, err := w.source.Load()
	if err == nil {
		err = s.usable() // the source is the game's own code
	}
	if err != nil {
		return nil, err
	}
	defer s.trim()
	trial, err := s.engine.Play(effect, 0)
	if err != nil {
		return nil, err
	}
	w.versions[trial.Effect.Contents()] = true
	s.engine.Release(trial)
	for _, warning := range warnings {
		s.notify(warning)
	}
	return effect, nil
}

// watchOf is the watch that an effect came from, or nil.
func (s *System) watchOf(effect *particles.Effect) *watch {
	for _, w := range s.watches {
		if w.effect == effect {
			return w
		}
	}
	return nil
}

// rejoinWatches follows a load. A snapshot does not say where an effect came from, so
// emitters are matched to watches by what they play.
func (s *System) rejoinWatches() {
	if len(s.watches) == 0 {
		return
	}
	for n := range s.root.subtree() {
		if n.instance == nil {
			continue
		}
		playing := n.instance.Effect.Contents()
		if i := slices.IndexFunc(s.watches, func(w *watch) bool { return w.versions[playing] }); i >= 0 {
			n.watch = s.watches[i]
		}
	}
}

func (s *System) unwatch(effects []*particles.Effect) {
	s.watches = slices.DeleteFunc(s.watches, func(w *watch) bool { return slices.Contains(effects, w.effect) })
}

// reloadChanged looks at the sources whose turn it is.
func (s *System) reloadChanged() {
	for i := 0; i < len(s.watches); i++ {
		w := s.watches[i]
		if w.wait--; w.wait > 0 {
			continue
		}
		if w.wait = watchTicks; w.source.Changed() {
			s.lastNotice = "" // each save gets its answer, even the same one again
			s.reload(w)
		}
	}
}

func (s *System) reload(w *watch) {
	effect, err := s.loadPlayable(w)
	if err != nil {
		s.notify(fmt.Errorf("%w: %w", ErrNotReloaded, err))
		return
	}
	old := *w.effect
	*w.effect = *effect
	for _, n := range s.owners {
		if n == nil || n.instance == nil || n.watch != w {
			continue
		}
		if err := (Emitter{n.handle(s)}).SetEffect(w.effect); err != nil {
			s.notify(fmt.Errorf("%w in the emitter %q: %w", ErrNotReloaded, n.name, err))
		}
	}
	s.engine.Discard([]*particles.Effect{&old})
	s.trim()
}
