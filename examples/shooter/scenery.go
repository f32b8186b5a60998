package main

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
)

// scenery returns what draws the sky, the ship and its enemies.
func scenery(g *game) func(*demo.Canvas) {
	sky, ship, hulls := demo.Paint(demo.Width, demo.Height, skyAt), demo.Paint(56, 56, shipAt), map[*kind]*image.RGBA{}
	for _, k := range kinds {
		hulls[k] = demo.Paint(2*int(k.radius), 2*int(k.radius), k.hullAt)
	}
	return func(c *demo.Canvas) {
		centred := func(img *image.RGBA, at particles.Vec2) {
			c.Image(img, demo.Place(at.X-float64(img.Rect.Dx())/2, at.Y-float64(img.Rect.Dy())/2, 1))
		}
		demo.Backdrop(sky)(c)
		for _, e := range g.enemies {
			centred(hulls[e.kind], e.at)
		}
		centred(ship, g.ship)
	}
}

func skyAt(x, y float64) particles.Color {
	cloud := demo.Rise(0.4, 0.9, demo.Grain(x/260, y/170)) * (0.6 + 0.4*demo.Grain(x/40, y/40))
	return demo.Over(demo.Lit(0x070a18, 1), demo.Lit(0x2a1c50, 1), cloud)
}

// shipAt is a swept wing with a canopy, heading right.
func shipAt(x, y float64) particles.Color {
	x, y = x-28, y-28
	side := math.Abs(y)
	wing := min(0.55*(22-x)-side, x+12+0.5*side, 20-side)
	hull := demo.Over(particles.Color{}, demo.Lit(0xb4c4dc, 0.8-0.2*math.Copysign(1, y)-0.25*demo.Rise(5, 6, side)), demo.Rise(0, 1, wing))
	return demo.Over(hull, demo.Lit(0x38c8ff, 1), demo.Rise(1, 0.8, math.Hypot((x-5)/8, y/3)))
}

// hullAt is a plated ball with an eye of the kind's colour.
func (k *kind) hullAt(x, y float64) particles.Color {
	x, y = x/k.radius-1, y/k.radius-1
	out := math.Hypot(x, y)
	seam := demo.Rise(0.02, 0.1, out*math.Abs(math.Sin(3*math.Atan2(y, x)))/3)
	metal := demo.Lit(0x68708c, (0.75-0.3*x-0.4*y)*(0.4+0.6*seam)*(1-0.5*demo.Rise(0.8, 1, out)))
	eye := demo.Over(demo.Over(metal, demo.Lit(0x101018, 1), demo.Rise(0.56, 0.5, out)), k.color, demo.Rise(0.46, 0.3, out))
	return demo.Over(particles.Color{}, eye, demo.Rise(1, 1-1.5/k.radius, out))
}
