package main

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

const (
	wetStone  = 0x9db8dc
	lampLight = 0xffc470
	iron      = 0x0c1119
	haloSide  = 200
)

// scene draws a level.
type scene struct {
	*level
	sky, solids, halo *image.RGBA
	blades            []particles.Vec2
}

func newScene(l *level) *scene {
	s := &scene{level: l, sky: demo.Paint(demo.Width, demo.Height, skyAt)}
	s.solids = demo.Paint(demo.Width, demo.Height, s.solidAt)
	s.halo = demo.Paint(haloSide, haloSide, func(x, y float64) particles.Color {
		distance := math.Hypot(x-haloSide/2, y-haloSide/2) / (haloSide / 2)
		return particles.Hex(lampLight, 0.6*math.Exp(-4*distance)*demo.Rise(1, 0.5, distance))
	})
	return s
}

func skyAt(x, y float64) particles.Color {
	c := demo.Over(demo.Lit(0x0a1020, 1), demo.Lit(0x34466a, 1), math.Pow(y/demo.Height, 1.2))
	c = demo.Over(c, demo.Lit(0x46587c, 1), 0.45*demo.Rise(0.4, 0.9, demo.Grain(x/240, (y+x/20)/70))*demo.Rise(380, 0, y))
	for i, hill := range [...]uint32{0x23324e, 0x1a263e} {
		rank := float64(i)
		ridge := 440 + 20*rank - (190-70*rank)*demo.Grain(x/(260-70*rank), 5*rank+2)
		c = demo.Over(c, demo.Over(demo.Lit(hill, 1), demo.Lit(0x34466a, 1), 0.6*demo.Rise(ridge, 560, y)), demo.Rise(-1.5, 1.5, y-ridge))
	}
	return c
}

// solidAt paints what never moves, with a wet sheen on what faces the sky.
func (s *scene) solidAt(x, y float64) (c particles.Color) {
	lay := func(depth float64, fill particles.Color, sheen float64) {
		fill = demo.Over(fill, demo.Lit(wetStone, 1), sheen*math.Exp(-max(depth, 0)/2))
		if cover := demo.Rise(-0.7, 0.7, depth); cover > 0 {
			alpha := cover + c.A*(1-cover)
			c = demo.Over(c, fill, cover/alpha)
			c.A = alpha
		}
	}
	if box := s.walls.Bounds(); x > box.Min.X && x < box.Max.X && y > box.Min.Y {
		lay(9, wallAt(x-box.Min.X, y-box.Min.Y), 0)
	}
	if box := s.roof.Bounds(); y < box.Max.Y && y > box.Min.Y-2 {
		slope := math.Atan2(box.Height(), box.Width()/2)
		depth := (y-box.Min.Y)*math.Cos(slope) - math.Abs(x-box.Center().X)*math.Sin(slope)
		lay(depth, demo.Lit(0x5a3038, 0.25+0.55*demo.Masonry(x, y, 14, 9)), 0.5)
	}
	for _, boulder := range s.boulders {
		out := resolv.Vector{X: x, Y: y}.Sub(boulder.Position()).Scale(1 / boulder.Radius())
		if depth := (1 - out.Magnitude()) * boulder.Radius(); depth > -1 {
			lay(depth, demo.Lit(0x3c4a60, 0.45-0.35*out.Y-0.15*out.X+0.4*demo.Grain(x/9, y/9)), 0.5*max(-out.Y, 0))
		}
	}
	if depth := y - groundAt(x); depth > -1 {
		lay(depth, demo.Lit(0x2a3446, (0.3+0.7*demo.Masonry(x, depth, 30, 15))*math.Exp(-depth/70)), 0.5)
	}
	return c
}

// wallAt is the front of the cottage, from its top left.
func wallAt(x, y float64) particles.Color {
	across, down := math.Abs(math.Abs(x-84)-40), math.Abs(y-54) // from the middle of the nearer window
	if across < 17 && down < 21 {
		if across < 1.2 || down < 1.2 || across > 15 || down > 19 {
			return demo.Lit(0x2a1c14, 1)
		}
		return demo.Over(demo.Lit(0xffe0a0, 1), demo.Lit(0xf09a3c, 1), demo.Rise(0, 28, math.Hypot(across, y-62)))
	}
	stone := demo.Over(demo.Lit(0x343c50, 1), demo.Lit(0xb07c44, 1), 0.9*math.Exp(-math.Hypot(across, down)/26))
	return demo.Over(demo.Lit(0x080a10, 1), stone, min(demo.Masonry(x, y, 24, 12), 1)*demo.Rise(-12, 26, y))
}

// bar draws a line some pixels wide.
func bar(c *demo.Canvas, from, to resolv.Vector, width float64, rgb uint32) {
	side := to.Sub(from).Unit().Perp().Scale(width / 2)
	fill(c, rgb, from.Add(side), to.Add(side), to.Sub(side), from.Sub(side))
}

func fill(c *demo.Canvas, rgb uint32, corners ...resolv.Vector) {
	points := make([]particles.Vec2, len(corners))
	for i, corner := range corners {
		points[i] = particles.Vec2(corner)
	}
	c.Polygon(points, demo.Lit(rgb, 1), ebiten.GeoM{})
}

// post draws a pole from a point down to the ground.
func post(c *demo.Canvas, top resolv.Vector, width float64) {
	bar(c, top, resolv.Vector{X: top.X, Y: groundAt(top.X) + 4}, width, iron)
}

// drawBehind draws what the rain falls in front of.
func (s *scene) drawBehind(c *demo.Canvas) {
	c.Image(s.sky, ebiten.GeoM{})
	post(c, s.sails[0].Position(), 7)
	post(c, resolv.Vector{X: s.porch.Bounds().Max.X - 12, Y: s.porch.Bounds().Max.Y - 2}, 4)
	for _, lamp := range s.lamps {
		at, scale := lamp.globe.Position(), 0.5+0.9*lamp.glow
		c.Image(s.halo, demo.Place(at.X-scale*haloSide/2, at.Y-scale*haloSide/2, scale))
		post(c, at, 3)
	}
	for _, side := range []float64{-60, 60} {
		hook := s.platform.Position().Add(resolv.Vector{X: side})
		bar(c, hook, resolv.Vector{X: hook.X}, 1.5, iron)
	}
}

// drawInFront draws what the rain falls on.
func (s *scene) drawInFront(c *demo.Canvas, windAt func(x, y float64) particles.Vec2, seconds float64) {
	s.drawGrass(c, windAt, seconds)
	c.Image(s.solids, ebiten.GeoM{})
	porch := s.porch.Transformed()
	bar(c, porch[0].Add(resolv.Vector{Y: 2}), porch[1].Add(resolv.Vector{Y: 2}), 4, 0x6a4a44)
	for _, plank := range []*resolv.ConvexPolygon{s.platform, s.sails[0], s.sails[1]} {
		corners := plank.Transformed()
		fill(c, 0x5c4430, corners...)
		for i, from := range corners {
			if to := corners[(i+1)%4]; to.X > from.X { // this side faces the sky
				bar(c, from, to, 1.5, 0x9c8c80)
			}
		}
	}
	c.Circle(particles.Vec2(s.sails[0].Position()), 6, demo.Lit(iron, 1), ebiten.GeoM{})
	for _, lamp := range s.lamps {
		glass := demo.Over(demo.Lit(0xb0702c, 1), demo.Lit(0xfff4d8, 1), lamp.glow)
		c.Circle(particles.Vec2(lamp.globe.Position()), lamp.globe.Radius(), glass, ebiten.GeoM{})
	}

	canopy := s.umbrella.Transformed()
	top, left, right := canopy[len(canopy)/2], canopy[0], canopy[len(canopy)-1]
	middle := left.Add(right).Scale(0.5)
	down := middle.Sub(top).Unit()
	bar(c, top.Sub(down.Scale(7)), middle.Add(down.Scale(50)), 2, 0x9c8c80)
	bar(c, middle.Add(down.Scale(44)), middle.Add(down.Scale(60)), 4.5, 0x6a4a44)
	fill(c, 0xb8323c, canopy...)
	fill(c, 0xdc5450, top, canopy[6], middle.Add(right.Sub(middle).Scale(0.45)), middle.Sub(right.Sub(middle).Scale(0.45)), canopy[4])
}

// drawGrass bends each blade by the very wind that the rain feels there.
func (s *scene) drawGrass(c *demo.Canvas, windAt func(x, y float64) particles.Vec2, seconds float64) {
	s.blades = append(s.blades[:0], particles.Vec2{X: demo.Width, Y: demo.Height}, particles.Vec2{X: 630, Y: demo.Height})
	for x := 630.0; x < demo.Width; x += 3 {
		y, height := groundAt(x)+2, (8+22*demo.Chance(x, 1))*demo.Rise(600, 700, x)
		lean := math.Atan(windAt(x, y).X/260*(1+0.2*math.Sin(7*seconds-x/18))) + 0.5*(demo.Chance(x, 2)-0.5)
		s.blades = append(s.blades, particles.Vec2{X: x, Y: y},
			particles.Vec2{X: x + 1.5 + height*math.Sin(lean), Y: y - height*math.Cos(lean)}, particles.Vec2{X: x + 3, Y: y})
	}
	c.Polygon(s.blades, demo.Lit(0x2c5444, 1), ebiten.GeoM{})
}
