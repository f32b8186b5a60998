package bounds

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// A life's births are kept in about groupsPerLife groups, so that the bounds
// shrink behind a moving emitter. Odd lives cannot make more than maxGroups.
const (
	groupsPerLife = 8
	maxGroups     = 16
)

// slack covers float32 ages that run behind the host's clock, in seconds.
const slack = particles.MaxStep

// Track follows one pool's births, in the space that its particles are in.
type Track struct {
	Model *Model

	clock   float64
	forces  Forces
	centre  geom.Box
	groups  []group
	derived []group // from the parent's groups, at the latest Extent
	steady
}

// steady caches the extent of an emitter that stands still in unchanging forces,
// whose one group then stays as it is. Any other change clears the cache.
type steady struct {
	repeats   bool // births from transform only prolong the group
	transform geom.Affine
	known     bool // extent is for the group as it is, at these ages and this lag
	ages      [3]float64
	extent    Extent
}

// Reset forgets every birth.
func (t *Track) Reset() {
	*t = Track{Model: t.Model, centre: t.centre, groups: t.groups[:0], derived: t.derived[:0]}
}

// Advance passes a step, at whose end the emitter is at (x, y).
func (t *Track) Advance(forces *Forces, x, y float64) {
	moved := geom.Length(x-t.centre.X.Low, y-t.centre.Y.Low)
	t.clock += forces.Step
	if t.repeats && moved == 0 && *forces == t.forces && t.clock-t.groups[0].last < t.groups[0].life/groupsPerLife {
		return
	}
	t.centre, t.forces, t.repeats, t.known = geom.Point(x, y, 0), *forces, false, false
	kept := 0
	for i := range t.groups {
		g := &t.groups[i]
		if t.clock-g.last > g.life+t.Model.layer.Descent+slack {
			continue
		}
		g.Forces.include(forces)
		g.travel += moved
		if kept != i {
			t.groups[kept] = *g
		}
		kept++
	}
	t.groups = t.groups[:kept]
}

// Rewind takes back the time of the latest step, in which no particle aged.
func (t *Track) Rewind() {
	t.clock = max(t.clock-t.forces.Step, 0)
	for i := range t.groups {
		g := &t.groups[i]
		g.first, g.last = min(g.first, t.clock), min(g.last, t.clock)
	}
	t.repeats, t.known = false, false
}

// Shifted notes that the latest step moved the pool's origin.
func (t *Track) Shifted(by kernel.Vec2) {
	for i := 0; by != (kernel.Vec2{}) && i < len(t.groups); i++ {
		t.repeats, t.known = false, false
		t.groups[i].shifts += geom.Length(float64(by.X), float64(by.Y))
	}
}

// add notes births during the latest step, and says whether they were just like
// those of the only group.
func (t *Track) add(o *start) bool {
	t.repeats, t.known = false, false
	if n := len(t.groups); n > 0 {
		g := &t.groups[n-1]
		same := g.start == *o && g.Forces == t.forces && g.travel == 0 && g.shifts == 0 && t.clock-g.last < g.life/groupsPerLife
		if same || t.clock-g.first < (g.life+t.Model.layer.Descent)/groupsPerLife || n == maxGroups {
			g.start.include(o)
			g.last = t.clock
			return same && n == 1
		}
	}
	t.groups = append(t.groups, group{start: *o, Forces: t.forces, first: t.clock - t.forces.Step, last: t.clock})
	return false
}

// Emitted notes births from an emitter that went from one transform to another
// during the latest step. from is already turned by turn, as in kernel.Step.
func (t *Track) Emitted(from, to geom.Affine, turn float64) {
	still := from == to && turn == 0
	if t.repeats && still && to == t.transform {
		t.groups[0].last = t.clock
		return
	}
	m := t.Model
	offset, velocity := m.births(to.Linear())
	o := start{life: max(m.layer.Life.Max, 0), scale: scaleOf(to).High, stretch: to.Stretch()}
	if from.Linear() != to.Linear() {
		earlyOffset, earlyVelocity := m.births(from.Linear())
		offset, velocity = offset.Union(earlyOffset), velocity.Union(earlyVelocity)
		// Between two sets of axes, the scale can be above both, or nothing.
		o.stretch = max(o.stretch, from.Stretch())
		o.scale = max(o.scale, o.stretch)
		offset.Z, velocity.Z = m.shape.Z.Times(geom.Span{High: o.scale}), span(m.layer.ZSpeed).Times(geom.Span{High: o.scale})
	}
	o.away, o.speed = m.away*o.stretch, m.speed.Magnitude()*o.stretch
	offset, velocity = sweptBy(offset, o.away, turn), sweptBy(velocity, o.speed, turn)
	o.source = geom.Point(from.X, from.Y, 0).Union(geom.Point(to.X, to.Y, 0))
	inherited := geom.Point(to.X-from.X, to.Y-from.Y, 0).Scaled(m.layer.InheritVelocity / t.forces.Step)
	o.position, o.velocity, o.speed = o.source.Plus(offset), velocity.Plus(inherited), o.speed+inherited.Radius()
	t.repeats, t.transform = t.add(&o) && still, to
}

// sweptBy covers vectors, which are in a box and within a radius, as they turn by an angle.
func sweptBy(box geom.Box, radius, angle float64) geom.Box {
	box = box.Plus(geom.Disc(math.Abs(angle) * radius))
	box.X, box.Y = box.X.Within(radius), box.Y.Within(radius)
	return box
}

// Found is particles that the host has seen, to be given to Track.Placed.
type Found struct {
	start
	pose int32
}

// Include adds a particle, unless it is dead. Hidden weather counts, since it will be seen again.
func (f *Found) Include(slot *kernel.Slot, pose int32) {
	at, v := slot.PositionAge, slot.VelocityLife
	if v.W = max(v.W, -v.W); at.W >= v.W {
		return
	}
	if !f.anyLife {
		f.position, f.velocity, f.anyLife, f.pose = geom.Empty, geom.Empty, true, ^pose
	}
	f.position = f.position.Union(geom.Point(float64(at.X), float64(at.Y), float64(at.Z)))
	f.velocity = f.velocity.Union(geom.Point(float64(v.X), float64(v.Y), float64(v.Z)))
	if life := float64(v.W); life > f.life {
		f.life = life
	}
	if (pose^f.pose)&^kernel.PoseLabel != 0 {
		f.scale, f.pose = max(f.scale, float64(kernel.PoseScale(pose))), pose
	}
}

// Placed notes particles, whose positions are from the pool's origin, as born in the latest step.
func (t *Track) Placed(f *Found, originX, originY float64) {
	if f.anyLife {
		o := f.start
		o.position = o.position.Plus(geom.Point(originX, originY, 0))
		o.source, o.speed = o.position, o.velocity.Radius()
		t.add(&o)
	}
}

// Extent is how far a pool's particles can show.
type Extent struct {
	// Box holds every corner of every sprite.
	Box geom.Box
	// Diagonal is the longest diagonal of any sprite.
	Diagonal float64
}

// Extent bounds the pool now, and as drawn up to lag seconds ago. Positions are
// kept in float32 from poolOrigin. If the pool is a sub-emitter, its parent's
// Extent must have been called first.
func (t *Track) Extent(parent *Track, lag float64, poolOrigin geom.Box) Extent {
	if !t.repeats {
		return t.measure(parent, lag, poolOrigin)
	}
	g := &t.groups[0]
	if ages := [3]float64{youngest(t.clock, g), t.Model.oldest(t.clock, g), lag}; !t.known || ages != t.ages {
		t.extent, t.ages, t.known = t.measure(parent, lag, poolOrigin), ages, true
	}
	return t.extent
}

// youngest is the least age in a group. A short pause in births counts as none,
// so that a low rate still has steady bounds.
func youngest(clock float64, g *group) float64 {
	if age := clock - g.last; age > min(g.life/groupsPerLife, slack) {
		return age
	}
	return 0
}

// leastFlown is the least time since any of a group was at its start. That is less than
// its youngest age if the group has been restarted.
func leastFlown(clock float64, g *group) float64 {
	return min(youngest(clock, g), max(clock-g.first, 0))
}

func (t *Track) measure(parent *Track, lag float64, poolOrigin geom.Box) Extent {
	m := t.Model
	t.derived = t.derived[:0]
	if parent != nil {
		t.derive(parent, parent.groups, poolOrigin)
		t.derive(parent, parent.derived, poolOrigin)
	}
	extent := Extent{Box: geom.Empty}
	for _, groups := range [2][]group{t.groups, t.derived} {
		for i := range groups {
			g := &groups[i]
			least, oldest := youngest(t.clock, g), m.oldest(t.clock, g)
			if least > g.life+slack {
				continue
			}
			var o outcome
			if m.layer.Swarm != nil {
				o, oldest = m.swarm(g), 0
			} else {
				o = m.extremes(g, min(leastFlown(t.clock, g), oldest), oldest, t.centre)
			}
			diagonal, streak := m.diagonal*roundedScale(g.scale), o.visibleSpeed*(1+m.layer.ZLift)*min(m.layer.Stretch, g.life)
			if m.layer.Swarm != nil {
				streak = 0 // it has no age to have travelled in
			}
			margin := o.visibleSpeed*lag + g.rounding(&o, poolOrigin, oldest)
			position := o.position.Plus(geom.Ball(margin)).Plus(geom.Disc(diagonal/2 + streak + m.layer.ZLift*(o.position.Z.Magnitude()+margin)))
			extent = Extent{extent.Box.Union(position), max(extent.Diagonal, diagonal+streak)}
		}
	}
	return extent
}

// roundedScale is the most that a pose rounds a scale up to.
func roundedScale(scale float64) float64 { return max(scale*1.001, 2e-5) }

// rounding is how far float32 can have put a particle from where it should be
// at an age. Each step rounds its position, though never by more than it has moved,
// and its age, so that it may live a little longer.
func (g *group) rounding(o *outcome, poolOrigin geom.Box, age float64) float64 {
	const precision = 1.0 / (1 << 23)
	unit := (o.position.Plus(poolOrigin.Scaled(-1)).Radius3() + g.shifts) * precision
	steps := age / min(max(g.Step, 1e-6), slack) // a prewarm's long steps are few
	late := min(steps*age*precision, 2*slack)
	return 0.01 + 4*unit + min(steps*unit, o.visibleSpeed*age) + o.visibleSpeed*(late+1e-4*age)
}

// swarm bounds Particle Life, which only walls hold.
func (m *Model) swarm(g *group) outcome {
	s := m.layer.Swarm
	if s.Walls == particles.WallsNone {
		return outcome{position: geom.Everywhere}
	}
	walls := geom.Box{X: geom.Around(s.Size.X / 2), Y: geom.Around(s.Size.Y / 2), Z: geom.Around(s.Size.Z / 2)}
	return outcome{position: walls.Union(g.position), visibleSpeed: g.velocity.Radius3() + m.swarmSpeed}
}

// derive adds the children of some of a parent's groups.
func (t *Track) derive(parent *Track, groups []group, poolOrigin geom.Box) {
	m, source := t.Model, parent.Model.layer
	t.derived = slices.Grow(t.derived, len(groups))
	for i := range groups {
		g := &groups[i]
		earliest, oldest := 0.0, parent.Model.oldest(parent.clock, g)
		// Tiles can bury a particle, whatever its response.
		buried := source.Collision.Response != particles.ResponseNone && g.Contact >= StillColliders
		diesOfAge := source.Attraction == 0 && source.Collision.Response != particles.ResponseDie && !buried
		if m.layer.Parent.On == particles.TriggerDeath && diesOfAge && !g.anyLife {
			earliest = max(min(parent.Model.shortestLife-slack, g.life), 0)
		}
		if oldest < earliest {
			continue
		}
		// A child can be born within the time that its parent skips.
		forces, headStart := g.Forces, parent.Model.headStart
		forces.Step += headStart
		at := parent.Model.extremes(g, earliest, oldest, parent.centre)
		// A particle dies on the surface that it meets, wherever that has taken it.
		if dies := source.Collision.Response == particles.ResponseDie; dies && g.Contact == MovingColliders {
			at.position = geom.Everywhere
		} else if dies && g.Contact == StillColliders {
			at.position = at.position.Plus(geom.Disc(1 + at.visibleSpeed*forces.Step))
		}
		at.position = at.position.Plus(geom.Ball(g.rounding(&at, poolOrigin, oldest)))
		scale, inherited := roundedScale(g.scale), at.visibleSpeed*math.Abs(m.layer.InheritVelocity)
		away, speed := m.away*scale, m.speed.Magnitude()*scale
		offset, velocity := geom.Disc(away), geom.Disc(speed)
		offset.Z, velocity.Z = m.shape.Z.Times(geom.Span{High: scale}), span(m.layer.ZSpeed).Times(geom.Span{High: scale})
		ahead := t.clock - parent.clock
		t.derived = append(t.derived, group{
			start: start{
				position: at.position.Plus(offset), velocity: velocity.Plus(geom.Ball(inherited)), source: at.position, away: away, speed: speed + inherited,
				life: max(m.layer.Life.Max, 0), scale: scale, stretch: scale,
			},
			Forces: forces, travel: g.travel, shifts: g.shifts, first: g.first + earliest + ahead - headStart, last: g.last + g.life + slack + ahead,
		})
	}
}
