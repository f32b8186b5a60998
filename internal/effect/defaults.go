package effect

import (
	"math"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

func orDefault[T comparable](value *T, fallback T) {
	var zero T
	if *value == zero {
		*value = fallback
	}
}

// withDefaults is the one place where zero values get their meaning. The table
// of fields has the defaults that are constants; those here depend on other fields.
func withDefaults(l particles.Layer) particles.Layer {
	if l.Swarm != nil {
		l = asSwarm(l)
	}
	var unset particles.Range
	if l.Life == unset && l.Speed == unset && l.Direction == unset {
		l.Speed, l.Direction = particles.Between(20, 60), particles.Between(0, 2*math.Pi)
	}
	if l.Shape.Kind == particles.ShapeCone {
		l.Shape.Outward = true
		orDefault(&l.Shape.Arc, math.Pi/3)
	}
	givenSize := l.Size
	if l = fields.WithDefaults(l); l.SizeTo != nil {
		l.Size = givenSize // a particle may grow from nothing
	}
	if l.Shape.Kind == particles.ShapeImage {
		size := fields.BoundsOf(l.Shape.Image).Size()
		orDefault(&l.Shape.Width, float64(size.X))
		orDefault(&l.Shape.Height, l.Shape.Width*float64(size.Y)/float64(size.X))
	}
	if l.Sprite == nil {
		l.Sprite = atlas.Dot()
		if l.Distortion > 0 {
			l.Sprite = atlas.Ripple()
		}
	}
	book := &l.Flipbook
	orDefault(&book.Frames, book.Columns*book.Rows)
	size := fields.BoundsOf(l.Sprite).Size()
	orDefault(&l.Aspect, float64(size.Y/book.Rows)/float64(size.X/book.Columns))
	if l.Distortion > 0 {
		l = asHaze(l)
	}
	return l
}

// asHaze keeps only a layer's opacity, so that its sprite's colour stays a direction.
func asHaze(l particles.Layer) particles.Layer {
	for _, gradient := range []*particles.Gradient{&l.Color, &l.AltColor} {
		white := make(particles.Gradient, len(*gradient))
		for i, stop := range *gradient {
			white[i] = particles.ColorKey{At: stop.At, Color: particles.Hex(0xffffff, stop.Color.A)}
		}
		*gradient = white
	}
	l.StartJitter, l.EndJitter = particles.Color{A: l.StartJitter.A}, particles.Color{A: l.EndJitter.A}
	l.Blend, l.AdditiveOverLife = particles.BlendAlpha, nil
	return l
}

// asSwarm fills the swarm's world with immortal particles, and drops the forces.
func asSwarm(l particles.Layer) particles.Layer {
	swarm := *l.Swarm
	if swarm.Size.Z > 0 {
		orDefault(&swarm.Force, 2)
	}
	l.Swarm = &swarm
	l.Life = particles.Fixed(float64(kernel.Forever))
	l.Shape = particles.Shape{Kind: particles.ShapeRectangle, Width: swarm.Size.X, Height: swarm.Size.Y}
	l.Z = particles.Around(0, swarm.Size.Z/2)
	l.Speed, l.ZSpeed, l.Orbit = particles.Range{}, particles.Range{}, particles.Range{}
	l.EndRadius, l.DirectionTo, l.SpeedOverLife = nil, nil, nil
	l.Turbulence, l.Drift = particles.Turbulence{}, particles.Drift{}
	return l
}
