package sim

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

// motion is how an emitter moved during a step.
type motion struct {
	from, to geom.Affine // from is already turned by turn
	turn     float64
}

var unmoved = motion{from: geom.Identity, to: geom.Identity}

func (in *Instance) moveTo(to geom.Affine) motion {
	from := in.Transform
	if !in.Continuous {
		from = to
		in.Strand++
	}
	in.Transform, in.Continuous = to, true
	return motionBetween(from, to)
}

func motionBetween(from, to geom.Affine) motion {
	m := motion{from: from, to: to}
	if from.Linear() == to.Linear() {
		return m
	}
	if from.Area()*to.Area() > 0 {
		m.turn = math.Atan2(from.A*to.C-from.C*to.A, from.A*to.A+from.C*to.C)
		m.from = from.Linear().Then(geom.Rotation(m.turn))
	} else {
		m.from = to // a flip has no halfway
	}
	m.from.X, m.from.Y = from.X, from.Y
	return m
}

// before is the transform with a fraction of the motion still to come.
func (m motion) before(fraction float64) geom.Affine {
	mix := func(to, from float64) float64 { return to + (from-to)*fraction }
	t := geom.Affine{A: mix(m.to.A, m.from.A), B: mix(m.to.B, m.from.B), C: mix(m.to.C, m.from.C), D: mix(m.to.D, m.from.D)}
	t = t.Then(geom.Rotation(-m.turn * fraction))
	t.X, t.Y = mix(m.to.X, m.from.X), mix(m.to.Y, m.from.Y)
	return t
}

// Axes is a transform's axes as the rules take them.
func Axes(t geom.Affine) kernel.Vec4 {
	return kernel.Vec4{X: float32(t.A), Y: float32(t.C), Z: float32(t.B), W: float32(t.D)}
}

// phase is a step's place in its tick. Staged particles are born as the tick's
// own time begins, and a burst once the emitter is where the game put it.
type phase int

const (
	warmingStep phase = iota
	earlyStep
	finalStep
)

// step adds the instance's moving pools to the engine's batch.
func (in *Instance) step(to geom.Affine, dt, worldTime float64, phase phase) {
	m := in.moveTo(to)
	distance := geom.Length(m.to.X-m.from.X, m.to.Y-m.from.Y)
	forces := in.engine.forces
	forces.Step, in.WorldTime = dt, worldTime
	for _, i := range in.Effect.StepOrder {
		l, own := in.Effect.Layers[i], &m
		if l.Space == particles.SpaceLocal {
			own = &unmoved
		}
		in.layers[i].step = -1
		in.layers[i].track.Advance(&forces, own.to.X, own.to.Y)
		if l.Parent != nil {
			in.stepChild(i, dt)
			continue
		}
		var born births
		if in.Burst > 0 && phase == finalStep {
			born.runs[0], born.count = run{count: in.Burst, age: dt, where: kernel.AtPathEnd}, 1
		}
		if in.Emitting {
			born.schedule(l, &in.Playhead, &in.layers[i].fraction, dt, distance)
		}
		in.stepRoot(i, own, &born, dt, phase)
	}
	if phase == finalStep {
		in.Burst = 0
	}
	in.Clock += dt
	in.touch()
}

// addStep appends a step for a layer, with all that the schedule does not decide.
func (in *Instance) addStep(layer int, dt float64) *kernel.Step {
	b, l := in.engine.batchFor(in.backend), in.Effect.Layers[layer]
	in.layers[layer].step = len(b.Steps)
	b.Steps = slices.Grow(b.Steps, 1)[:len(b.Steps)+1]
	b.Jobs = append(b.Jobs, backend.Job{Page: in.region.Page, Layer: l})
	if l.Collision.Report {
		b.reporters = append(b.reporters, reporter{len(b.Jobs) - 1, in, layer, in.serial})
	}
	s := &b.Steps[len(b.Steps)-1]
	*s = kernel.Step{Dt: float32(dt), Strand: in.Strand}
	in.engine.Stepped = true
	return s
}

func (in *Instance) stepRoot(layer int, m *motion, planned *births, dt float64, phase phase) {
	l, p, track := in.Effect.Layers[layer], in.layers[layer].pool, &in.layers[layer].track
	p.Advance(dt)
	staging := len(p.Staged) > 0 && phase != warmingStep
	if p.Count == 0 && !staging && planned.count == 0 {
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

	s, born := in.addStep(layer, dt), 0
	originX, originY := p.OriginX, p.OriginY
	if planned.count > 0 {
		s.Shift = p.Recentre(m.to.X, m.to.Y)
		track.Emitted(m.from, m.to, m.turn)
	} else if staging {
		s.Shift = p.Recentre(p.OriginX+float64(p.Staged[0].PositionAge.X), p.OriginY+float64(p.Staged[0].PositionAge.Y))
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
		b := in.engine.batchFor(in.backend)
		born = len(p.Staged)
		s.Runs[0], s.RunCount = kernel.Run{End: int32(born), Staged: int32(len(b.Staged))}, 1
		b.Staged, p.Staged = append(b.Staged, p.Staged...), p.Staged[:0]
		p.Add(born, float64(longest)+l.Descent-dt, 0)
	}
	for _, r := range planned.runs[:planned.count] {
		born += r.count
		s.Runs[s.RunCount] = kernel.Run{End: int32(born), Age: float32(r.age), Spacing: float32(r.spacing), Staged: r.where}
		s.RunCount++
		p.Add(r.count, l.Held()-r.age, r.spacing)
	}

	track.Shifted(s.Shift)
	in.window(layer, &s.Window)
	s.Newborn = int32(p.Count - born)
	s.From = kernel.Vec2{X: float32(m.from.X - p.OriginX), Y: float32(m.from.Y - p.OriginY)}
	s.Velocity = kernel.Vec2{X: float32((m.to.X - m.from.X) / dt), Y: float32((m.to.Y - m.from.Y) / dt)}
	s.FromAxes, s.ToAxes, s.Turn = Axes(m.from), Axes(m.to), float32(m.turn)
	if l.Swarm != nil {
		s.CellsX, s.CellsY, s.CellsZ = l.Cells(p.Count)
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
	s.Shift, s.Newborn, s.Strand = source.Shift, max(source.Newborn, 0)*int32(children), 0
	in.layers[layer].track.Shifted(s.Shift)
	s.ParentProgram, s.ParentBase, s.ParentCapacity = source.Window.Program, source.Window.Base, source.Window.Capacity
	s.ParentBirth, s.ParentSeed = source.Window.Birth, source.Window.Seed
}

// prewarmStep is coarse, to save work, and fine enough for turbulence. In seconds.
const prewarmStep = 1.0 / 30

// beginPrewarm skips the part of a prewarm that no live particle would remember.
func (in *Instance) beginPrewarm() {
	remembered := 0.0
	for _, l := range in.Effect.Layers {
		remembered = max(remembered, min(l.Held(), particles.MaxLife))
	}
	if in.Prewarm > remembered {
		in.Clock, in.Prewarm = in.Clock+in.Prewarm-remembered, remembered
	}
}
