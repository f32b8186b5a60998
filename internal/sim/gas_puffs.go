package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Puff is a soft disc of fuel, heat and smoke that is yet to enter a gas, or only a push.
type Puff struct {
	At           float64 // on the gas's clock, in seconds
	X, Y, Radius float64 // in world pixels
	// Grip is how firmly the gas at the centre is given the velocity, which is in px/s.
	// What it had before falls by a factor of e for each unit.
	Grip, VelocityX, VelocityY float64
	Fuel, Heat, Smoke          float64
}

const (
	// MaxPuffs may wait for one gas. More push the oldest out.
	MaxPuffs = 4096
	// puffsInStep is the most that one layer adds in a step of the gas. More births than
	// that are stood for by fewer, stronger puffs.
	puffsInStep = 32
	// puffGrip gives the centre of a puff nearly all of its velocity.
	puffGrip = 2
)

// feedGas is stepRoot for a gas layer. Its births are planned as any layer's, so that all
// that shapes and times particles holds for puffs too. The host then takes that step itself.
func (in *Instance) feedGas(layer int, m *path, planned *births, dt float64, phase phase) {
	e, own := in.engine, &in.layers[layer]
	g := in.gasOf(layer)
	if g == nil {
		g = in.claimGas(layer)
	}
	end := g.tickStart + dt
	if g == own.gas {
		g.Now += dt
		g.tick, end = dt, g.Now
		if !g.due && in.Prewarm <= catchUp {
			g.due, e.due = true, append(e.due, g)
		}
	}
	own.gasLeft = max(own.gasLeft-dt, 0)
	if (planned.count == 0 && len(own.pool.Staged) == 0) || !in.ensureStorage() {
		in.stepRoot(layer, m, planned, dt, phase) // it counts what is dropped
		return
	}

	b, overwritten := e.batchFor(in.backend), own.pool.Overwritten
	steps, staged := len(b.Steps), len(b.Staged)
	if in.stepRoot(layer, m, planned, dt, phase); len(b.Steps) > steps {
		in.addPuffs(g, layer, &b.Steps[steps], b.Staged, b.pools[steps].born, end)
		own.gasLeft = g.life()
		if g.owner != in {
			g.owner.Wake()
		}
	}
	clear(b.pools[steps:])
	b.Steps, b.Jobs, b.pools, b.Staged = b.Steps[:steps], b.Jobs[:steps], b.pools[:steps], b.Staged[:staged]
	own.pool.Clear()
	own.track.Reset()
	own.pool.Overwritten, own.step = overwritten, -1
}

// addPuffs makes puffs of the births in a step, which ends at a time on the gas's clock.
func (in *Instance) addPuffs(g *Gas, layer int, s *kernel.Step, staged []kernel.Staged, born int, end float64) {
	l, p := in.Effect.Layers[layer], in.layers[layer].pool
	steps := max(int(math.Round(min(float64(s.Dt), catchUp)/gasStep)), 1)
	count := min(int(s.Window.Count), puffsInStep*steps, MaxPuffs)
	memory, rules := kernel.Memory{Staged: staged}, l.GasRules
	for n := range count {
		index := int32(int64(n) * int64(s.Window.Count) / int64(count))
		at, velocity, _, _, _, pose, _ := kernel.StepParticle(&memory, s, &l.Rules, &in.engine.World.Table, index)
		width := float64(kernel.PuffWidth(&l.Rules, kernel.Key(&s.Window, index), pose)) * cmp.Or(in.Variation.Size, 1)
		flown, strength := float64(min(at.W, velocity.W, s.Dt)), float64(born)/float64(count)
		puff := Puff{
			At: end - float64(min(at.W, s.Dt)), Radius: width / 2,
			X: p.OriginX + float64(at.X) - flown*float64(velocity.X), Y: p.OriginY + float64(at.Y) - flown*float64(velocity.Y),
			Fuel: rules.Fuel * strength, Heat: rules.Heat * strength, Smoke: rules.Smoke * strength,
		}
		if rules.Pushes || velocity.X != 0 || velocity.Y != 0 {
			puff.Grip, puff.VelocityX, puff.VelocityY = puffGrip, float64(velocity.X), float64(velocity.Y)
		}
		if width > 0 && max(math.Abs(puff.X), math.Abs(puff.Y), width, geom.Length(puff.VelocityX, puff.VelocityY)) <= 2*particles.MaxMagnitude {
			g.add(puff)
		}
	}
}

func (g *Gas) add(puff Puff) {
	if len(g.Puffs) == MaxPuffs {
		g.Puffs = slices.Delete(g.Puffs, 0, MaxPuffs/2)
	}
	g.Puffs = append(g.Puffs, puff)
}

// StirGas gives every gas within a circle a velocity, at its next step.
func (e *Engine) StirGas(zone particles.Zone) {
	for _, g := range e.owned {
		box := g.box()
		if box.IsEmpty() {
			continue
		}
		if box = box.Plus(geom.Disc(zone.Radius)); zone.Center.X > box.X.Low && zone.Center.X < box.X.High && zone.Center.Y > box.Y.Low && zone.Center.Y < box.Y.High {
			g.add(Puff{At: g.Now, X: zone.Center.X, Y: zone.Center.Y, Radius: zone.Radius, Grip: puffGrip, VelocityX: zone.Velocity.X, VelocityY: zone.Velocity.Y})
		}
	}
}
