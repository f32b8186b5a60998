// Rocket leaves an unbroken trail under a camera that scrolls and zooms.
package main

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

const tick = 1.0 / 60 // seconds

type flight struct {
	demo        *demo.Demo
	jet         emitters.Emitter
	at, camera  particles.Vec2
	angle, zoom float64
	steering    float64 // rad/s, or 0 for the autopilot
	speed       float64 // px/s
	boosting    bool
	sky, stars  *image.RGBA
}

func main() { demo.Main("rocket", setup) }

func setup(d *demo.Demo) (err error) {
	f := &flight{demo: d, angle: -0.9, zoom: 1, speed: 420, sky: demo.Paint(demo.Width, demo.Height, skyAt), stars: demo.Paint(512, 512, starAt)}
	d.Tick, d.Behind, d.InFront = f.tick, f.drawSky, f.drawRocket
	f.addControls()

	exhaust := presets.Exhaust()
	exhaust.Layers[len(exhaust.Layers)-1].Rate = float64(d.Count(40, 200)) // sparks
	if err := d.FX.Prepare(exhaust); err != nil {
		return err
	}
	f.jet, err = d.FX.Play(exhaust, 0, 0)
	return cmp.Or(err, f.jet.SetRotation(f.angle))
}

func (f *flight) addControls() {
	const turnRate = 3 // rad/s
	d := f.demo
	turning := d.Axis("turn left", ebiten.KeyArrowLeft, "turn right", ebiten.KeyArrowRight)
	boosting := d.Hold("boost", ebiten.KeyArrowUp)
	var toPointer float64 // the turn that a drag asks for in this tick, from -1 to 1
	d.On(demo.Drag, "steer", func(p demo.Pointer) error {
		offCourse := math.Remainder(math.Atan2(p.Y-f.at.Y, p.X-f.at.X)-f.angle, 2*math.Pi)
		toPointer = min(max(3*offCourse, -1), 1)
		return nil
	})
	d.OnZoom(&f.zoom)
	d.Add(demo.Hooks{
		Input: func() error {
			f.steering, f.boosting, toPointer = turnRate*cmp.Or(turning(), toPointer), boosting(), 0
			return nil
		},
		Report: func() string { return fmt.Sprintf("steering=%.2f speed=%.0f zoom=%.2f", f.steering, f.speed, f.zoom) },
	})
}

func (f *flight) tick() error {
	seconds, wanted := float64(f.demo.Ticks)*tick, 420.0
	if f.boosting {
		wanted = 1400
	}
	f.speed += (wanted - f.speed) * 2 * tick
	f.angle += cmp.Or(f.steering, 2.1*math.Sin(0.9*seconds)*math.Cos(0.23*seconds)) * tick
	f.at.X += f.speed * math.Cos(f.angle) * tick
	f.at.Y += f.speed * math.Sin(f.angle) * tick

	follow := f.speed / 170 * tick
	f.camera.X += (f.at.X - f.camera.X) * follow
	f.camera.Y += (f.at.Y - f.camera.Y) * follow
	f.demo.View.GeoM = demo.LookAt(f.camera.X, f.camera.Y, f.zoom*(0.9+0.25*math.Cos(0.6*seconds)))

	// The births of this tick are spread along the way from the last.
	return cmp.Or(f.jet.SetPosition(f.at.X, f.at.Y), f.jet.SetRotation(f.angle))
}

func (f *flight) drawSky(c *demo.Canvas) {
	c.Image(f.sky, ebiten.GeoM{})
	c.Tile(f.stars, demo.LookAt(f.camera.X/3, f.camera.Y/3, 0.6))
	c.Tile(f.stars, f.demo.View.GeoM)
}

func (f *flight) drawRocket(c *demo.Canvas) {
	var geoM ebiten.GeoM
	geoM.Rotate(f.angle)
	geoM.Translate(f.at.X, f.at.Y)
	geoM.Concat(f.demo.View.GeoM)
	// Each part is given by its upper half, as x and y by turns.
	part := func(rgb uint32, half ...float64) {
		corners := make([]particles.Vec2, len(half))
		for i := range len(half) / 2 {
			corners[i], corners[len(half)-1-i] = particles.Vec2{X: half[2*i], Y: -half[2*i+1]}, particles.Vec2{X: half[2*i], Y: half[2*i+1]}
		}
		c.Polygon(corners, particles.Hex(rgb, 1), geoM)
	}
	part(0x565c6c, -3, 8, 8, 5)
	part(0xd8443c, 7, 9, -6, 22, 10, 20, 26, 10)
	part(0xe8ecf2, 6, 9, 20, 12, 38, 12, 52, 9)
	part(0xd8443c, 52, 9, 62, 5, 70, 0)
	c.Circle(particles.Vec2{X: 38}, 5, particles.Hex(0x2c6cb0, 1), geoM)
}

func skyAt(x, y float64) particles.Color {
	return demo.Over(demo.Lit(0x0a1028, 1), demo.Lit(0x34305c, 1), demo.Grain(x/300, y/220)*y/demo.Height)
}

// starAt puts one star in each cell of a grid.
func starAt(x, y float64) particles.Color {
	const cell = 64
	column, row := x/cell, y/cell
	distance := math.Hypot(math.Mod(x, cell)-4-56*demo.Chance(column, row), math.Mod(y, cell)-4-56*demo.Chance(column+50, row))
	return particles.Hex(0xdce6ff, demo.Rise(0.8+1.6*demo.Chance(column, row+50), 0, distance))
}
