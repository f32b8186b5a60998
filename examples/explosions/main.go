// Explosions keeps hundreds of one-shots going off in a world far larger than
// the view. Each removes itself, and those out of sight are not drawn.
package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

const (
	worldSide = 6000 // pixels
	tileSide  = 256
)

func main() { demo.Main("explosions", setup) }

func setup(d *demo.Demo) error {
	// Heat haze costs a pass each, so only the player's explosions have a shockwave.
	loud, plain := presets.Explosion(), presets.Explosion()
	plain.Layers = plain.Layers[1:]
	random := rand.New(rand.NewPCG(d.Seed, 0))
	perSecond, zoom := d.Count(90, 240), 0.42
	var pan particles.Vec2 // how far the player has moved the camera, in the world

	d.Tick = func() error {
		sin, cos := math.Sincos(float64(d.Ticks) / 900)
		d.View.GeoM = demo.LookAt(worldSide/4*cos+pan.X, worldSide/4*sin+pan.Y, zoom)
		for range (d.Ticks+1)*perSecond/60 - d.Ticks*perSecond/60 {
			boom, err := d.FX.Play(plain, worldSide*(random.Float64()-0.5), worldSide*(random.Float64()-0.5))
			if err != nil {
				return err
			}
			size := 0.7 + 0.8*random.Float64()
			if err := boom.SetScale(size, size); err != nil {
				return err
			}
		}
		return nil
	}

	tapped := 0
	d.On(demo.Tap, "explode", func(p demo.Pointer) error {
		tapped++
		_, err := d.FX.Play(loud, p.X, p.Y)
		return err
	})
	d.On(demo.Drag, "pan", func(p demo.Pointer) error {
		const farthest = worldSide / 4 // which keeps the camera in the world
		pan.X, pan.Y = min(max(pan.X-p.Moved.X/zoom, -farthest), farthest), min(max(pan.Y-p.Moved.Y/zoom, -farthest), farthest)
		return nil
	})
	d.OnZoom(&zoom)
	d.SwitchVar("bounds", ebiten.KeyB, &d.View.ShowBounds)
	d.Add(demo.Hooks{Report: func() string { return fmt.Sprintf("tapped=%d pan=%.0f zoom=%.2f", tapped, pan.X, zoom) }})

	ground := demo.Paint(tileSide, tileSide, groundAt)
	d.Behind = func(c *demo.Canvas) { c.Tile(ground, d.View.GeoM) }
	return d.FX.Prepare(loud, plain)
}

// groundAt is four steel plates, riveted at the corners.
func groundAt(x, y float64) particles.Color {
	const plate = tileSide / 2
	across, down := math.Abs(math.Mod(x, plate)-plate/2), math.Abs(math.Mod(y, plate)-plate/2)
	light := 0.7 + 0.15*demo.Chance(x/plate, y/plate) + 0.25*demo.Grain(x/30, y/30) + 0.5*demo.Rise(4, 2, math.Hypot(across-52, down-52))
	return demo.Lit(0x2e3842, light*(1-0.6*demo.Rise(plate/2-4, plate/2-1, max(across, down))))
}
