package main

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// Speeds are in pixels a tick.
const (
	shipSpeed   = 6
	bulletSpeed = 4.2
	bulletCount = 500
	hitStop     = 6 // ticks
)

type bullet struct {
	at, velocity particles.Vec2
	flying       bool
	trail        emitters.Emitter
}

type enemy struct {
	at             particles.Vec2
	kind           *kind
	health, wobble float64
}

// A kind of enemy has the colour of its hull, its sparks and its explosion.
type kind struct {
	radius, health, speed float64
	color                 particles.Color
	gems                  int
}

var kinds = []*kind{
	{radius: 13, health: 3, speed: 2.2, color: particles.Hex(0x20e040, 1), gems: 4},
	{radius: 20, health: 11, speed: 1.6, color: particles.Hex(0xe020c0, 1), gems: 10},
	{radius: 34, health: 34, speed: 1.2, color: particles.Hex(0xff6010, 1), gems: 50},
}

type game struct {
	effects
	random  *rand.Rand
	ship    particles.Vec2
	bullets []bullet
	enemies []enemy
	path    []particles.Vec2

	ticks, frozen, nextBullet int
	dropped, collected        int // gems
}

func newGame(fx *emitters.System, seed uint64) (g *game, err error) {
	g = &game{random: rand.New(rand.NewPCG(seed, 0)), ship: particles.Vec2{X: 150, Y: 270}, bullets: make([]bullet, bulletCount)}
	if g.effects, err = newEffects(fx, g.bullets); err != nil {
		return nil, err
	}
	for i := range 9 {
		g.enter(420 + 65*float64(i))
	}
	return g, nil
}

func (g *game) enter(x float64) {
	k := kinds[[]int{0, 0, 0, 1, 1, 2}[g.random.IntN(6)]]
	at := particles.Vec2{X: x, Y: 60 + (demo.Height-120)*g.random.Float64()}
	g.enemies = append(g.enemies, enemy{at: at, kind: k, health: k.health, wobble: 2 * math.Pi * g.random.Float64()})
}

func (g *game) update(c controls) error {
	for _, hit := range g.fx.Hits() {
		if hit.Kind == particles.HitAbsorption {
			g.collected++
		}
	}
	if g.frozen > 0 {
		if g.frozen--; g.frozen > 0 {
			return nil
		}
	}
	if g.ticks++; g.ticks%24 == 0 {
		g.enter(demo.Width + 40)
	}
	err := errors.Join(g.fly(c), g.fire(), g.moveBullets(), g.aimBeam(c.beam), g.strike(c.lightning), g.moveEnemies())
	timeScale := 1.0
	if g.frozen > 0 {
		timeScale = 0
	}
	return cmp.Or(err, g.fx.Root().SetTimeScale(timeScale))
}

func (g *game) fly(c controls) error {
	step := func(from, to, size float64) float64 {
		return min(max(from+min(max(to-from, -shipSpeed), shipSpeed), 20), size-20)
	}
	g.ship = particles.Vec2{X: step(g.ship.X, c.towardX, demo.Width), Y: step(g.ship.Y, c.towardY, demo.Height)}
	return errors.Join(
		g.exhaust.SetPosition(g.ship.X-16, g.ship.Y),
		g.gems.SetAttractor(particles.Attractor{Position: g.ship, Strength: 1500, Absorb: 20}))
}

// fire sends out streams that sweep across each other. Each takes a bullet that has landed.
func (g *game) fire() (err error) {
	const streams = 4
	for stream := range streams {
		for tried := 0; g.bullets[g.nextBullet].flying; tried++ {
			if g.nextBullet = (g.nextBullet + 1) % bulletCount; tried == bulletCount {
				return err
			}
		}
		b := &g.bullets[g.nextBullet]
		sin, cos := math.Sincos(0.42 * math.Sin(float64(g.ticks)/17+2*math.Pi*float64(stream)/streams))
		b.at, b.velocity, b.flying = particles.Vec2{X: g.ship.X + 20, Y: g.ship.Y}, particles.Vec2{X: bulletSpeed * cos, Y: bulletSpeed * sin}, true
		b.trail.Restart()
		err = cmp.Or(err, b.trail.Teleport(b.at.X, b.at.Y))
	}
	return err
}

func (g *game) flying() (count int) {
	for _, b := range g.bullets {
		if b.flying {
			count++
		}
	}
	return count
}

func distance(a, b particles.Vec2) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func (g *game) moveBullets() (err error) {
	for i := range g.bullets {
		b := &g.bullets[i]
		if !b.flying {
			continue
		}
		b.at.X, b.at.Y = b.at.X+b.velocity.X, b.at.Y+b.velocity.Y
		b.flying = b.at.X < demo.Width && b.at.Y > 0 && b.at.Y < demo.Height
		if hit := slices.IndexFunc(g.enemies, func(e enemy) bool { return distance(e.at, b.at) < e.kind.radius }); hit >= 0 {
			b.flying, err = false, cmp.Or(err, g.wound(&g.enemies[hit], b.at, 0.5))
		}
		if !b.flying {
			b.trail.Stop()
		}
		err = cmp.Or(err, b.trail.SetPosition(b.at.X, b.at.Y))
	}
	return err
}

// wound throws sparks out along the hull's normal. One emitter serves every hit of a tick.
func (g *game) wound(e *enemy, at particles.Vec2, damage float64) error {
	e.health -= damage
	return g.sparks.BurstAt(at.X, at.Y, &emitters.BurstOptions{Rotation: math.Atan2(at.Y-e.at.Y, at.X-e.at.X), Tint: e.kind.color})
}

// aimBeam reaches from the ship to the first enemy ahead of it.
func (g *game) aimBeam(on bool) error {
	end := particles.Vec2{X: demo.Width + 20, Y: g.ship.Y}
	var struck *enemy
	for i, e := range g.enemies {
		if off := math.Abs(e.at.Y - g.ship.Y); on && off < e.kind.radius && e.at.X > g.ship.X && e.at.X < end.X {
			struck, end.X = &g.enemies[i], e.at.X-math.Sqrt(e.kind.radius*e.kind.radius-off*off)
		}
	}
	g.path = append(g.path[:0], particles.Vec2{X: g.ship.X + 18, Y: g.ship.Y}, end)
	err := trace(g.beam, g.path, on)
	if struck != nil {
		err = cmp.Or(err, g.wound(struck, end, 1.2))
	}
	return err
}

// strike chains lightning through the first three enemies.
func (g *game) strike(on bool) (err error) {
	slices.SortStableFunc(g.enemies, func(a, b enemy) int { return cmp.Compare(a.at.X, b.at.X) })
	g.path = append(g.path[:0], g.ship)
	for i := 0; on && i < min(len(g.enemies), 3); i++ {
		g.path = append(g.path, g.enemies[i].at)
		g.enemies[i].health -= 0.1
	}
	return trace(g.lightning, g.path, len(g.path) > 1)
}

// trace lays an emitter's births along a path, or switches them off.
func trace(e emitters.Emitter, path []particles.Vec2, on bool) error {
	if !on {
		return e.SetIntensity(0)
	}
	return cmp.Or(e.SetIntensity(1), e.SetPath(path...))
}

func (g *game) moveEnemies() (err error) {
	for i := range g.enemies {
		e := &g.enemies[i]
		e.at.X, e.at.Y = e.at.X-e.kind.speed, e.at.Y+0.7*math.Sin(float64(g.ticks)/30+e.wobble)
		if e.health <= 0 {
			err = cmp.Or(err, g.explode(e))
		}
	}
	g.enemies = slices.DeleteFunc(g.enemies, func(e enemy) bool { return e.health <= 0 || e.at.X < -50 })
	return err
}

func (g *game) explode(e *enemy) error {
	boom, err := g.fx.Play(g.explosion, e.at.X, e.at.Y)
	if err != nil {
		return err
	}
	if e.kind == kinds[len(kinds)-1] {
		g.frozen = hitStop
	}
	g.dropped += e.kind.gems
	return errors.Join(
		boom.SetVariation(particles.Variation{Scale: e.kind.radius / 28, Life: 0.7 + 0.3*g.random.Float64()}),
		boom.SetRecolor(e.kind.color),
		g.gems.BurstAt(e.at.X, e.at.Y, &emitters.BurstOptions{Count: e.kind.gems}))
}
