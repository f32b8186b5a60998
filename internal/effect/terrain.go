package effect

import (
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// compileTerrain fills in how a layer meets a level and a camera.
func (l *Layer) compileTerrain() {
	p := &l.Rules
	p.Radius, p.Mask, p.Lift = float32(l.Collision.Radius), int32(l.Collision.Mask), float32(l.ZLift)
	if p.Mask == 0 {
		p.Mask = -1
	}
	if l.Order == particles.OrderY {
		p.SortByY = 1
	}
	if l.Weather {
		// Only shaders with forces have the code for it.
		p.Flags |= kernel.FlagWeather | kernel.FlagForces
		p.ViewMargin = float32(l.viewMargin())
	}
}

// viewMargin is how far outside the view a particle of weather is no longer seen, in pixels.
func (l *Layer) viewMargin() float64 {
	// This allows for a camera that shakes, or is drawn between two ticks.
	const slack = 16
	greatest := func(c particles.Curve) float64 {
		most := c.At(0)
		for _, key := range c {
			most = max(most, key.Value)
		}
		return most
	}
	size := l.Size.Max
	if l.SizeTo != nil {
		size = max(size, l.SizeTo.To.Max)
	}
	diagonal := max(size*greatest(l.SizeOverLife), 0) * geom.Length(1, l.Aspect*greatest(l.AspectOverLife))
	// Gravity adds to the speed until drag matches it.
	falling := geom.Length(l.Gravity.X, l.Gravity.Y) * min(l.Life.Max, 1/(l.Drag+l.Wind))
	speed := max(l.Speed.Max, -l.Speed.Min) + falling/2
	return min(slack+diagonal/2+speed*l.Stretch, 1<<16)
}
