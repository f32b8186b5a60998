package sim

import (
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/particles"
)

const (
	// gasStep is the seconds in each step of a gas, whatever the tick rate, because a grid
	// blurs by the step. It is shorter only in slow motion, which would otherwise stutter.
	gasStep = 1.0 / 60
	// catchUp is the most seconds that a gas runs at once, as it does in a prewarm.
	catchUp = 4
	// smokeFolds is how many times smoke thins by a factor of e in a layer's Life.
	smokeFolds = 4
	// zoneGrip is how fast gas takes on the wind at the centre of a zone, in 1/s.
	zoneGrip = 12
)

// stepGases brings the gases whose owners have stepped up to date.
func (e *Engine) stepGases() {
	for _, g := range e.due {
		g.due = false
		if g.Now-g.Done > catchUp {
			g.Done = g.Now - catchUp
			g.Puffs = slices.DeleteFunc(g.Puffs, func(p Puff) bool { return p.At < g.Done })
		}
		if g.grid != nil && g.grid.backend == e.Backends.CPU() && e.Backends.OnScreen {
			if to := e.gasBackend(g.owner.Effect, g.owner.backend); to != g.grid.backend {
				e.moveGas(g, to) // it began before the game did
			}
		}
		step := gasStep * e.paceOf(g.owner)
		for g.busy() && g.Now-g.Done > step*(1-1e-6) {
			e.stepGas(g, step)
		}
		if !g.busy() {
			// Keeping the part of a step that has passed keeps the steps in time with the owner's clock.
			passed := g.Now - g.Done
			e.clearGas(g)
			g.Now = max(passed-step*math.Floor(passed/step+1e-6), 0)
		}
		g.tickStart = g.Now
	}
	clear(e.due)
	e.due = e.due[:0]
}

// paceOf is how fast an instance's time runs, up to 1.
func (e *Engine) paceOf(in *Instance) float64 {
	const slowest = 1.0 / 64
	if in.LastStep <= 0 || in.LastStep >= e.TickSeconds {
		return 1
	}
	return max(in.LastStep/e.TickSeconds, slowest)
}

func (e *Engine) stepGas(g *Gas, dt float64) {
	if g.grid == nil && !e.beginGas(g) {
		return
	}
	s, rules := &e.gasStep, g.rules()
	*s = gas.Step{Dt: float32(dt), Seed: g.owner.layers[g.layer].pool.Seed}
	x, y := e.cornerFor(g)
	const farthest = particles.MaxGasSide // a shift that leaves nothing of any grid
	s.ShiftX, s.ShiftY = int32(min(max(x-g.CornerX, -farthest), farthest)), int32(min(max(y-g.CornerY, -farthest), farthest))
	g.CornerX, g.CornerY, g.Done = x, y, g.Done+dt
	s.OriginX, s.OriginY = int32(int64(x)), int32(int64(y))
	g.setPhysics(s, rules)
	e.addWind(g, s, rules)
	g.takePuffs(s)
	if err := g.grid.field.Step(s, g.grid.walls.update(e.World, g)); err != nil {
		e.gasFailed(g, g.grid.backend, err)
		return
	}
	e.Stepped = true
	if e.changed(g); g.Done >= g.Clears-timeSlack && len(g.Puffs) == 0 {
		e.clearGas(g)
	}
}

// beginGas gives a clear gas a grid, and says whether it could.
func (e *Engine) beginGas(g *Gas) bool {
	rules, on := g.rules(), e.gasBackend(g.owner.Effect, g.owner.backend)
	grid, err := e.newGrid(on, rules.Grid)
	if err != nil {
		e.gasFailed(g, on, err)
		return false
	}
	g.grid, g.Scale = grid, min(max(g.owner.Transform.Scale()*g.owner.Scale(g.layer), 1e-3), 1e3)
	g.Cell = rules.CellSize * g.Scale
	g.CornerX, g.CornerY = e.cornerFor(g)
	return true
}

// cornerFor is where a gas's grid should be, in whole cells.
func (e *Engine) cornerFor(g *Gas) (x, y float64) {
	rules := g.rules()
	x, y = g.owner.Transform.X, g.owner.Transform.Y
	if view := e.World.View; rules.FollowView && !view.IsEmpty() {
		x, y = (view.X.Low+view.X.High)/2, (view.Y.Low+view.Y.High)/2
	}
	x, y = (x+rules.Offset.X*g.Scale)/g.Cell, (y+rules.Offset.Y*g.Scale)/g.Cell
	return math.Round(x - float64(g.grid.Columns)/2), math.Round(y - float64(g.grid.Rows)/2)
}

// inCells converts a velocity or an acceleration from pixels.
func (g *Gas) inCells(x, y float64) kernel.Vec2 {
	const most = 1e7 // keeps the solver's products finite
	return kernel.Vec2{X: float32(min(max(x/g.Cell, -most), most)), Y: float32(min(max(y/g.Cell, -most), most))}
}

// onGrid converts a position in the world to cells from the grid's corner.
func (g *Gas) onGrid(x, y float64) kernel.Vec2 {
	return g.inCells(x-g.CornerX*g.Cell, y-g.CornerY*g.Cell)
}

func (g *Gas) setPhysics(s *gas.Step, rules *effect.GasRules) {
	s.Lift, s.Weight = g.inCells(0, -rules.Buoyancy*g.Scale), g.inCells(rules.Gravity.X*g.Scale, rules.Gravity.Y*g.Scale)
	s.Vorticity, s.Drag = float32(rules.Vorticity), float32(rules.Drag+rules.Wind)
	s.BurnRate, s.BurnHeat, s.BurnSmoke, s.Expansion = float32(rules.BurnRate), 1, float32(rules.Soot), float32(rules.Expansion)
	s.Cooling, s.SmokeDecay = float32(rules.Cooling), float32(smokeFolds/g.life())
	// A push that lasts for half of a cycle of the pattern gives the gas about Strength.
	t := &rules.Turbulence
	s.Turbulence, s.TurbulenceSize = g.inCells(2*t.Strength*t.Frequency*g.Scale, 0).X, max(g.inCells(t.Scale*g.Scale, 0).X, 1)
	s.Clock = float32(math.Mod(g.Done*t.Frequency, 256))
}

// addWind blows the steady wind and its gusts over the whole grid, and makes a fan of each zone.
func (e *Engine) addWind(g *Gas, s *gas.Step, rules *effect.GasRules) {
	if s.Wind = g.inCells(0, -rules.Updraft*g.Scale); rules.Wind == 0 {
		return
	}
	box, w := g.box(), e.World
	zones := w.Table.ZoneCount
	w.Table.ZoneCount = 0
	air := w.WindAt((box.X.Low+box.X.High)/2, (box.Y.Low+box.Y.High)/2)
	w.Table.ZoneCount = zones
	// Drag holds gas back from the wind, as it does particles.
	followed := rules.Wind / (rules.Wind + rules.Drag)
	s.Wind = s.Wind.Add(g.inCells(air.X*followed, air.Y*followed))
	for _, zone := range w.Wind.Zones {
		air := w.WindAt(zone.Center.X, zone.Center.Y)
		g.addSource(s, &Puff{X: zone.Center.X, Y: zone.Center.Y, Radius: zone.Radius, Grip: zoneGrip * float64(s.Dt), VelocityX: air.X, VelocityY: air.Y})
	}
}

// takePuffs moves the puffs that fall before the end of a step into it, as far as they fit.
func (g *Gas) takePuffs(s *gas.Step) {
	const slack = 1e-6 // seconds; births are timed in float32
	waiting := g.Puffs[:0]
	for i := range g.Puffs {
		p := &g.Puffs[i]
		if p.At > g.Done+slack || int(s.SourceCount) == len(s.Sources) {
			waiting = append(waiting, *p)
		} else if g.addSource(s, p) && p.Fuel+p.Heat+p.Smoke > 0 {
			g.Clears = g.Done + g.life()
		}
	}
	g.Puffs = waiting
}

// addSource adds a puff to a step, unless it misses the grid.
func (g *Gas) addSource(s *gas.Step, p *Puff) bool {
	at, radius := g.onGrid(p.X, p.Y), g.inCells(p.Radius, 0).X
	if at.X < -radius || at.Y < -radius || at.X > float32(g.grid.Columns)+radius || at.Y > float32(g.grid.Rows)+radius {
		return false
	}
	amount := func(v float64) float32 { return float32(min(v, particles.MaxMagnitude)) }
	s.Sources[s.SourceCount] = gas.Source{
		From: at, To: at, Radius: radius, Grip: float32(p.Grip), Velocity: g.inCells(p.VelocityX, p.VelocityY),
		Amount: kernel.Vec3{X: amount(p.Fuel), Y: amount(p.Heat), Z: amount(p.Smoke)},
	}
	s.SourceCount++
	return true
}

// changed notes that a gas's cells or its rules have changed.
func (e *Engine) changed(g *Gas) {
	g.owner.touch()
	rules, picture := g.rules(), &g.grid.picture
	sin, cos := math.Sincos(rules.LightAngle)
	picture.Look.ToLight, picture.Look.Shadow = kernel.Vec2{X: float32(sin), Y: float32(-cos)}, float32(rules.Shadow)
	picture.Look.CornerX, picture.Look.CornerY, picture.Revision = int32(int64(g.CornerX)), int32(int64(g.CornerY)), e.revision
}

// carryRiders follows a batch's step, and drags its particles along with the gases that they ride.
func (e *Engine) carryRiders(b *batch) {
	// A failure may empty the batch.
	for i := 0; i < len(b.pools); i++ {
		in, l := b.pools[i].instance, b.Jobs[i].Layer
		if l.Ride == nil {
			continue
		}
		g := in.ridden(l)
		if g != nil && g.grid != nil && in.backend == e.Backends.GPU() && g.grid.backend != in.backend {
			e.moveGas(g, in.backend)
		}
		if g == nil || g.grid == nil || in.backend == nil {
			continue
		}
		field, p := e.fieldOn(g, in.backend), in.layers[b.pools[i].layer].pool
		if field == nil {
			continue
		}
		s := &b.Steps[i]
		e.ride = gas.Ride{
			Window: s.Window, Corner: kernel.Vec2{X: float32(g.CornerX*g.Cell - p.OriginX), Y: float32(g.CornerY*g.Cell - p.OriginY)},
			CellSize: float32(g.Cell), Grip: float32(-math.Expm1(-l.Ride.Grip * float64(s.Dt))), Dt: s.Dt, MaxSpeed: float32(l.MaxSpeed),
		}
		if err := field.Carry(b.Jobs[i].Page, &e.ride); err != nil {
			e.gasFailed(g, in.backend, err)
		}
	}
}

// ridden returns the gas that a layer rides, or nil.
func (in *Instance) ridden(rider *effect.Layer) *Gas {
	for i, l := range in.Effect.Layers {
		if l.Gas != nil && l.Name == rider.Ride.Gas {
			return in.gasOf(i)
		}
	}
	return in.engine.sharedGas(rider.Ride.Gas)
}
