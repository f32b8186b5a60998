package reach

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/rules"
	"github.com/hibana-go/hibana/particles"
)

// A life's births are kept in about groupsPerLife groups, so that the bounds
// shrink behind a moving emitter. Odd lives cannot make more than mostGroups.
const (
	groupsPerLife = 8
	mostGroups    = 16
)

// slack covers float32 ages that run behind the host's clock, in seconds.
const slack = particles.MaxStep

// Track follows one pool's births, in the space that its particles are in.
type Track struct {
	Model *Model

	clock   float64
	weather Weather
	centre  geom.Box
	groups  []group
	derived []group // from the parent's groups, at the latest Extent
}

// Reset forgets every birth.
func (t *Track) Reset() { t.clock, t.groups, t.derived = 0, t.groups[:0], t.derived[:0] }

// Advance passes a step, at whose end the emitter is at (x, y).
func (t *Track) Advance(weather *Weather, x, y float64) {
	moved := geom.Length(x-t.centre.X.Low, y-t.centre.Y.Low)
	t.centre, t.weather = geom.Point(x, y, 0), *weather
	t.clock += weather.Step
	kept := 0
	for i := range t.groups {
		g := &t.groups[i]
		if t.clock-g.last > g.life+t.Model.layer.Descent+slack {
			continue
		}
		g.Weather.include(weather)
		g.travel += moved
		if kept != i {
			t.groups[kept] = *g
		}
		kept++
	}
	t.groups = t.groups[:kept]
}

// add notes births during the latest step.
func (t *Track) add(o *origin) {
	if n := len(t.groups); n > 0 {
		g := &t.groups[n-1]
		same := g.origin == *o && g.Weather == t.weather && g.travel == 0 && t.clock-g.last < g.life/groupsPerLife
		if same || t.clock-g.first < (g.life+t.Model.layer.Descent)/groupsPerLife || n == mostGroups {
			g.origin.include(o)
			g.last = t.clock
			return
		}
	}
	t.groups = append(t.groups, group{origin: *o, Weather: t.weather, first: t.clock - t.weather.Step, last: t.clock})
}

// Emitted notes births from an emitter that went from one transform to another
// during the latest step. from is already turned by turn, as in rules.Step.
func (t *Track) Emitted(from, to geom.Affine, turn float64) {
	m := t.Model
	offset, velocity := m.launched(to.Linear())
	o := origin{life: max(m.layer.Life.Max, 0), scale: to.Scale()}
	if m.approach > 0 {
		o.stretch = max(from.Stretch(), to.Stretch())
	}
	if from.Linear() != to.Linear() {
		earlyOffset, earlyVelocity := m.launched(from.Linear())
		offset, velocity = offset.Union(earlyOffset), velocity.Union(earlyVelocity)
		// Between two sets of axes, the scale can be above both, or nothing.
		o.scale = max(from.Stretch(), to.Stretch())
		offset.Z, velocity.Z = m.shape.Z.Times(geom.Span{High: o.scale}), span(m.layer.ZSpeed).Times(geom.Span{High: o.scale})
	}
	if turn != 0 {
		offset = offset.Plus(geom.Disc(math.Abs(turn) * offset.Radius()))
		velocity = velocity.Plus(geom.Disc(math.Abs(turn) * velocity.Radius()))
	}
	o.place = geom.Point(from.X, from.Y, 0).Union(geom.Point(to.X, to.Y, 0)).Plus(offset)
	o.velocity = velocity.Plus(geom.Point(to.X-from.X, to.Y-from.Y, 0).Scaled(m.layer.InheritVelocity / t.weather.Step))
	t.add(&o)
}

// Found is particles that the host has seen, to be given to Track.Placed.
type Found struct {
	origin
	pose int32
}

// Include adds a particle, unless it is dead.
func (f *Found) Include(slot *rules.Slot, pose int32) {
	at, v := slot.Place, slot.Motion
	if at.W >= v.W {
		return
	}
	if !f.placed {
		f.place, f.velocity, f.placed, f.pose = geom.Empty, geom.Empty, true, ^pose
	}
	f.place = f.place.Union(geom.Point(float64(at.X), float64(at.Y), float64(at.Z)))
	f.velocity = f.velocity.Union(geom.Point(float64(v.X), float64(v.Y), float64(v.Z)))
	if life := float64(v.W); life > f.life {
		f.life = life
	}
	if (pose^f.pose)&^rules.PoseLabel != 0 {
		f.scale, f.pose = max(f.scale, float64(rules.PoseScale(pose))), pose
	}
}

// Placed notes particles, whose positions were from an origin, as born in the latest step.
func (t *Track) Placed(f *Found, originX, originY float64) {
	if f.placed {
		o := f.origin
		o.place = o.place.Plus(geom.Point(originX, originY, 0))
		t.add(&o)
	}
}

// Extent is how far a pool's particles can show.
type Extent struct {
	// Box holds every corner of every sprite.
	Box geom.Box
	// Diagonal is the longest of any sprite.
	Diagonal float64
}

// Extent bounds the pool now. If it is a sub-emitter, its parent's Extent must
// have been called first.
func (t *Track) Extent(parent *Track) Extent {
	m := t.Model
	t.derived = t.derived[:0]
	if parent != nil {
		t.derive(parent, parent.groups)
		t.derive(parent, parent.derived)
	}
	extent := Extent{Box: geom.Empty}
	for _, groups := range [2][]group{t.groups, t.derived} {
		for i := range groups {
			g := &groups[i]
			youngest, oldest := max(t.clock-g.last, 0), min(t.clock-g.first, g.life)
			if youngest > g.life+slack {
				continue
			}
			place, speed := m.swarm(g), 0.0
			if m.layer.Swarm == nil {
				place, speed = m.reach(g, min(youngest, oldest), oldest, t.centre)
			}
			// A pose rounds the scale, and float32 steps gather error.
			diagonal := m.diagonal * g.scale * 1.001
			rounding := 0.01 + 1e-4*speed*oldest
			// A drawing between ticks is up to a step behind.
			behind := speed * (m.layer.Stretch + t.weather.Step)
			place = place.Plus(geom.Disc(diagonal/2 + behind + rounding))
			place.Z = place.Z.Plus(geom.Around(speed*t.weather.Step + rounding))
			extent = Extent{extent.Box.Union(place), max(extent.Diagonal, diagonal+speed*m.layer.Stretch)}
		}
	}
	return extent
}

// swarm bounds Particle Life, whose forces have no useful limit. Walls hold it,
// but for a drawing between ticks, for which it is given a margin of its reach.
func (m *Model) swarm(g *group) geom.Box {
	s := m.layer.Swarm
	if s == nil || s.Walls == particles.WallsNone || m.layer.Stretch > 0 {
		return geom.Everywhere
	}
	walls := geom.Box{X: geom.Around(s.Size.X / 2), Y: geom.Around(s.Size.Y / 2), Z: geom.Around(s.Size.Z / 2)}
	return walls.Union(g.place).Plus(geom.Ball(float64(m.layer.Rules.Reach)))
}

// derive adds the children of some of a parent's groups.
func (t *Track) derive(parent *Track, groups []group) {
	m, source := t.Model, parent.Model.layer
	t.derived = slices.Grow(t.derived, len(groups))
	for i := range groups {
		g := &groups[i]
		earliest, oldest := 0.0, min(parent.clock-g.first, g.life)
		diesOfAge := source.Attraction == 0 && source.Collision.Response != particles.ResponseDie
		if m.layer.Parent.On == particles.OnDeath && diesOfAge && !g.placed {
			earliest = max(min(source.Life.Min-slack, g.life), 0)
		}
		if oldest < earliest {
			continue
		}
		place, speed := parent.Model.reach(g, earliest, oldest, parent.centre)
		scale := g.scale * 1.001
		offset, velocity := geom.Disc(m.shape.Radius()*scale), geom.Disc(m.speed.Magnitude()*scale)
		offset.Z, velocity.Z = m.shape.Z.Times(geom.Span{High: scale}), span(m.layer.ZSpeed).Times(geom.Span{High: scale})
		// A speed curve can hide a velocity that children still inherit.
		if gain := parent.Model.gain.values.Magnitude(); gain < 1 {
			speed /= max(gain, 1e-12)
		}
		velocity = velocity.Plus(geom.Ball(speed * math.Abs(m.layer.InheritVelocity)))
		ahead := t.clock - parent.clock
		t.derived = append(t.derived, group{
			origin:  origin{place: place.Plus(offset), velocity: velocity, life: max(m.layer.Life.Max, 0), scale: scale, stretch: scale},
			Weather: g.Weather, travel: g.travel, first: g.first + earliest + ahead, last: g.last + g.life + slack + ahead,
		})
	}
}
