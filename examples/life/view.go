package main

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// The orbit of a 3D world.
const (
	yawPerTick = 0.003 // radians
	firstYaw   = 0.2
	pitch      = -0.35
	// distance is the camera's from the centre, in radii of the world.
	distance = 3.2
)

func (l *life) drag(p demo.Pointer) error {
	l.pan.X, l.pan.Y = l.pan.X+p.Moved.X, l.pan.Y+p.Moved.Y
	return nil
}

// zoomAt keeps what is under the pointer where it is.
func (l *life) zoomAt(p demo.Pointer) error {
	zoom := min(max(l.zoom*p.Zoom, 0.5), 64)
	x, y := p.InPicture.X-demo.Width/2, p.InPicture.Y-demo.Height/2
	l.pan.X, l.pan.Y, l.zoom = x+(l.pan.X-x)*zoom/l.zoom, y+(l.pan.Y-y)*zoom/l.zoom, zoom
	return nil
}

// aim places the camera.
func (l *life) aim() error {
	scale := min(demo.Width/l.size.X, demo.Height/l.size.Y)
	l.View.Perspective = 0
	if l.deep() {
		radius := math.Sqrt(l.size.X*l.size.X+l.size.Y*l.size.Y+l.size.Z*l.size.Z) / 2
		scale, l.View.Perspective = 0.49*demo.Height/radius, distance*radius
		l.yaw = firstYaw + yawPerTick*float64(l.Ticks)
		if err := l.swarm.SetTilt(l.yaw, pitch); err != nil {
			return err
		}
	}
	scale *= l.zoom
	l.View.GeoM.Reset()
	l.View.GeoM.Scale(scale, scale)
	l.View.GeoM.Translate(demo.Width/2+l.pan.X, demo.Height/2+l.pan.Y)
	if l.deep() {
		return nil
	}
	// From afar the cores are under a pixel wide, and would fade into the floor.
	brightness := min(max(0.75/scale, 1), 2.2)
	return l.swarm.SetTint(particles.Color{R: brightness, G: brightness, B: brightness, A: 1})
}

// project is where a point of the world is in the picture.
func (l *life) project(x, y, z float64) particles.Vec2 {
	nearness := 1.0
	if l.deep() {
		sin, cos := math.Sincos(l.yaw)
		x, z = cos*x+sin*z, cos*z-sin*x
		sin, cos = math.Sincos(pitch)
		y, z = cos*y-sin*z, cos*z+sin*y
		nearness = 1 / (1 - z/l.View.Perspective)
	}
	x, y = l.View.GeoM.Apply(x, y)
	return particles.Vec2{X: demo.Width/2 + (x-demo.Width/2)*nearness, Y: demo.Height/2 + (y-demo.Height/2)*nearness}
}

// drawWorld draws the world's floor, or its box's edges.
func (l *life) drawWorld(c *demo.Canvas) {
	corner := func(i int) particles.Vec2 {
		side := func(bit int) float64 { return float64(i>>bit&1) - 0.5 }
		return l.project(side(0)*l.size.X, side(1)*l.size.Y, side(2)*l.size.Z)
	}
	floor := color.RGBA{7, 9, 20, 255}
	if !l.deep() {
		c.Polygon([]particles.Vec2{corner(0), corner(1), corner(3), corner(2)}, floor, ebiten.GeoM{})
		return
	}
	c.Polygon([]particles.Vec2{corner(2), corner(3), corner(7), corner(6)}, floor, ebiten.GeoM{})
	for i := range 8 {
		for _, axis := range [...]int{1, 2, 4} {
			if i&axis == 0 {
				c.Polygon(line(corner(i), corner(i|axis)), color.RGBA{44, 54, 92, 255}, ebiten.GeoM{})
			}
		}
	}
}

// line is the corners of a strip one pixel wide.
func line(a, b particles.Vec2) []particles.Vec2 {
	y, x := math.Sincos(math.Atan2(b.Y-a.Y, b.X-a.X) + math.Pi/2)
	return []particles.Vec2{{X: a.X + x/2, Y: a.Y + y/2}, {X: b.X + x/2, Y: b.Y + y/2}, {X: b.X - x/2, Y: b.Y - y/2}, {X: a.X - x/2, Y: a.Y - y/2}}
}
