package main

import (
	"math"

	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/collide"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// The level is a staggered lattice of 1,000 shapes, circles and tilted squares by turns.
const (
	levelColumns, levelRows = 50, 20
	columnStep, rowStep     = 38, 48 // px
	shapeRadius             = 8      // px, to a circle's edge or a square's side
)

// levelShape is a shape's centre and a square's tilt.
func levelShape(column, row int) (x, y, tilt float64, round bool) {
	return (float64(column) + 0.5 + 0.5*float64(row%2)) * columnStep, float64(row+2) * rowStep, 0.1 * float64(column+row), (column+row)%2 == 0
}

// playRain bounces, so that as many drops live with the level as without.
func playRain(fx *emitters.System, n int) error {
	l := spark(float64(n), field{width: width}, 0.05)
	l.Speed, l.Direction, l.Gravity = particles.Between(200, 300), particles.Around(math.Pi/2, 0.1), particles.Vec3{Y: 250}
	l.Size, l.Stretch = particles.Fixed(1.5), 1.0/60
	l.Collision = particles.Collision{Response: particles.ResponseBounce, Restitution: 0.5, Friction: 0.05}
	return playLayers(fx, width/2, 0, l)
}

func playRainOnLevel(fx *emitters.System, n int) error {
	space := resolv.NewSpace(width, height, 32, 32)
	for i := range levelColumns * levelRows {
		x, y, tilt, round := levelShape(i%levelColumns, i/levelColumns)
		if round {
			space.Add(resolv.NewCircle(x, y, shapeRadius))
			continue
		}
		square := resolv.NewRectangle(x, y, 2*shapeRadius, 2*shapeRadius)
		square.SetRotation(-tilt)
		space.Add(square)
	}
	fx.SetColliders(collide.FromSpace(space))
	return playRain(fx, n)
}

// checkRain looks for drops inside shapes. A drop moves less than a shape's width in a
// tick, so one that passed through would be seen there.
func checkRain(fx *emitters.System) (string, error) {
	return countInside(fx, func(dropX, dropY float64) bool {
		row := min(max(int(math.Round(dropY/rowStep))-2, 0), levelRows-1)
		column := min(max(int(math.Floor(dropX/columnStep-0.5*float64(row%2))), 0), levelColumns-1)
		x, y, tilt, round := levelShape(column, row)
		x, y = dropX-x, dropY-y
		sin, cos := math.Sincos(tilt)
		return (round && math.Hypot(x, y) < shapeRadius) || (!round && max(math.Abs(x*cos+y*sin), math.Abs(y*cos-x*sin)) < shapeRadius)
	})
}
