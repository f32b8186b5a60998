package main

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

var torches = [...]float64{150, demo.Width - 150}

const (
	torchTop = 236
	wallFoot = 420

	// The middle of the hearth's pictures is hearthRise above the fire's base.
	hearthWidth, hearthHeight, hearthRise = 360, 140, 24
)

// yard is the scenery in its own colours, as it would look in white light.
type yard struct{ wall, hearthBack, hearthFront *image.RGBA }

func newYard() yard {
	return yard{
		demo.Paint(demo.Width, demo.Height, wallAt),
		demo.Paint(hearthWidth, hearthHeight, hearthBackAt), demo.Paint(hearthWidth, hearthHeight, hearthFrontAt),
	}
}

// draw draws what is behind the fire.
func (s yard) draw(c *demo.Canvas, fireX, fireY float64) {
	c.Image(s.wall, demo.Place(0, 0, 1))
	c.Image(s.hearthBack, demo.Place(fireX-hearthWidth/2, fireY-hearthHeight/2-hearthRise, 1))
}

// logs is what is in front of the fire, as one lasting particle. Like a sprite in the tree it is
// lit, and is under the glow, but it is also drawn where there is no display.
func (s yard) logs() particles.Layer {
	return particles.Layer{
		Name: "logs", MinLive: 1, Life: particles.Fixed(particles.MaxLife), Space: particles.SpaceLocal, Lit: true,
		Sprite: s.hearthFront, Size: particles.Fixed(hearthWidth / campfireScale),
		Shape: particles.Shape{Offset: particles.Vec2{Y: -hearthRise / campfireScale}},
	}
}

func wallAt(x, y float64) particles.Color {
	if y > wallFoot {
		far := 260 / (y - wallFoot + 140) // flagstones, in perspective
		return demo.Lit(0xd0b490, demo.Masonry((x-demo.Width/2)*far, 330*far, 120, 50)*(0.6+0.4*demo.Rise(wallFoot, wallFoot+40, y)))
	}
	c := demo.Lit(0x74685c, demo.Masonry(x, y, 58, 24)*(1-0.3*demo.Rise(wallFoot-50, wallFoot, y)))
	for _, torchX := range torches {
		across, down := math.Abs(x-torchX), y-torchTop+4
		shaft := demo.Rise(1, 0, across-5+down/40) * demo.Rise(86, 85, down)
		cup := demo.Rise(1, 0, across-15+down/2.5) * demo.Rise(21, 20, down)
		strap := demo.Rise(13, 12, across) * demo.Rise(4, 3, math.Abs(down-52))
		c = demo.Over(c, demo.Lit(0x2c2420, 1+(torchX-x)/24), max(shaft, cup, strap)*demo.Rise(-1, 0, down))
	}
	return c
}

func hearthBackAt(x, y float64) particles.Color {
	x, y = x-hearthWidth/2, y-hearthHeight/2
	bed := math.Hypot(x/128, (y-16)/32)
	c := demo.Over(particles.Color{}, demo.Lit(0x120a08, 1), 0.9*demo.Rise(1.38, 0.85, bed))
	c = demo.Over(c, coal(demo.Grain(x/6, y/3)+0.3-0.55*bed), demo.Rise(1, 0.8, bed))
	c = stones(c, x, y, math.Pi)
	return timber(timber(c, x, y, -84, 8, 10, -44, 12), x, y, 88, 6, -6, -40, 12)
}

func hearthFrontAt(x, y float64) (c particles.Color) {
	x, y = x-hearthWidth/2, y-hearthHeight/2
	c = timber(c, x, y, -86, 26, -8, -14, 12)
	c = timber(c, x, y, 90, 25, 14, -10, 13)
	c = timber(c, x, y, -22, 36, 6, -4, 11)
	return stones(c, x, y, 0)
}

// coal is the colour of charcoal at a heat from 0 to 1.
func coal(heat float64) particles.Color {
	return particles.Color{R: 0.07 + demo.Rise(0.35, 0.7, heat), G: 0.04 + 0.75*demo.Rise(0.5, 1, heat), B: 0.03 + 0.2*demo.Rise(0.75, 1, heat), A: 1}
}

// timber lays a log over a colour, from its cold end to its burning one.
func timber(under particles.Color, x, y, coldX, coldY, hotX, hotY, radius float64) particles.Color {
	length := math.Hypot(hotX-coldX, hotY-coldY)
	cos, sin := (hotX-coldX)/length, (hotY-coldY)/length
	along, across := (x-coldX)*cos+(y-coldY)*sin, ((y-coldY)*cos-(x-coldX)*sin)*math.Copysign(1, cos)
	burnt, bark := along/length, demo.Grain(along/16+coldX, across/2.5)
	outside := math.Hypot(2*max(-along, along-length, 0), across) - radius*(1-0.25*burnt) - 4*(bark-0.5)
	cracks := demo.Rise(0.09, 0, math.Abs(demo.Grain(along/9, across/7+coldX)-0.5))
	c := demo.Lit(0x6a3a1e, (0.25+bark)*(0.6-0.45*across/radius)*(1-0.5*burnt))
	c = demo.Over(c, coal(0.3+0.6*burnt), demo.Rise(0.1, 0.9, burnt)*max(0.9*cracks, demo.Rise(-4, 0, outside)))
	// The burning end melts into the flames.
	return demo.Over(under, c, demo.Rise(0.7, -0.7, outside)*demo.Rise(1.1, 0.72, burnt))
}

// stones lays half of the ring over a colour, from an angle on.
func stones(c particles.Color, x, y, from float64) particles.Color {
	for _, i := range [...]float64{0, 8, 1, 7, 2, 6, 3, 5, 4} {
		sin, cos := math.Sincos(from + (i+0.5)*math.Pi/9)
		size := 19 + 3*sin + 6*demo.Chance(i, from)
		across, down := (x-128*cos)/size, (y-16-32*sin)/(0.62*size)
		if math.Abs(across) > 1.3 {
			continue
		}
		facing := max(-0.55*across*cos-0.6*down+0.25-0.3*sin, 0) // toward the fire
		rough := 0.55 + 0.9*demo.Grain(x/7, y/5)
		stone := particles.Color{R: (0.14 + 0.8*facing) * rough, G: (0.14 + 0.7*facing) * rough, B: (0.15 + 0.55*facing) * rough, A: 1}
		c = demo.Over(c, stone, demo.Rise(1, 0.92, math.Hypot(across, down)+0.4*(demo.Grain(x/17+9*i, y/13)-0.5)))
	}
	return c
}
