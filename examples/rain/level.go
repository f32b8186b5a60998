package main

import (
	"math"

	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/examples/internal/demo"
)

// terrain is the ground's surface, from left to right.
var terrain = []resolv.Vector{{X: -400, Y: 452}, {X: 330, Y: 452}, {X: 450, Y: 498}, {X: 610, Y: 498}, {X: 790, Y: 418}, {X: 1400, Y: 418}}

// A lamp glows, from 0 to 1, when rain hits it.
type lamp struct {
	globe *resolv.Circle
	glow  float64
}

// level is a resolv space, and those of its shapes that move or are drawn.
type level struct {
	space              *resolv.Space
	roof, walls, porch *resolv.ConvexPolygon
	platform, umbrella *resolv.ConvexPolygon
	sails              [2]*resolv.ConvexPolygon
	boulders           []*resolv.Circle
	lamps              []*lamp
	carried            bool // the player has taken the umbrella
}

func newLevel() *level {
	l := &level{
		space:    resolv.NewSpace(demo.Width, demo.Height, 32, 32),
		roof:     resolv.NewConvexPolygon(150, 340, []float64{-112, 0, 0, -88, 112, 0}),
		walls:    resolv.NewRectangleFromCorners(66, 338, 234, 456),
		porch:    resolv.NewLine(232, 372, 312, 394),
		platform: resolv.NewRectangle(0, 0, 150, 14),
		sails:    [...]*resolv.ConvexPolygon{resolv.NewRectangle(868, 286, 140, 9), resolv.NewRectangle(868, 286, 9, 140)},
		umbrella: resolv.NewConvexPolygon(0, 0, nil),
		boulders: []*resolv.Circle{resolv.NewCircle(596, 488, 34), resolv.NewCircle(552, 498, 17)},
	}
	for i := range 11 {
		sin, cos := math.Sincos(float64(i-5) * 0.24)
		l.umbrella.AddPointsVec(resolv.Vector{X: 62 * sin, Y: -52 * cos})
	}
	l.space.Add(l.roof, l.walls, l.porch, l.platform, l.sails[0], l.sails[1], l.umbrella, l.boulders[0], l.boulders[1])
	for i, to := range terrain[1:] {
		from := terrain[i]
		l.space.Add(resolv.NewConvexPolygon(0, 0, []float64{from.X, from.Y, to.X, to.Y, to.X, 600, from.X, 600}))
	}
	for _, x := range []float64{404, 500, 700} {
		one := &lamp{globe: resolv.NewCircle(x, groundAt(x)-76, 10)}
		one.globe.SetData(one)
		l.lamps = append(l.lamps, one)
		l.space.Add(one.globe)
	}
	l.move(0)
	return l
}

// groundAt is the y of the ground's surface.
func groundAt(x float64) float64 {
	i := 1
	for i < len(terrain)-1 && terrain[i].X < x {
		i++
	}
	from, to := terrain[i-1], terrain[i]
	return from.Y + (to.Y-from.Y)*(x-from.X)/(to.X-from.X)
}

// move puts the shapes where they are at some seconds, and dims the lamps.
func (l *level) move(seconds float64) {
	l.platform.SetPosition(570+120*math.Sin(0.6*seconds), 262+16*math.Sin(1.3*seconds))
	for _, sail := range l.sails {
		sail.SetRotation(math.Mod(-1.1*seconds, 2*math.Pi))
	}
	if !l.carried {
		l.umbrella.SetPosition(335+25*math.Sin(0.7*seconds), 190+10*math.Sin(1.1*seconds))
	}
	l.umbrella.SetRotation(0.2 + 0.08*math.Sin(1.7*seconds))
	for _, lamp := range l.lamps {
		lamp.glow *= 0.95
	}
}

// carryUmbrella moves the umbrella some of the way to a place, and ends its own drifting.
func (l *level) carryUmbrella(x, y float64) {
	l.carried = true
	l.umbrella.MoveVec(resolv.Vector{X: x, Y: y}.Sub(l.umbrella.Position()).Scale(0.25))
}
