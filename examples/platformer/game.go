package main

import (
	"cmp"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// Speeds are in pixels a tick, and times in ticks.
const (
	runSpeed   = 1.3
	jumpSpeed  = 3.4
	gravity    = 0.2
	swingTicks = 18
	reach      = 19 // pixels
	coinsEach  = 50
)

// A figure's place is that of its feet.
type figure struct {
	x, y   float64
	health int
}

type game struct {
	effects
	*level
	random *rand.Rand

	hero                    figure
	facing, fall            float64
	running                 bool
	ticks, swing            int
	enemies                 []figure
	dropped, collected, dug int
}

func newGame(fx *emitters.System, seed uint64) (g *game, err error) {
	g = &game{random: rand.New(rand.NewPCG(seed, 0)), hero: figure{x: 40, y: floorRow * tileSide}, facing: 1}
	if g.level, err = newLevel(); err != nil {
		return nil, err
	}
	fx.SetTileMap(g.solid)
	g.raiseEnemies()
	if err := g.showView(fx); err != nil {
		return nil, err
	}
	g.effects, err = newEffects(fx)
	return g, err
}

func (g *game) raiseEnemies() {
	for _, x := range lairs {
		g.enemies = append(g.enemies, figure{x: x, y: g.floorAt(x), health: 3})
	}
}

// scroll is the view's left edge, in whole pixels.
func (g *game) scroll() int {
	return min(max(int(g.hero.x)-viewWidth*2/5, 0), columns*tileSide-viewWidth)
}

func (g *game) camera() ebiten.GeoM { return demo.Place(-float64(g.scroll()), 0, 1) }

// showView tells the rain where to fall.
func (g *game) showView(fx *emitters.System) error {
	return fx.SetView(g.camera(), image.Rect(0, 0, viewWidth, viewHeight))
}

// autopilot runs from end to end, and strikes or jumps what is in the way.
func (g *game) autopilot() controls {
	c := controls{run: g.facing}
	switch ahead := g.hero.x + 6*g.facing; {
	case g.target() >= 0 || (g.blocks(ahead, g.hero.y) && g.at(g.solid.TileAt(ahead+3*g.facing, g.hero.y-4)) == earth):
		c.run, c.attack = 0, true
	case ahead < 3*tileSide && g.facing < 0 || ahead > (columns-3)*tileSide && g.facing > 0:
		c.run = -g.facing
	default:
		c.jump = g.blocks(ahead, g.hero.y)
	}
	return c
}

// target is the index of the enemy within reach, or -1.
func (g *game) target() int {
	return slices.IndexFunc(g.enemies, func(e figure) bool {
		ahead := (e.x - g.hero.x) * g.facing
		return ahead > 0 && ahead < reach && math.Abs(e.y-g.hero.y) < 12
	})
}

func (g *game) update(c controls) error {
	for _, hit := range g.fx.Hits() {
		if hit.Kind == particles.HitAbsorption {
			g.collected++
		}
	}
	if g.ticks++; len(g.enemies) == 0 && g.hero.x < 3*tileSide+reach {
		g.raiseEnemies()
	}
	err := g.move(c)
	if g.swing = max(g.swing-1, 0); c.attack && g.swing == 0 {
		g.swing = swingTicks
		err = cmp.Or(err, g.strike())
	}
	middle := particles.Vec2{X: g.hero.x, Y: g.hero.y - 7}
	return errors.Join(err, g.showView(g.fx), g.coins.SetAttractor(particles.Attractor{Position: middle, Strength: 700, Absorb: 7}))
}

func (g *game) move(c controls) error {
	h := &g.hero
	if g.running = c.run != 0; g.running {
		if g.facing = c.run; !g.blocks(h.x+c.run*runSpeed, h.y) {
			h.x += c.run * runSpeed
		}
	}
	if c.jump && g.blocks(h.x, h.y+1) {
		g.fall = -jumpSpeed
	}
	if g.fall = min(g.fall+gravity, 4); !g.blocks(h.x, h.y+g.fall) {
		h.y += g.fall
		return nil
	}
	landing := g.fall > 1
	if g.fall > 0 {
		h.y = tileSide * math.Floor((h.y+g.fall)/tileSide)
	}
	if g.fall = 0; landing || (g.running && g.ticks%8 == 0) {
		return g.dust.BurstAt(h.x-2*g.facing, h.y-1, nil)
	}
	return nil
}

// strike wounds the enemy within reach, or else digs.
func (g *game) strike() (err error) {
	if i := g.target(); i >= 0 {
		return g.wound(i)
	}
	column, feet := g.solid.TileAt(g.hero.x+10*g.facing, g.hero.y-1)
	for row := feet - 2; row <= feet; row++ {
		for _, column := range [...]int{column, column + int(g.facing)} {
			if g.at(column, row) == earth {
				g.set(column, row, air)
				g.dug++
				err = cmp.Or(err, g.clods.BurstAt((float64(column)+0.5)*tileSide, (float64(row)+0.5)*tileSide, nil))
			}
		}
	}
	return err
}

func (g *game) wound(i int) error {
	e := &g.enemies[i]
	away := -math.Pi/2 + 0.95*g.facing
	err := cmp.Or(g.blood.BurstAt(e.x, e.y-9, &emitters.BurstOptions{Rotation: away}), g.showNumber(10+g.random.IntN(90), e.x, e.y-22))
	if e.health--; e.health > 0 {
		return err
	}
	g.dropped += coinsEach
	_, crumbling := g.fx.Play(g.crumble, e.x, e.y-8)
	err = errors.Join(err, crumbling, g.coins.BurstAt(e.x, e.y-10, &emitters.BurstOptions{Count: coinsEach}))
	g.enemies = slices.Delete(g.enemies, i, i+1)
	return err
}

// showNumber emits two digits side by side, each as a particle that holds its own frame.
func (g *game) showNumber(number int, x, y float64) (err error) {
	for i, digit := range [...]int{number / 10, number % 10} {
		err = cmp.Or(err, g.numbers.Pool(0).Emit(particles.Particle{
			Position: particles.Vec3{X: x + float64(i*demo.DigitWidth) - 2, Y: y}, Velocity: particles.Vec3{Y: -50}, Frame: digit,
		}))
	}
	return err
}
