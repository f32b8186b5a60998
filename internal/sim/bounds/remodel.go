package bounds

import (
	"github.com/hibana-go/hibana/internal/geom"
)

// Restyle changes to the model of a layer whose particles move as before.
func (t *Track) Restyle(m *Model) {
	t.Model, t.repeats, t.known = m, false, false
}

// Remodel changes to the model of a layer whose particles move differently from
// now on, without looking at them. Each group starts again from wherever the old
// model says that it can be, and still ends when it would have. Call Extent
// first. A swarm must keep its walls.
func (t *Track) Remodel(m *Model, poolOrigin geom.Box) {
	old := t.Model
	if t.Restyle(m); old.layer.Swarm != nil {
		for i := range t.groups {
			t.groups[i].velocity = t.groups[i].velocity.Union(geom.Ball(old.swarmSpeed))
		}
		return
	}
	for i := range t.groups {
		t.restart(&t.groups[i], old, poolOrigin)
	}
	// Every group is now as new as can be, so later births would join the last one.
	// If the model changed at every step, that group would never end, so start
	// another, which holds only the emitter's position.
	if n := len(t.groups); n > 0 && n < maxGroups {
		if last := t.groups[n-1]; n == 1 || last.last-t.groups[n-2].last > (last.life+m.layer.Descent)/groupsPerLife {
			last.start = start{position: t.centre, source: t.centre, life: last.life}
			t.groups = append(t.groups, last)
		}
	}
	// A sub-emitter's live particles can no longer be derived from its parent's.
	for i := range t.derived {
		g := &t.derived[i]
		if youngest(t.clock, g) > g.life+slack {
			continue
		}
		t.restart(g, old, poolOrigin)
		if len(t.groups) == 0 {
			t.groups = append(t.groups, *g)
		}
		last := &t.groups[len(t.groups)-1]
		last.start.include(&g.start)
		last.Forces.include(&g.Forces)
		last.last, last.shifts = max(last.last, g.last), max(last.shifts, g.shifts)
	}
	t.derived = t.derived[:0]
}

// restart makes a group's start all the positions and velocities that it can
// have now. Its last birth stays as it was, since that decides when it ends.
func (t *Track) restart(g *group, old *Model, poolOrigin geom.Box) {
	oldest := old.oldest(t.clock, g)
	now := old.extremes(g, min(leastFlown(t.clock, g), oldest), oldest, t.centre)
	// What forces have added to any speed is what they would give a group at rest.
	// Speeds in the plane and in z are kept apart, or each restart would multiply them.
	resting := *g
	resting.velocity, resting.speed, resting.stretch = geom.Box{}, 0, 0
	g.speed = min(g.speed+old.approach*g.stretch+old.extremes(&resting, 0, oldest, t.centre).storedSpeed, geom.Far)
	zSpeed := g.velocity.Z.Magnitude() + old.accel.Z.Magnitude()*oldest
	g.velocity = geom.Box{X: geom.Around(g.speed), Y: geom.Around(g.speed), Z: geom.Around(zSpeed)}

	margin := g.rounding(&now, poolOrigin, oldest)
	if g.position = now.position.Plus(geom.Ball(margin)); g.position.IsUnbounded() {
		g.position = geom.Everywhere
	}
	g.source, g.away = g.position, 0
	if span(old.layer.Orbit).Magnitude() != 0 {
		// An orbit's box stands for the circle inside it.
		g.source, g.away = t.centre, (g.position.X.High-g.position.X.Low)/2
	}
	g.first, g.last, g.travel, g.stretch, g.anyLife = t.clock, min(g.last, t.clock), 0, 0, true
}
