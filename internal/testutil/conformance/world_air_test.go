package conformance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

func TestParticlesTakeOnTheWindAtTheirLayersRate(t *testing.T) {
	atAllRates(t, func(_ *testing.T, s *stage, hz float64) {
		s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 100, Y: -50}}))
		light := s.release(particles.Layer{Wind: 2}, thrown(0, 0, 0, 0))
		dragged := s.release(particles.Layer{Wind: 10, Drag: 30}, thrown(0, 0, 0, 0))
		heavy := s.release(particles.Layer{}, thrown(0, 0, 0, 0))
		s.run(0.5, hz)
		taken := 1 - math.Exp(-1)
		s.nearXY("the velocity", s.only(light).Velocity, 100*taken, -50*taken, 0.01)
		s.nearXY("the position", s.only(light).Position, 100*(0.5-taken/2), -50*(0.5-taken/2), 0.01)
		s.nearXY("the velocity against drag", s.only(dragged).Velocity, 25, -12.5, 0.01)
		s.nearXY("one that ignores the wind", s.only(heavy).Position, 0, 0, 0)
	})
}

// airFelt is the wind that still particles at some places feel in one tick.
func (s *stage) airFelt(places ...particles.Vec2) (air []particles.Vec3) {
	s.t.Helper()
	var all []particles.Particle
	for _, at := range places {
		all = append(all, thrown(at.X, at.Y, 0, 0))
	}
	e := s.release(particles.Layer{Wind: 1e4}, all...) // takes on the air's velocity at once
	defer e.Remove()
	s.steps(1, tick)
	for _, p := range s.read(e, 0) {
		air = append(air, p.Velocity)
	}
	return air
}

func TestAZoneIsFullInItsInnerHalfAndGoneAtItsEdge(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		const far = 1e7
		s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 10}, Zones: []particles.Zone{
			{Center: particles.Vec2{X: far}, Radius: 100, Velocity: particles.Vec2{Y: -80}},
			{Center: particles.Vec2{X: far - 50}, Radius: 10, Velocity: particles.Vec2{X: 7}},
		}}))
		air := s.airFelt(particles.Vec2{X: far}, particles.Vec2{X: far - 50}, particles.Vec2{X: far, Y: 75}, particles.Vec2{X: far + 100})
		s.nearXY("the centre", air[0], 10, -80, 0.01)
		s.nearXY("where two zones add", air[1], 17, -80, 0.01)
		s.nearXY("halfway through the fade", air[2], 10, -40, 0.01)
		s.nearXY("the edge", air[3], 10, 0, 0.01)
	})
}

func TestWindAtIsWhatParticlesFeelInGusts(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		weakest, strongest := math.Inf(1), 0.0
		for _, corner := range []particles.Vec2{{}, {X: -700.5, Y: 300}, {X: 1e7, Y: -1e7}} {
			s.must(s.SetWind(particles.Wind{Velocity: particles.Vec2{X: 100}, Gust: 0.6, GustFrequency: 20,
				Zones: []particles.Zone{{Center: corner, Radius: 900, Velocity: particles.Vec2{Y: 50}}}}))
			var places []particles.Vec2
			for i := range 100 {
				places = append(places, particles.Vec2{X: corner.X + float64(i%10)*211.3, Y: corner.Y - float64(i/10)*190.7})
			}
			for i, felt := range s.airFelt(places...) {
				want := s.WindAt(places[i].X, places[i].Y)
				s.nearXY(fmt.Sprint("the wind at ", places[i]), felt, want.X, want.Y, 0.01)
				weakest, strongest = min(weakest, felt.X), max(strongest, felt.X)
			}
		}
		near(t, "the weakest gust", weakest, 52, 12)
		near(t, "the strongest gust", strongest, 148, 12)
	})
}

// stirred is turbulence so weak that a particle stays where it samples the field.
var stirred = particles.Turbulence{Strength: 6, Scale: 80, Frequency: 1}

// fieldAt is the turbulence at some places, as a share of its strength. Each
// group has an emitter of its own, whose origin is at its first place.
func (s *stage) fieldAt(turbulence particles.Turbulence, dt float64, groups ...[]particles.Vec2) (fields [][]particles.Vec3) {
	s.t.Helper()
	var pools []*particles.Pool
	for _, places := range groups {
		var all []particles.Particle
		for _, at := range places {
			all = append(all, thrown(at.X, at.Y, 0, 0))
		}
		e := s.release(particles.Layer{Turbulence: turbulence}, all...)
		defer e.Remove()
		pools = append(pools, e.Pool(0))
	}
	s.steps(1, dt)
	for i, pool := range pools {
		live, err := pool.Read(nil)
		s.must(err)
		field, full := make([]particles.Vec3, len(live)), turbulence.Strength*dt
		for j, p := range live {
			field[j] = particles.Vec3{X: (p.Position.X - groups[i][j].X) / full, Y: (p.Position.Y - groups[i][j].Y) / full}
		}
		fields = append(fields, field)
	}
	return fields
}

func TestTurbulenceIsOneSmoothFieldEverywhereAndAlways(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, c := range []struct{ x, y, days float64 }{{0, 0, 0}, {1e7, -1e7, 0}, {-3e8, 40, 30}} {
			// The clock is about to pass a whole cell of the field's time.
			probe.Inspect(s.System).Engine.World.Clock = c.days*86400 + 1 - 1.5*tick
			var line []particles.Vec2
			for i := range 800 {
				line = append(line, particles.Vec2{X: c.x + 0.5*float64(i), Y: c.y + 0.25*float64(i)})
			}
			fromElsewhere := append([]particles.Vec2{{X: c.x + 333, Y: c.y - 157}}, line...)
			fields := s.fieldAt(stirred, tick, line, fromElsewhere)
			later := s.fieldAt(stirred, tick, line)[0]
			fastest, changed := 0.0, 0.0
			for i := 1; i < len(line) && !t.Failed(); i++ {
				here := fields[0][i]
				s.nearXY(fmt.Sprint("another emitter's field in case ", c), fields[1][i+1], here.X, here.Y, 0.002)
				// The field's slopes keep it from changing faster than this.
				s.nearXY("the field half a pixel back", fields[0][i-1], here.X, here.Y, 0.1)
				s.nearXY("the field a tick later", later[i], here.X, here.Y, 0.1)
				fastest, changed = max(fastest, math.Hypot(here.X, here.Y)), max(changed, math.Abs(later[i].X-here.X))
			}
			near(t, "the top speed", fastest, 0.851, 0.151)
			near(t, "the most that a tick changes", changed, 0.05, 0.047)
		}
	})
}

func TestTurbulenceNeitherGathersNorThins(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		// Small triangles keep their area, however they are stretched.
		const side, triangles = 0.25, 400
		var all []particles.Particle
		for i := range triangles {
			x, y := float64(i%20)*23.7, float64(i/20)*21.3
			all = append(all, thrown(x, y, 0, 0), thrown(x+side, y, 0, 0), thrown(x, y+side, 0, 0))
		}
		e := s.release(particles.Layer{Turbulence: particles.Turbulence{Strength: 100, Scale: 80}}, all...)
		s.run(0.5, hz)
		live, change, travelled := s.read(e, 0), 0.0, 0.0
		for i := 0; i < len(live); i += 3 {
			a, b, c := live[i].Position, live[i+1].Position, live[i+2].Position
			change += math.Abs(((b.X-a.X)*(c.Y-a.Y)-(b.Y-a.Y)*(c.X-a.X))/(side*side)-1) / triangles
			travelled += math.Hypot(a.X-all[i].Position.X, a.Y-all[i].Position.Y) / triangles
		}
		near(t, "the mean change of area", change, 0, 0.06)
		near(t, "the mean distance, of at most 50", travelled, 30, 15)
	})
}
