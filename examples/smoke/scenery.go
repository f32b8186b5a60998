package main

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// The z that the depth image spans, in pixels.
const farthest, nearest = -128, 127

const horizon, brazierSide = 430, 96

// A column stands at x and z, in pixels.
type column struct{ x, z, radius, top, foot float64 }

// columns run from far to near.
var columns = [...]column{{750, -100, 22, 130, 452}, {570, -42, 29, 80, 480}, {372, 60, 36, 30, 516}}

type ruins struct{ picture, depth, dusk, brazier *image.RGBA }

func newRuins() ruins {
	return ruins{
		picture: demo.Paint(demo.Width, demo.Height, func(x, y float64) particles.Color {
			c := landAt(x, y)
			for _, col := range columns {
				c = demo.Over(c, demo.Lit(0x302838, 1), 0.4*col.shadowAt(x, y))
				if cover, light, z := col.at(x, y); cover > 0 {
					c = demo.Over(c, demo.Over(demo.Lit(0x554c5c, 1), demo.Lit(0xffe9c4, 1), light), cover)
					c = demo.Over(c, demo.Lit(0xb4c4d8, 1), 0.3*demo.Rise(0, farthest, z)*cover)
				}
			}
			return c
		}),
		depth: demo.Paint(demo.Width, demo.Height, func(x, y float64) (c particles.Color) {
			for _, col := range columns {
				if cover, _, z := col.at(x, y); cover > 0.5 {
					c = particles.Color{R: (z - farthest) / (nearest - farthest), A: 1}
				}
			}
			return c
		}),
		dusk:    demo.Paint(1, 1, func(_, _ float64) particles.Color { return particles.Hex(0x050818, 0.82) }),
		brazier: demo.Paint(brazierSide, brazierSide, brazierAt),
	}
}

func (r ruins) drawBehind(c *demo.Canvas, night bool) {
	c.Image(r.picture, demo.Place(0, 0, 1))
	if night {
		c.Image(r.dusk, demo.Place(0, 0, demo.Width))
	}
}

func (r ruins) drawBrazier(c *demo.Canvas, x, y float64) {
	c.Image(r.brazier, demo.Place(x-brazierSide/2, y-14, 1))
}

func landAt(x, y float64) particles.Color {
	if y > horizon {
		far := 200 / (y - horizon + 50)
		tiles := demo.Masonry((x-demo.Width/2)*far, 200*far, 130, 56)
		return demo.Over(demo.Lit(0xd2b88e, 0.3+0.7*tiles), demo.Lit(0xc8c8c4, 1), 0.7*demo.Rise(horizon+50, horizon-10, y))
	}
	c := demo.Over(demo.Lit(0x2c62ac, 1), demo.Lit(0xe6dcd0, 1), math.Pow(y/horizon, 1.7))
	c = demo.Over(c, demo.Lit(0xffffff, 1), 0.3*demo.Rise(0.55, 0.9, demo.Grain(x/260, (y+x/14)/30)))
	for i, hill := range [...]uint32{0x9fb0c8, 0x8298b0, 0x687f8c} {
		rank := float64(i)
		ridge := horizon - (150-50*rank)*demo.Grain(x/(170-30*rank), 7*rank+3)
		c = demo.Over(c, demo.Over(demo.Lit(hill, 1), demo.Lit(0xd0d0cc, 1), 0.5*demo.Rise(ridge, horizon+30, y)), demo.Rise(-1, 1, y-ridge))
	}
	return c
}

// at is how much of a pixel the column covers, its light from 0 to 1, and its z.
func (col column) at(x, y float64) (cover, light, z float64) {
	if math.Abs(x-col.x) > 2*col.radius {
		return 0, 0, 0
	}
	end := min(y-col.top, col.foot-y) / col.radius // from the nearer end
	radius := col.radius * (0.88 + 0.12*(y-col.top)/(col.foot-col.top) + 0.4*demo.Rise(0.85, 0.4, end))
	across := (x - col.x) / radius
	cover = demo.Rise(0.7, -0.7, math.Abs(x-col.x)-radius) * demo.Rise(-0.01, 0.01, end)
	turn := math.Asin(min(max(across, -1), 1))
	light = 0.5 + 0.5*math.Cos(1.3*turn+1)
	switch {
	case end < 0.4:
		light = 0.78 - 0.1*across
	case end < 0.9:
		light *= 0.5 + end/2
	default: // flutes, and the joints between drums
		light = (light + 0.13*math.Sin(18*turn)) * (0.75 + 0.25*demo.Rise(0, 2, math.Mod(y+3*math.Cos(turn), 2.4*col.radius)))
	}
	return cover, min(max(light*(0.7+0.45*demo.Grain(x/8, y/15)), 0), 1), col.z + col.radius*math.Cos(turn)
}

func (col column) shadowAt(x, y float64) float64 {
	along := x - col.x
	return demo.Rise(-col.radius, 0, along) * demo.Rise(7*col.radius, 0, along) * demo.Rise(0.3, 0.15, math.Abs(y-col.foot+4+along/16)/col.radius)
}

func brazierAt(x, y float64) (c particles.Color) {
	x, y = x-brazierSide/2, y-6
	c = demo.Over(c, demo.Lit(0x302838, 1), 0.45*demo.Rise(1, 0.5, math.Hypot((x-8)/38, (y-72)/6)))
	bowl := demo.Rise(1, 0.96, math.Hypot(x/34, y/28))
	stem := demo.Rise(1, 0, math.Abs(x)-4-20*demo.Rise(50, 80, y)) * demo.Rise(73, 72, y)
	lip := demo.Rise(38, 37, math.Abs(x)) * demo.Rise(5, 4, y)
	shine := 0.45 + 0.75*demo.Rise(26, 0, math.Abs(x+12)) + 0.3*lip
	return demo.Over(c, demo.Lit(0x6a4626, shine), max(bowl, stem, lip)*demo.Rise(-1, 0, y))
}
