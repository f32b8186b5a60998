package sim

import (
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

// Axes is a transform's axes as the kernel takes them.
func Axes(t geom.Affine) kernel.Vec4 {
	return kernel.Vec4{X: float32(t.A), Y: float32(t.C), Z: float32(t.B), W: float32(t.D)}
}

// phase says which of a tick's steps one is. Staged particles are born in the
// first that is not part of a prewarm, and the game's bursts in the last, when the
// emitter is where the game put it.
type phase int

const (
	warmingStep phase = iota
	earlyStep
	finalStep
	frozenStep // a final step in which only the newborn move
)

// step adds the instance's moving pools to the engine's batch.
func (in *Instance) step(to geom.Affine, dt, worldTime float64, phase phase) {
	moved := in.moveTo(to, dt)
	forces := in.engine.forces
	forces.Step, in.WorldTime = dt, worldTime+in.TimeShift
	forces.Pull += in.attractorPull()
	planned := in.planBirths(&moved, dt, phase)
	for _, i := range in.Effect.StepOrder {
		l, own := in.Effect.Layers[i], &moved
		if l.Space == particles.SpaceLocal {
			own = &unmoved
		}
		var scaled path
		if in.Variation.Scale != 0 && l.Parent == nil && planned[i].count > 0 {
			scaled = own.scaled(in.Scale(i))
			own = &scaled
		}
		in.layers[i].step = -1
		in.layers[i].track.Advance(&forces, own.to.X, own.to.Y)
		if l.Parent != nil {
			in.stepChild(i, dt)
		} else if l.Gas != nil {
			in.feedGas(i, own, &planned[i], dt, phase)
		} else {
			in.stepRoot(i, own, &planned[i], dt, phase)
		}
	}
	if phase >= finalStep {
		in.Burst, in.bursts = 0, in.bursts[:0]
	}
	if phase == frozenStep {
		in.narrowToNewborn()
	}
	in.Clock += dt
	in.touch()
}

// planBirths passes time in each root layer's ring, and returns its births in the
// step, by layer. They last until the next call, for any instance.
func (in *Instance) planBirths(moved *path, dt float64, phase phase) []births {
	e := in.engine
	e.planned = slices.Grow(e.planned[:0], len(in.layers))[:len(in.layers)]
	distance := geom.Length(moved.to.X-moved.from.X, moved.to.Y-moved.from.Y)
	for i := range in.layers {
		if in.Effect.Layers[i].Parent != nil {
			continue
		}
		in.readCountedShape(i)
		l, own, planned := in.layer(i), &in.layers[i], &e.planned[i]
		own.pool.Advance(dt)
		planned.count = 0
		if in.asked() && phase >= finalStep {
			in.planAsked(i, planned, dt)
		}
		if in.Emitting {
			planned.schedule(l, &in.Playhead, own, dt, distance)
		}
		if l.MaxLive > 0 {
			planned.holdBack(l, own.pool)
		}
		if isLong(dt) {
			// What is gone by the end of the step, descendants and all, needs no slot.
			if own.pool.Advance(0); own.pool.Count == 0 {
				own.pool.Skip(planned.dropOlderThan(l.Held() + particles.MaxStep))
			}
		}
		in.makeRoom(i, planned.total())
	}
	return e.planned
}

// addStep appends a step for a layer, with all that the schedule does not decide.
func (in *Instance) addStep(layer int, dt float64) *kernel.Step {
	b, l := in.engine.batchFor(in.backend), in.Effect.Layers[layer]
	in.layers[layer].step = len(b.Steps)
	b.Steps = slices.Grow(b.Steps, 1)[:len(b.Steps)+1]
	b.Jobs = append(b.Jobs, backend.Job{Page: in.region.Page, Layer: l})
	b.pools = append(b.pools, steppedPool{instance: in, layer: layer})
	if l.Reported() != 0 {
		b.reporters = append(b.reporters, reporter{job: len(b.Jobs) - 1, instance: in, layer: layer, serial: in.serial})
	}
	s := &b.Steps[len(b.Steps)-1]
	*s = kernel.Step{Dt: float32(dt), Strand: in.Strand + in.layers[layer].Breaks}
	in.engine.Stepped = true
	return s
}

func (in *Instance) stepRoot(layer int, m *path, planned *births, dt float64, phase phase) {
	l, p, track := in.Effect.Layers[layer], in.layers[layer].pool, &in.layers[layer].track
	staging := len(p.Staged) > 0 && phase != warmingStep
	if (p.Count == 0 || phase == frozenStep) && !staging && planned.count == 0 {
		return
	}
	if l.Waiting() {
		in.engine.readShape(in, l)
	}
	if !in.ensureStorage() {
		p.Dropped += int64(len(p.Staged))
		p.Staged = p.Staged[:0]
		for _, r := range planned.runs[:planned.count] {
			p.Dropped += int64(r.count)
		}
		return
	}

	s, born, b := in.addStep(layer, dt), 0, in.engine.batchFor(in.backend)
	originX, originY, varied := p.OriginX, p.OriginY, in.layer(layer)
	followsView := in.followView(layer, s)
	if followsView && phase != frozenStep {
		s.Shift = in.recentreOnView(p)
	} else if phase != frozenStep || p.Count == 0 { // a frozen step would not shift the older particles
		s.Shift = in.recentre(p, m, planned, staging)
	}
	if planned.count > 0 {
		in.followPath(layer, s, b)
	}
	if planned.fromEmitter() {
		from := m.from
		from.X, from.Y = m.startX, m.startY
		track.Emitted(from, m.to, m.turn)
	}
	if !staging {
		p.ShiftStaged(s.Shift)
	} else {
		var found bounds.Found
		longest := float32(0)
		for i := range p.Staged {
			staged := &p.Staged[i]
			found.Include(&staged.Slot, staged.Pose)
			longest = max(longest, staged.VelocityLife.W-staged.PositionAge.W)
		}
		track.Placed(&found, originX, originY)
		born = len(p.Staged)
		age := burstAge(l, dt, dt)
		s.Runs[0], s.RunCount = kernel.Run{End: int32(born), Age: float32(age), Staged: int32(len(b.Staged))}, 1
		b.Staged = append(b.Staged, p.Staged...)
		p.AddStaged(float64(longest) + varied.Descent - age)
	}
	for _, r := range planned.runs[:planned.count] {
		scale, where, count := lifeScale(l, r, in.Clock+dt-l.Delay), r.where, r.count
		if where == placedByGame {
			where, count = in.stageBursts(layer, r.count, scale, s)
		}
		born += count
		s.Runs[s.RunCount] = kernel.Run{End: int32(born), Age: float32(r.age), Spacing: float32(r.spacing), Staged: where, LifeScale: float32(scale)}
		s.RunCount++
		takeSlots(varied, p, r, scale)
	}

	if followsView {
		track.Scattered()
	}
	track.Shifted(s.Shift)
	in.window(layer, &s.Window)
	in.personalise(layer, s)
	s.Newborn, b.pools[len(b.pools)-1].born = int32(p.Count-born), born
	if !p.Alive() {
		s.Expired = 1
	}
	s.From = kernel.Vec2{X: float32(m.from.X - p.OriginX), Y: float32(m.from.Y - p.OriginY)}
	s.Velocity = kernel.Vec2{X: float32((m.to.X - m.startX) / dt), Y: float32((m.to.Y - m.startY) / dt)}
	s.FromAxes, s.ToAxes, s.Turn = Axes(m.from), Axes(m.to), float32(m.turn)
	if l.Swarm != nil {
		s.CellsX, s.CellsY, s.CellsZ = l.Cells(p.Count)
		if isLong(dt) {
			s.Dt = particles.MaxStep // a swarm has no closed form, and no age to keep
		}
	}
}

func (in *Instance) stepChild(layer int, dt float64) {
	l, p := in.Effect.Layers[layer], in.layers[layer].pool
	parent, children := &in.layers[l.ParentIndex], int(l.Rules.ChildrenPerParent)
	if l.Waiting() && parent.step >= 0 {
		in.engine.readShape(in, l)
	}
	p.Follow(&parent.pool.Ring, children)
	if parent.step < 0 || in.failure != nil {
		return
	}
	p.OriginX, p.OriginY = parent.pool.OriginX, parent.pool.OriginY
	s, b := in.addStep(layer, dt), in.engine.batchFor(in.backend)
	source := &b.Steps[parent.step]
	b.Jobs[len(b.Jobs)-1].Parent = in.Effect.Layers[l.ParentIndex]
	in.window(layer, &s.Window)
	in.personalise(layer, s)
	s.Shift, s.Newborn, s.Strand = source.Shift, max(source.Newborn, 0)*int32(children), 0
	in.layers[layer].track.Shifted(s.Shift)
	s.Parent, s.Expired = source.Window, source.Expired
}

// undoStep takes back a step that the backend did not take. The slots of its births
// were never written, and the other particles have not aged. Parents come first.
func (in *Instance) undoStep(layer, born int, s *kernel.Step) {
	l, p := in.Effect.Layers[layer], in.layers[layer].pool
	in.layers[layer].track.Rewind()
	if l.Parent != nil {
		parent := in.layers[l.ParentIndex].pool
		p.Follow(&parent.Ring, int(l.Rules.ChildrenPerParent))
		p.OriginX, p.OriginY = parent.OriginX, parent.OriginY
		return
	}
	p.Retract(born, float64(s.Dt))
	p.OriginX, p.OriginY = p.OriginX+float64(s.Shift.X), p.OriginY+float64(s.Shift.Y)
	p.ShiftStaged(s.Shift.Scale(-1))
}
