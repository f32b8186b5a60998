package main

import (
	"image/color"
	"math"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// newScenery returns what is drawn behind the gas, and in front of it.
func newScenery(h *house) (behind, inFront func(*demo.Canvas)) {
	const ghostWidth, ghostHeight = 64, 92
	back, front := demo.Paint(demo.Width, demo.Height, backAt), demo.Paint(demo.Width, demo.Height, frontAt)
	ghost := demo.Paint(ghostWidth, ghostHeight, func(x, y float64) particles.Color { return ghostAt(x-ghostWidth/2, y-ghostHeight/2) })
	return demo.Backdrop(back), func(c *demo.Canvas) {
		here := demo.Place(0, 0, 1)
		drawFan(c, h)
		c.Image(front, here)
		if h.door.Visible() {
			c.Polygon(door.corners(), color.RGBA{0x6a, 0x3c, 0x20, 0xff}, here)
		}
		x, y := h.ghost.Position()
		c.Image(ghost, demo.Place(x-ghostWidth/2, y-ghostHeight/2, 1))
	}
}

// drawFan draws its blades from the side.
func drawFan(c *demo.Canvas, h *house) {
	const blades, x = 3, right + thickness/2
	turn := 0.4
	if h.fanRuns() {
		turn = 14 * h.seconds
	}
	for i := range blades {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/blades)
		tip, shade := (fanRadius-3)*sin, uint8(130+60*cos)
		blade := []particles.Vec2{{X: -2}, {X: -9, Y: 0.75*tip - 6*cos}, {X: -3, Y: tip}, {X: 9, Y: 0.85*tip + 6*cos}, {X: 2}}
		c.Polygon(blade, color.RGBA{shade, shade, shade + 12, 0xff}, demo.Place(x, fanY, 1))
	}
	c.Circle(particles.Vec2{X: x, Y: fanY}, 6, color.RGBA{0x50, 0x52, 0x5c, 0xff}, demo.Place(0, 0, 1))
}

// firelit is a colour as the two fires and the night light it at a position.
func firelit(rgb uint32, shade, x, y float64) particles.Color {
	near := func(fireX, fireY, reach float64) float64 {
		distance := math.Hypot(x-fireX, y-fireY) / reach
		return 1 / (1 + distance*distance)
	}
	fire := near(fireX, floor-60, 190) + 0.4*near(shelfX, shelfY-30, 80)
	if x > partition+thickness {
		// Only what comes through the doorway.
		fire *= demo.Rise(-25, 25, y-lintel+0.35*(x-partition))
	}
	c := demo.Lit(rgb, shade)
	return particles.Color{R: c.R * (0.1 + 0.62*fire), G: c.G * (0.125 + 0.3*fire), B: c.B * (0.2 + 0.08*fire), A: 1}
}

func backAt(x, y float64) particles.Color {
	if x < left-thickness || x > right+thickness || y < ceiling-thickness {
		return demo.Lit(0x141c38, 0.5+y/500)
	}
	c := firelit(0xb8a898, 0.2+0.45*demo.Masonry(x, y, 52, 22), x, y)
	leg := demo.Rise(3.5, 2.5, math.Abs(math.Abs(x-shelfX)-shelfRadius+8)) * demo.Rise(shelfY, shelfY+1, y)
	return demo.Over(c, firelit(0x6a4428, 0.7, x, y), leg)
}

func (b box) holds(x, y float64) bool {
	return x >= b.left && x < b.right && y >= b.top && y < b.bottom
}

func frontAt(x, y float64) particles.Color {
	for _, wall := range walls {
		if wall.holds(x, y) {
			stone := demo.Masonry(x+4, y+4, 48, 24) * (1 - 0.7*demo.Rise(floor, demo.Height, y))
			return demo.Over(firelit(0xffffff, 1.5*stone, x, y), demo.Lit(0x8c8c98, stone), 0.4)
		}
	}
	if shelf.holds(x, y) {
		return firelit(0x6a4428, 0.6+demo.Grain(x/20, y/2), x, y)
	}
	var c particles.Color
	if math.Abs(x-fireX) < 110 && y > floor-50 {
		for _, b := range [...][4]float64{{-95, -4, -20, -24}, {96, -4, 14, -28}, {-56, -5, 48, -8}} {
			c = beam(c, x-fireX, y-floor, b[0], b[1], b[2], b[3])
		}
	}
	return c
}

// beam lays a charred timber over a colour.
func beam(under particles.Color, x, y, fromX, fromY, toX, toY float64) particles.Color {
	length := math.Hypot(toX-fromX, toY-fromY)
	cos, sin := (toX-fromX)/length, (toY-fromY)/length
	along, across := (x-fromX)*cos+(y-fromY)*sin, (y-fromY)*cos-(x-fromX)*sin
	outside := max(-along, along-length, math.Abs(across)-6) + 3*(demo.Grain(along/7, across/5)-0.5)
	glow := max(demo.Rise(0.07, 0, math.Abs(demo.Grain(along/8+fromX, across/6)-0.5)), demo.Rise(-2.5, 0, outside)) * demo.Rise(100, 30, math.Abs(x))
	return demo.Over(under, particles.Color{R: 0.09 + 0.85*glow, G: 0.05 + 0.33*glow*glow, B: 0.04, A: 1}, demo.Rise(0.7, -0.7, outside))
}

// ghostAt is a little larger than ghostOutline, to cover the cells that it fills.
func ghostAt(x, y float64) particles.Color {
	outside := max(math.Hypot(x, min(y+14, 0))-27, y-39-3*math.Cos(x*0.35))
	eyes := math.Hypot((math.Abs(x)-10)/4, (y+13)/6)
	c := demo.Over(demo.Lit(0xdce6f4, 0.95-0.005*(y+40)-0.0003*x*x), demo.Lit(0x10141e, 1), demo.Rise(1.1, 0.9, min(eyes, math.Hypot(x/4, (y-4)/5))))
	c.A = demo.Rise(0.7, -0.7, outside)
	return c
}
