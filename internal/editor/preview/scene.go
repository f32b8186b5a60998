//go:build js

package main

import (
	"errors"
	"math"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// A scene is what surrounds the effect in the preview. It is not saved with it.
type scene struct {
	Backdrop string // "checker", "picture", or anything else for Color alone
	Color    [3]uint8
	Emitter  particles.Vec2
	Path     path
	// Floor is a y and Wall an x, in pixels, and Ground a z. Nil is none.
	Floor, Wall, Ground *float64
	// Night is the ambient light, from 0 to 1. Nil is no lighting.
	Night     *float64
	Wind      particles.Wind
	Attractor *particles.Attractor
}

// A path is a closed curve round the emitter's place.
type path struct {
	Kind    string
	Radius  float64 // pixels
	Seconds float64 // for a lap
}

func (s *scene) emitterAt(seconds float64) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * seconds / max(s.Path.Seconds, 0.1))
	switch s.Path.Kind {
	case "circle":
		x, y = cos, sin
	case "eight":
		x, y = sin, 0.8*sin*cos
	case "line":
		x = sin
	}
	return s.Emitter.X + x*s.Path.Radius, s.Emitter.Y + y*s.Path.Radius
}

func (s *scene) lighting() *emitters.Lighting {
	if s.Night == nil {
		return nil
	}
	return &emitters.Lighting{Ambient: particles.Color{R: *s.Night, G: *s.Night, B: *s.Night, A: 1}}
}

func (s *scene) apply(fx *emitters.System) error {
	const far = 8192 // pixels
	var lines colliders
	if y := s.Floor; y != nil {
		lines = append(lines, particles.Collider{ID: 1, Points: []particles.Vec2{{X: -far, Y: *y}, {X: far, Y: *y}}})
	}
	if x := s.Wall; x != nil {
		lines = append(lines, particles.Collider{ID: 2, Points: []particles.Vec2{{X: *x, Y: -far}, {X: *x, Y: far}}})
	}
	fx.SetColliders(lines)
	var attractors []particles.Attractor
	if s.Attractor != nil {
		attractors = append(attractors, *s.Attractor)
	}
	ground := math.Inf(-1)
	if s.Ground != nil {
		ground = *s.Ground
	}
	return errors.Join(fx.SetWind(s.Wind), fx.SetAttractors(attractors...), fx.SetGround(ground))
}

type colliders []particles.Collider

// Colliders implements particles.ColliderSource.
func (c colliders) Colliders() []particles.Collider { return c }
