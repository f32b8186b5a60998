// Package world keeps what all of a system's pools share: wind, attractors,
// the ground and colliders.
package world

import (
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// State is all of a world but its colliders. Change it through World's setters.
type State struct {
	Clock      float64 // seconds
	GustTime   float64 // changes of gust so far
	Wind       particles.Wind
	Attractors []particles.Attractor
	Ground     float64 // z, or -Inf
}

// World is a State with the table that the kernel reads.
type World struct {
	State
	Table kernel.World
	// Air holds every velocity that the wind can have.
	Air geom.Box
	Colliders
	Viewpoint
}

// New returns still air, with nothing in it.
func New() *World {
	w := &World{}
	w.Ground, w.Table.Ground = math.Inf(-1), kernel.NoGround
	w.View = geom.Empty
	return w
}

// Number refuses a value that is not from low to MaxMagnitude.
func Number(field string, value, low float64) error {
	if value >= low && value <= particles.MaxMagnitude {
		return nil
	}
	return &particles.FieldError{Field: field, Reason: fmt.Sprintf("is %g, but must be from %g to %g", value, low, particles.MaxMagnitude)}
}

// Numbers refuses the first value whose size is past MaxMagnitude.
func Numbers(field string, values ...float64) error {
	for _, value := range values {
		if err := Number(field, value, -particles.MaxMagnitude); err != nil {
			return err
		}
	}
	return nil
}

func tooMany(field string, count, limit int) error {
	return &particles.FieldError{Field: field, Reason: fmt.Sprintf("has %d, but the limit is %d", count, limit)}
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// Split divides a coordinate into a whole number, which may wrap, and the rest.
func Split(v float64) (whole int32, rest float32) {
	floor := math.Floor(v)
	return int32(int64(floor)), float32(v - floor)
}

func forceField(at particles.Vec2, radius, pushX, pushY float64) (s kernel.ForceField) {
	s.X, s.Remainder.X = Split(at.X)
	s.Y, s.Remainder.Y = Split(at.Y)
	s.Radius, s.Push = float32(radius), kernel.Vec2{X: float32(pushX), Y: float32(pushY)}
	return s
}

// SetWind copies a wind.
func (w *World) SetWind(wind particles.Wind) error {
	if len(wind.Zones) > particles.MaxZones {
		return tooMany("wind.zones", len(wind.Zones), particles.MaxZones)
	}
	err := firstError(Numbers("wind.velocity", wind.Velocity.X, wind.Velocity.Y), Number("wind.gust", wind.Gust, 0), Number("wind.gustFrequency", wind.GustFrequency, 0))
	for _, zone := range wind.Zones {
		err = firstError(err, Numbers("wind.zones.center", zone.Center.X, zone.Center.Y),
			Number("wind.zones.radius", zone.Radius, 1e-6), Numbers("wind.zones.velocity", zone.Velocity.X, zone.Velocity.Y))
	}
	if err != nil {
		return err
	}
	w.Wind = particles.Wind{Velocity: wind.Velocity, Gust: wind.Gust, GustFrequency: wind.GustFrequency, Zones: append(w.Wind.Zones[:0], wind.Zones...)}
	w.Table.Wind = kernel.Vec2{X: float32(wind.Velocity.X), Y: float32(wind.Velocity.Y)}
	w.Table.Gust, w.Table.ZoneCount = float32(wind.Gust), int32(len(wind.Zones))
	air := geom.Point(wind.Velocity.X, wind.Velocity.Y, 0)
	for i, zone := range wind.Zones {
		w.Table.Zones[i] = forceField(zone.Center, zone.Radius, zone.Velocity.X, zone.Velocity.Y)
		air = air.Plus(geom.Point(zone.Velocity.X, zone.Velocity.Y, 0).Union(geom.Box{}))
	}
	w.Air = air.Scaled(1 - wind.Gust).Union(air.Scaled(1 + wind.Gust))
	return nil
}

// WindAt is the wind that a particle at a position felt in the last step.
func (w *World) WindAt(x, y float64) particles.Vec2 {
	var window kernel.Window
	var at kernel.Vec2
	window.OriginX, at.X = Split(x)
	window.OriginY, at.Y = Split(y)
	air := kernel.Air(&window, &w.Table, at)
	return particles.Vec2{X: float64(air.X), Y: float64(air.Y)}
}

// SetAttractors copies the attractors.
func (w *World) SetAttractors(attractors []particles.Attractor) error {
	if len(attractors) > particles.MaxAttractors {
		return tooMany("attractors", len(attractors), particles.MaxAttractors)
	}
	for _, a := range attractors {
		if err := CheckAttractor("attractors", &a); err != nil {
			return err
		}
	}
	w.Attractors, w.Table.AttractorCount = append(w.Attractors[:0], attractors...), int32(len(attractors))
	for i, a := range attractors {
		s := forceField(a.Position, a.Radius, a.Strength, a.Swirl)
		s.Absorb, s.Group = float32(a.Absorb), int32(a.Group)
		w.Table.Attractors[i] = s
	}
	return nil
}

// Pull is the most that all the attractors together accelerate anything, in px/s².
func (w *World) Pull() (pull float64) {
	for _, a := range w.Attractors {
		pull += geom.Length(a.Strength, a.Swirl)
	}
	return pull
}

// SetGround puts the ground at a z, or takes it away at -Inf.
func (w *World) SetGround(z float64) error {
	if err := Numbers("ground", z); err != nil && !math.IsInf(z, -1) {
		return err
	}
	w.Ground, w.Table.Ground = z, max(float32(z), kernel.NoGround)
	return nil
}

// Advance passes time.
func (w *World) Advance(dt float64) {
	frequency := w.Wind.GustFrequency
	if frequency == 0 {
		frequency = 0.5
	}
	w.Clock += dt
	w.GustTime += dt * frequency
	w.Table.GustCell, w.Table.GustPhase = Split(w.GustTime)
	w.advanceView(dt)
}

// Restore sets all of a State. If it fails, w may be partly changed.
func (w *World) Restore(s State) error {
	err := firstError(Number("clock", s.Clock, 0), Number("gustTime", s.GustTime/1e9, 0), w.SetWind(s.Wind), w.SetAttractors(s.Attractors), w.SetGround(s.Ground))
	w.Clock, w.GustTime = s.Clock, s.GustTime
	w.Advance(0)
	return err
}
