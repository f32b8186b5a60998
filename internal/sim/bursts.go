package sim

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/particles"
)

// A step has room for only a few runs, all on the emitter's path. So the bursts that
// a game places itself are born on the host, by the kernel's own rules, and go to the
// backend as one run of staged particles.

// placedByGame is the run.where of a step's placed bursts, which come first.
const placedByGame int32 = 0

// Burst is a burst that the game has placed in the world.
type Burst struct {
	X, Y            float64
	Rotation, Scale float64 // of the emitter's axes
	Count           int     // for each layer, or 0 for the layer's own bursts
	Tint            int32
	UserData        int
}

// AddBurst queues a valid burst for the next step, unless most wait already.
func (in *Instance) AddBurst(b *Burst, most int) bool {
	if len(in.bursts) >= most {
		return false
	}
	in.bursts = append(in.bursts, *b)
	return true
}

// asked says that bursts of the game's wait.
func (in *Instance) asked() bool { return in.Burst > 0 || len(in.bursts) > 0 }

// ownBursts is the births in all of a layer's own bursts.
func (in *Instance) ownBursts(l *effect.Layer) float64 {
	sum := 0.0
	for _, burst := range l.Bursts {
		sum += float64(burst.Count)
	}
	return math.Round(sum * in.Intensity)
}

// births is how many a burst has in a layer, given the layer's ownBursts.
func (b *Burst) births(l *effect.Layer, own float64) int {
	if b.Count > 0 {
		own = float64(b.Count) * float64(l.BirthsPerCount())
	}
	return int(min(own, maxBirths))
}

// planAsked starts a layer's births with those that the game has asked for.
func (in *Instance) planAsked(layer int, planned *births, dt float64) {
	l := in.Effect.Layers[layer]
	age, placed := burstAge(l, dt, dt), 0
	if len(in.bursts) > 0 {
		own := in.ownBursts(in.layer(layer))
		for i := range in.bursts {
			placed = min(placed+in.bursts[i].births(l, own), maxBirths)
		}
	}
	for _, r := range [...]run{{count: placed, age: age, where: placedByGame}, {count: in.askedBirths(layer), age: age, where: kernel.AtPathEnd}} {
		if r.count > 0 {
			planned.runs[planned.count], planned.count = r, planned.count+1
		}
	}
}

// fromEmitter says that some of the births are on the emitter's path.
func (p *births) fromEmitter() bool {
	return p.count > 1 || (p.count == 1 && p.runs[0].where != placedByGame)
}

// recentre moves a pool's origin near to a step's births, and returns the step's shift.
func (in *Instance) recentre(p *pool.Pool, m *path, planned *births, staging bool) (shift kernel.Vec2) {
	wasIdle := p.Idle()
	switch {
	case planned.fromEmitter():
		shift = p.Recentre(m.to.X, m.to.Y)
	case planned.count > 0:
		shift = p.Recentre(in.bursts[0].X, in.bursts[0].Y)
	case staging:
		shift = p.Recentre(p.OriginX+float64(p.Staged[0].PositionAge.X), p.OriginY+float64(p.Staged[0].PositionAge.Y))
	}
	if wasIdle && len(in.bursts) > 0 {
		return kernel.Vec2{} // it has nothing to move, and a long shift would round the bursts
	}
	return shift
}

// transform is where a burst is born, and in which axes, in a layer's space.
func (b *Burst) transform(emitter geom.Affine, space particles.Space, scale float64) geom.Affine {
	scale *= b.Scale
	t := geom.Affine{A: scale, D: scale}.Then(emitter.Linear()).Then(geom.Rotation(b.Rotation))
	if t.X, t.Y = b.X, b.Y; space == particles.SpaceWorld {
		return t
	}
	if t = t.Then(emitter.Inverse()); !t.Within(particles.MaxMagnitude, particles.MaxMagnitude) {
		return geom.Identity // the emitter is flat, so nothing of the layer shows
	}
	return t
}

// stageBursts gives birth to the first count particles of the placed bursts, which
// are the next in a layer's ring, and adds them to the batch. The layer's step must
// have its shift and its path. It returns the run's Staged, and how many of the births it has.
func (in *Instance) stageBursts(layer, count int, lifeScale float64, step *kernel.Step) (staged int32, kept int) {
	l, own, b := in.Effect.Layers[layer], &in.layers[layer], in.engine.batchFor(in.backend)
	p, ownBursts := own.pool, in.ownBursts(in.layer(layer))
	// Births past the capacity are overwritten at once, so they are left out of the step.
	overwritten := max(count-p.Capacity, 0)
	first, done := len(b.Staged), 0

	s := *step
	s.Dt, s.RunCount = 0, 1
	in.window(layer, &s.Window)
	in.personalise(layer, &s)
	memory := kernel.Memory{}
	var found bounds.Found
	for i := 0; i < len(in.bursts) && done < count; i++ {
		burst := &in.bursts[i]
		births := min(burst.births(l, ownBursts), count-done)
		at := burst.transform(in.Transform, l.Space, in.Scale(layer))
		// The kernel adds the step's shift to every staged position.
		s.Window.Centre = kernel.Vec2{X: float32(at.X - p.OriginX), Y: float32(at.Y - p.OriginY)}
		s.FromAxes, s.ToAxes, s.Window.Birth = Axes(at), Axes(at), int32(p.Next()+uint32(done))
		s.Runs[0] = kernel.Run{End: int32(births), Staged: kernel.AtPathEnd, LifeScale: float32(lifeScale)}
		if l.Ribbon {
			s.Strand, own.Breaks = in.Strand+own.Breaks+1, own.Breaks+1
		}
		memory.Staged = b.Staged
		for index := int32(max(overwritten-done, 0)); index < int32(births); index++ {
			var born kernel.Staged
			born.PositionAge, born.VelocityLife, _, _, born.Tint, born.Pose, _ = kernel.StepParticle(&memory, &s, &l.Rules, &in.engine.World.Table, index)
			found.Include(&born.Slot, born.Pose)
			born.PositionAge.X, born.PositionAge.Y = born.PositionAge.X-step.Shift.X, born.PositionAge.Y-step.Shift.Y
			if born.VelocityLife.W > 0 {
				born.PositionAge.W = -kernel.AgeAtBirth(&in.layer(layer).Rules, kernel.Key(&s.Window, index))
			}
			born.Tint = tinted(l, born.Tint, burst.Tint)
			b.Staged = append(b.Staged, born)
		}
		p.SetUserData(uint32(s.Window.Birth), uint32(births), burst.UserData)
		p.Tinted = p.Tinted || burst.Tint != Untinted
		done += births
	}
	if l.Ribbon {
		own.Breaks++
		step.Strand = in.Strand + own.Breaks
	}
	own.track.Placed(&found, p.OriginX, p.OriginY)
	return int32(first), count - overwritten
}

// Untinted is opaque white, packed.
const Untinted int32 = -1

func anyTinted(all []kernel.Traits) bool {
	return slices.ContainsFunc(all, func(t kernel.Traits) bool { return t.Tint != Untinted })
}

// tinted multiplies a newborn's tint by its burst's. A haze takes only the opacity,
// since its colour is a direction.
func tinted(l *effect.Layer, own, by int32) int32 {
	if l.Distortion > 0 {
		by |= 0xffffff
	}
	if own == Untinted {
		return by
	}
	return kernel.PackColor(kernel.UnpackColor(own).Mul(kernel.UnpackColor(by)))
}
