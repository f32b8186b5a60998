package sim

import (
	"math"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/particles"
)

// path is how an emitter moved during a step. Births are spread along it.
type path struct {
	from, to geom.Affine // from is already turned by turn
	turn     float64
	// Where the emitter was a step ago, for the velocity that births inherit. It
	// differs from from only when the emitter is resuming.
	startX, startY float64
}

var unmoved = path{from: geom.Identity, to: geom.Identity}

func pathBetween(from, to geom.Affine) path {
	p := path{from: from, to: to, startX: from.X, startY: from.Y}
	if from.Linear() == to.Linear() {
		return p
	}
	if from.Area()*to.Area() > 0 {
		p.turn = math.Atan2(from.A*to.C-from.C*to.A, from.A*to.A+from.C*to.C)
		p.from = from.Linear().Then(geom.Rotation(p.turn))
	} else {
		p.from = to // a flip has no halfway
	}
	p.from.X, p.from.Y = from.X, from.Y
	return p
}

// before is the transform with a fraction of the path still to come.
func (p *path) before(fraction float64) geom.Affine {
	mix := func(to, from float64) float64 { return to + (from-to)*fraction }
	t := geom.Affine{A: mix(p.to.A, p.from.A), B: mix(p.to.B, p.from.B), C: mix(p.to.C, p.from.C), D: mix(p.to.D, p.from.D)}
	t = t.Then(geom.Rotation(-p.turn * fraction))
	t.X, t.Y = mix(p.to.X, p.from.X), mix(p.to.Y, p.from.Y)
	return t
}

// moveTo puts the emitter where a step of dt seconds ends.
func (in *Instance) moveTo(to geom.Affine, dt float64) path {
	start, from := in.Transform, in.Transform
	if !in.Continuous {
		start = to
	}
	if !in.Continuous || in.Resuming {
		from = to
		in.Strand++
	}
	in.record(to, dt)
	in.Resuming = false
	p := pathBetween(from, to)
	p.startX, p.startY = start.X, start.Y
	return p
}

// record notes the emitter's transform after some seconds, and its velocity.
func (in *Instance) record(to geom.Affine, seconds float64) {
	in.VelocityX, in.VelocityY = 0, 0
	if in.Continuous && seconds > timeSlack {
		in.VelocityX, in.VelocityY = (to.X-in.Transform.X)/seconds, (to.Y-in.Transform.Y)/seconds
	}
	in.Transform, in.Continuous = to, true
}

// WatchesMotion says that births take on the emitter's velocity, so that the
// instance needs Follow while it is not stepped.
func (in *Instance) WatchesMotion() bool {
	for _, l := range in.Effect.Layers {
		if l.InheritVelocity != 0 && l.Parent == nil && l.Space == particles.SpaceWorld {
			return true
		}
	}
	return false
}

// Rest says that the instance's next births will not go on from its last: it is
// idle, or starts again. They are born where the emitter then is.
func (in *Instance) Rest() {
	in.Continuous = in.Continuous && in.WatchesMotion()
	in.Resuming = in.Continuous
}

// Follow tells an instance that is not being stepped where its emitter is, some
// seconds of its own time after the last call or step.
func (in *Instance) Follow(to geom.Affine, seconds float64) {
	in.record(to, seconds)
	in.Resuming = true
}

// maxSwerve is how many pixels an idle emitter may be from where its velocity
// would have taken it, in the tick that it resumes, and still count as moving.
const maxSwerve = 32

// detectJump tells an emitter that resumes as it rides along from one that the game
// has just put somewhere else, whose births must not be flung away. One that
// restarts is taken to have been put there unless it keeps to its course.
func (in *Instance) detectJump(to geom.Affine, dt float64) {
	if !in.Resuming || dt <= 0 {
		return
	}
	aheadX, aheadY := in.VelocityX*dt, in.VelocityY*dt
	allowed := geom.Length(aheadX, aheadY) / 2
	if in.Clock > 0 || !in.Emitting {
		allowed += maxSwerve
	}
	if geom.Length(to.X-in.Transform.X-aheadX, to.Y-in.Transform.Y-aheadY) > allowed {
		in.Continuous = false
	}
}
