package main

import (
	"errors"
	"image"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/particles"
)

// A viewer is the state of the view command, apart from its window.
type viewer struct {
	console
	path    string
	options formats.Options
	fx      *emitters.System
	emitter emitters.Emitter

	source  source
	problem error // why the file as saved is not what is playing

	ticks       int
	now         float64 // seconds played
	idle        float64 // seconds since a one-shot finished
	touring     bool    // the emitter moves by itself, until it is dragged
	paused      bool
	showBounds  bool
	hideStats   bool
	backdrop    film.Backdrop
	focus       emitters.Bounds // what is in the middle of the window
	zoom        float64
	wasDragging bool
}

// input is what the user does in one tick.
type input struct {
	pause, step, restart, bounds, stats, backdrop bool

	dragging bool
	cursor   particles.Vec2 // in the world
	zoom     float64        // a factor; zero is none
}

var windowSize = image.Pt(960, 720)

// reload reads the file again. On an error the last good effect plays on.
func (v *viewer) reload() {
	v.source, v.problem = v.read(v.path, v.options)
	if effect := v.source.effect; v.problem == nil && v.emitter.Valid() {
		v.problem = v.emitter.SetEffect(effect)
	} else if v.problem == nil {
		v.problem = v.start(effect)
	}
	if v.problem != nil {
		v.complain("hibana: %v\n", v.problem)
	}
}

func (v *viewer) start(effect *particles.Effect) (err error) {
	if v.emitter, err = v.fx.Root().NewEmitter(effect, nil); err != nil {
		return err
	}
	v.touring = film.NeedsTravel(effect)
	// Framing plays the effect on the CPU, which a large one would wait too long for.
	const mostParticles = 50_000
	total := 0
	for i, l := range effect.Layers {
		if total += effect.Capacity(i); total > mostParticles || l.Swarm != nil {
			return nil
		}
	}
	seen, err := film.Frame(effect, 0, film.BestPeriod(effect).Moments(8), func(float64) {})
	v.focus, v.zoom = seen.Box, min(film.Fit(seen.Box, windowSize), 1)
	return err
}

// pollTicks is how often the files are looked at.
const pollTicks = 12

func (v *viewer) update(in input) error {
	if v.ticks++; v.ticks%pollTicks == 0 && v.source.changed() {
		v.reload()
	}
	v.paused = v.paused != in.pause || in.step
	v.showBounds = v.showBounds != in.bounds
	v.hideStats = v.hideStats != in.stats
	if in.backdrop {
		v.backdrop = film.Backdrops[(slices.Index(film.Backdrops, v.backdrop)+1)%len(film.Backdrops)]
	}
	if in.zoom > 0 {
		v.zoom = min(max(v.zoom*in.zoom, 1.0/64), 32)
	}
	const replayAfter = 0.5 // seconds
	if in.restart || v.idle > replayAfter {
		v.emitter.Clear()
		v.emitter.Restart()
		v.idle = 0
	}
	if err := v.move(in); err != nil || v.paused && !in.step {
		return err
	}
	if v.now += film.Tick; v.emitter.Finished() {
		v.idle += film.Tick
	}
	return v.fx.Advance(film.Tick)
}

func (v *viewer) move(in input) (err error) {
	switch {
	case in.dragging && !v.wasDragging:
		v.touring, err = false, v.emitter.Teleport(in.cursor.X, in.cursor.Y)
	case in.dragging:
		err = v.emitter.SetPosition(in.cursor.X, in.cursor.Y)
	case v.touring:
		err = v.emitter.SetPosition(film.Tour(v.now))
	}
	v.wasDragging = in.dragging
	if errors.Is(err, particles.ErrInvalid) { // dragged out of the world
		return nil
	}
	return err
}
