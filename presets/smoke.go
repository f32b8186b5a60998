package presets

import "github.com/hibana-go/hibana/particles"

// Smoke is a thick plume about 400 pixels high, lit from the upper left. It
// drifts in the wind, and has risen when it starts. Its layers are wisps and billows.
func Smoke() *particles.Effect {
	puff, wisp := puffs(), wisps()
	eddies := func(strength float64) particles.Turbulence {
		return particles.Turbulence{Strength: strength, Scale: 110, Frequency: 0.3, OverLife: particles.Ramp(0.7, 1, 0.5, 0.15, 0)}
	}
	return &particles.Effect{Name: "smoke", Prewarm: 6, Layers: []particles.Layer{
		{
			Name: "wisps", Rate: 5, Life: particles.Between(4.6, 5), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 8},
			Speed: particles.Between(90, 110), Direction: particles.Around(up, 0.36), Gravity: particles.Vec3{Y: -52}, Wind: 0.9,
			Turbulence: eddies(14),
			Sprite:     wisp.sprite, Flipbook: wisp.looping(3), Size: particles.Between(200, 220), SizeOverLife: particles.Ramp(0.15, 0.5, 0.78, 1),
			Rotation: anyAngle(), Spin: particles.Around(0, 0.25),
			Color: particles.Fade(particles.Hex(0x8d8f98, 0.4)), AlphaOverLife: swell(0.25, 0.55), Lit: true,
		},
		{
			Name: "billows", Rate: 12, Life: particles.Between(4.1, 4.8), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 7},
			Speed: particles.Between(70, 115), Direction: particles.Around(up, 0.34), Gravity: particles.Vec3{Y: -54}, Wind: 0.8,
			Turbulence: eddies(19),
			Sprite:     puff.sprite, Flipbook: puff.looping(5), Size: particles.Between(125, 200), SizeOverLife: particles.Ramp(0.19, 0.48, 0.7, 0.87, 1),
			Rotation: particles.Around(0, 0.45), Spin: particles.Around(0, 0.14),
			Color:         particles.Fade(particles.Hex(0x8a8582, 1), particles.Hex(0xc0bebe, 1), particles.Hex(0xd4d5da, 1)),
			AltColor:      particles.Fade(particles.Hex(0xc0bab4, 1), particles.Hex(0xfffcf6, 1), particles.Hex(0xf6f6fa, 1)),
			AlphaOverLife: particles.Curve{{At: 0, Value: 0}, {At: 0.012, Value: 0.95}, {At: 0.4, Value: 0.8}, {At: 0.75, Value: 0.3}, {At: 1, Value: 0}},
			Lit:           true,
		},
	}}
}

// Exhaust is a rocket's jet, which fires along the emitter's -x axis: give the
// emitter the rotation of a ship that faces right. The trail stays unbroken at
// any speed. Its layers are trail, glow, plume, jet and sparks.
func Exhaust() *particles.Effect {
	const back = 2 * down
	flame, puff := flames(), puffs()
	behind := func(pixels float64) particles.Shape { return particles.Shape{Offset: particles.Vec2{X: -pixels}} }
	return &particles.Effect{Name: "exhaust", Layers: []particles.Layer{
		{
			Name: "trail", Rate: 30, RatePerPixel: 0.16, Capacity: 1024, Life: particles.Between(1.6, 2.4), Shape: behind(46),
			Speed: particles.Between(190, 250), Direction: particles.Around(back, 0.13), Drag: 0.6, Wind: 1.2,
			Turbulence: particles.Turbulence{Strength: 14, Scale: 70},
			Sprite:     puff.sprite, Flipbook: puff.looping(7), Size: particles.Between(62, 92), SizeOverLife: particles.Ramp(0.3, 0.62, 0.8, 0.92, 1),
			Rotation: anyAngle(), Spin: particles.Around(0, 0.5),
			Color: particles.Gradient{
				{At: 0, Color: bright(2.6, 1.3, 0.4, 0)}, {At: 0.03, Color: bright(2.2, 1, 0.35, 0.7)}, {At: 0.08, Color: bright(1.6, 0.75, 0.4, 0.65)}, {At: 0.16, Color: particles.Hex(0xf0e4e0, 0.65)},
				{At: 0.5, Color: particles.Hex(0xeeeff6, 0.38)}, {At: 1, Color: particles.Hex(0xc0c4d0, 0)},
			},
			AdditiveOverLife: particles.Curve{{At: 0, Value: 0.6}, {At: 0.12, Value: 0}}, Order: particles.OrderNewestFirst,
		},
		{
			Name: "glow", Space: particles.SpaceLocal, Rate: 30, Life: particles.Between(0.1, 0.16), Shape: behind(28),
			Sprite: halo(), Size: particles.Between(140, 180), Aspect: 0.7,
			Color: particles.Fade(particles.Hex(0xff7a2a, 0.2)), AlphaOverLife: swell(0.3, 0.6), Blend: particles.BlendAdditive,
		},
		{
			Name: "plume", Space: particles.SpaceLocal, Rate: 60, Life: particles.Between(0.1, 0.16), Shape: behind(46),
			Speed: particles.Between(60, 200), Direction: particles.Around(back, 0.05),
			Sprite: flame.sprite, Flipbook: flame.looping(52), Size: particles.Between(32, 42), Aspect: 3, Rotation: particles.Around(up, 0.04),
			Color: particles.Fade(bright(1.4, 1.2, 1, 1), bright(1.3, 0.8, 0.4, 1)), AlphaOverLife: swell(0.2, 0.6), AdditiveOverLife: particles.Ramp(0.25),
			Light: 0.3,
		},
		{
			Name: "jet", Space: particles.SpaceLocal, Rate: 110, Life: particles.Between(0.08, 0.12), Shape: behind(8),
			Speed: particles.Between(380, 480), Direction: particles.Around(back, 0.03),
			Size: particles.Between(26, 32), Aspect: 0.5, SizeOverLife: particles.Ramp(1, 0.8, 0.35),
			Color: particles.Fade(bright(0.3, 0.55, 1.5, 0.9), bright(0.8, 0.95, 1.3, 0.7), bright(1.1, 1, 0.7, 0)), AdditiveOverLife: particles.Ramp(0.15),
		},
		{
			Name: "sparks", Rate: 30, Life: particles.Between(0.3, 0.6), Shape: behind(14),
			Speed: particles.Between(280, 480), Direction: particles.Around(back, 0.2), InheritVelocity: 0.4, Wind: 2,
			Sprite: bead(), Size: particles.Between(1.5, 2.8), Stretch: 1.5 * tick,
			Color: cooling(),
		},
	}}
}
