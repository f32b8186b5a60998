package presets

import "github.com/hibana-go/hibana/particles"

// Dust is a one-shot: the puff of a landing, about 130 pixels across, on ground that is
// level with the emitter. It is gone in under a second. Its layers are grit and puffs.
func Dust() *particles.Effect {
	puff := puffs()
	return &particles.Effect{Name: "dust", Layers: []particles.Layer{
		{
			Name: "grit", Bursts: once(10), Life: particles.Between(0.36, 0.44), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 18},
			Speed: particles.Between(210, 280), Direction: particles.Around(up, 0.7), Gravity: particles.Vec3{Y: 950}, Wind: 0.3,
			Sprite: bead(), Size: particles.Between(2.4, 4), SizeOverLife: particles.Ramp(1, 1, 1, 0.5),
			Color: particles.Fade(particles.Hex(0x8a7256, 1)), AltColor: particles.Fade(particles.Hex(0xc8b08c, 1)), Lit: true,
		},
		{
			Name: "puffs", Bursts: once(18), Life: particles.Between(0.35, 0.8),
			Shape: particles.Shape{Kind: particles.ShapeLine, Offset: particles.Vec2{Y: -5}, Width: 22, Outward: true, Even: true},
			Speed: particles.Between(10, 300), Direction: particles.Around(0, 0.14), Gravity: particles.Vec3{Y: -130}, Drag: 4, Wind: 1.5,
			Sprite: puff.sprite, Flipbook: puff.looping(14), Size: particles.Between(16, 44), SizeOverLife: particles.Ramp(0.35, 0.7, 0.88, 1),
			Rotation: particles.Around(0, 0.5), Spin: particles.Around(0, 1),
			Color: particles.Fade(bright(1.05, 0.95, 0.8, 1)), AltColor: particles.Fade(bright(0.9, 0.76, 0.58, 1)), AlphaOverLife: particles.Ramp(0.75, 0.5, 0.28, 0),
			Lit: true,
		},
	}}
}

// Splash is a one-shot: water thrown about 100 pixels high from a surface that is level
// with the emitter. It is gone in about a second. Its layers are ripples, crown, jet
// and drops.
func Splash() *particles.Effect {
	const gravity = 1100 // px/s²
	water := func() particles.Gradient { return particles.Fade(bright(0.75, 1.2, 1.75, 1), bright(0.5, 1, 1.65, 1)) }
	return &particles.Effect{Name: "splash", Layers: []particles.Layer{
		{
			Name: "ripples", Bursts: []particles.Burst{{Count: 1}, {Time: 0.16, Count: 1}, {Time: 0.4, Count: 1}}, Life: particles.Fixed(0.7),
			Sprite: hoop(), Size: particles.Fixed(140), SizeOverLife: particles.Ramp(0.2, 0.6, 0.85, 1), Aspect: 0.26,
			Color: particles.Fade(bright(0.6, 1, 1.6, 1), bright(0.3, 0.65, 1.2, 1)), AlphaOverLife: particles.Ramp(1, 0.85, 0.45, 0), Lit: true,
		},
		{
			Name: "crown", Bursts: []particles.Burst{{Count: 15}, {Time: 0.03, Count: 12}}, Life: particles.Between(0.32, 0.4),
			Shape: particles.Shape{Kind: particles.ShapeCone, Offset: particles.Vec2{Y: 22}, Rotation: up, Radius: 24, InnerRadius: 24, Arc: 1.3, Even: true},
			Speed: particles.Between(200, 290), Direction: particles.Around(0, 0.08), Gravity: particles.Vec3{Y: gravity},
			Sprite: droplet(), Size: particles.Between(7, 11), SizeOverLife: particles.Ramp(1, 0.75, 0.55, 0.25), Stretch: 4 * tick, Color: water(), Lit: true,
		},
		{
			Name: "jet", Rate: 140, Delay: 0.04, Duration: 0.16, Life: particles.Between(0.46, 0.54), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 20, Even: true},
			Speed: particles.Between(270, 460), Direction: particles.Around(up, 0.2), Gravity: particles.Vec3{Y: gravity},
			Sprite: droplet(), Size: particles.Between(4, 9), SizeOverLife: particles.Ramp(1, 0.75, 0.65, 0.3), Stretch: 4 * tick, Color: water(), Lit: true,
		},
		{
			Name: "drops", Bursts: once(26), Life: particles.Between(0.5, 0.62), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 22},
			Speed: particles.Between(330, 460), Direction: particles.Around(up, 0.42), Gravity: particles.Vec3{Y: gravity}, Wind: 0.5,
			Sprite: droplet(), Size: particles.Between(2.6, 5), SizeOverLife: particles.Ramp(1, 1, 1, 1, 0.4), Stretch: 0.6 * tick,
			Color: water(), AltColor: particles.Fade(bright(1.3, 1.6, 1.9, 1)), Lit: true,
		},
	}}
}

// Leaves fall about 500 pixels from a line 600 wide, centred on the emitter. They sway,
// turn over and blow about in the wind, and are already falling at the start. Its
// layers are far and near; neither meets colliders.
func Leaves() *particles.Effect {
	fall := func(name string, rate, speed, size, light float64) particles.Layer {
		const damping = 1.5
		return particles.Layer{
			Name: name, Rate: rate, Life: particles.Around(460/speed, 40/speed), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 600, Even: true},
			Speed: particles.Fixed(0.85 * speed), Direction: particles.Fixed(down), Gravity: particles.Vec3{Y: 0.85 * speed * damping}, Wind: damping,
			// A leaf hangs at each end of its swing.
			Drift: particles.Drift{
				X: particles.Around(0, 0.7*speed), XOverLife: wave(3, -1, 1),
				Y: particles.Between(0.15*speed, 0.6*speed), YOverLife: wave(6, -0.3, 1),
			},
			Sprite: foliage(), Flipbook: variants(leafVariants), Size: particles.Between(0.75*size, size), AspectOverLife: wave(5, 0.3, 1),
			Rotation: anyAngle(), Spin: particles.Around(0, 1.8),
			Color: particles.Fade(bright(light, light, light, 1)), AlphaOverLife: swell(0.03, 0.94), Lit: true,
		}
	}
	return &particles.Effect{Name: "leaves", Prewarm: 8, Layers: []particles.Layer{fall("far", 7, 62, 17, 0.72), fall("near", 6, 88, 28, 1.05)}}
}

// Bubbles wobble up about 230 pixels and pop, and have risen at the start. Its layers
// are fizz, bubbles and pops.
func Bubbles() *particles.Effect {
	film := func() particles.Gradient { return particles.Fade(bright(0.95, 1.4, 1.9, 1)) }
	rising := func(name string, rate float64, size particles.Range) particles.Layer {
		return particles.Layer{
			Name: name, Rate: rate, Life: particles.Between(1.9, 2.9), Shape: particles.Shape{Kind: particles.ShapeLine, Width: 64, Even: true},
			Speed: particles.Between(30, 70), Direction: particles.Around(up, 0.7), Gravity: particles.Vec3{Y: -90}, Wind: 1,
			Drift:  particles.Drift{X: particles.Around(0, 22), XOverLife: wave(3, -1, 1)},
			Sprite: bubble(), Size: size, SizeOverLife: particles.Curve{{At: 0, Value: 0.1}, {At: 0.1, Value: 0.7}, {At: 1, Value: 1}},
			Color: film(), AltColor: particles.Fade(bright(0.7, 1.3, 1.8, 1)), Lit: true,
		}
	}
	fizz, bubbles := rising("fizz", 12, particles.Between(4, 9)), rising("bubbles", 6, particles.Between(14, 32))
	fizz.AlphaOverLife, bubbles.AspectOverLife = swell(0, 0.85), wave(6, 0.92, 1.08)
	return &particles.Effect{Name: "bubbles", Prewarm: 3, Layers: []particles.Layer{fizz, bubbles, {
		Name: "pops", Parent: &particles.Parent{Layer: "bubbles", On: particles.TriggerDeath, Count: 8}, Life: particles.Between(0.14, 0.2),
		Shape: particles.Shape{Kind: particles.ShapeRing, Radius: 10, Outward: true, Even: true}, Speed: particles.Between(70, 90), Drag: 8,
		Sprite: droplet(), Size: particles.Fixed(3.2), SizeOverLife: particles.Ramp(1, 1, 0.3), Stretch: 2 * tick, Color: film(), Lit: true,
	}}}
}
