package bounds

import "github.com/hibana-go/hibana/internal/geom"

// Scattered notes a step of weather, whose particles are wherever the view is. They are
// always in sight, so bounds would cull nothing.
func (t *Track) Scattered() {
	t.repeats, t.known = false, false
	for i := range t.groups {
		t.groups[i].position, t.groups[i].source = geom.Everywhere, geom.Everywhere
	}
}

// weatherSpeed is the most that following a view adds to the speed at birth, in px/s.
// Particles start with the wind, and may start again in the world's axes.
func (m *Model) weatherSpeed(g *group) float64 {
	if !m.layer.Weather || !g.position.IsUnbounded() {
		return 0
	}
	return g.Air.Radius() + span(m.layer.Speed).Magnitude()*roundedScale(g.scale)
}
