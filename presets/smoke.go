package presets

import "github.com/hibana-go/hibana/particles"

// Smoke is a thick plume about 400 pixels high, lit from the upper left. It
// drifts in the wind, and has risen when it starts. Its layers are wisps and billows.
func Smoke() *particles.Effect {
	puff := puffs()
	eddies := func(strength float64) particles.Turbulence {
		return particles.Turbulence{Strength: strength, Scale: 110, Frequency: 0.3, OverLife: particles.Ramp(0.3, 1, 1, 1)}
	}
	return &particles.Effect{Name: "smoke", Prewarm: 6, Layers: []particles.Layer{
		{
			Name: "wisps", Rate: 4, Life: particles.Between(4.5, 5.5), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 8},
			Speed: particles.Between(80, 110), Direction: particles.Around(up, 0.3), Gravity: particles.Vec3{Y: -52}, Wind: 0.9,
			Turbulence: eddies(24),
			Sprite:     puff.sprite, Flipbook: puff.looping(3), Size: particles.Between(200, 250), SizeOverLife: particles.Ramp(0.15, 0.5, 0.78, 1),
			Rotation: anyAngle(), Spin: particles.Around(0, 0.25),
			Color: particles.Fade(particles.Hex(0xa9abb2, 0.24)), AlphaOverLife: swell(0.25, 0.55),
		},
		{
			Name: "billows", Rate: 15, Life: particles.Between(3.8, 5), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 7},
			Speed: particles.Between(80, 125), Direction: particles.Around(up, 0.24), Gravity: particles.Vec3{Y: -50}, Wind: 0.8,
			Turbulence: eddies(22),
			Sprite:     puff.sprite, Flipbook: puff.looping(5), Size: particles.Between(130, 200), SizeOverLife: particles.Ramp(0.16, 0.48, 0.7, 0.87, 1),
			Rotation: particles.Around(0, 0.45), Spin: particles.Around(0, 0.14),
			Color:         particles.Fade(particles.Hex(0x77726f, 1), particles.Hex(0xa5a3a4, 1), particles.Hex(0xbfc0c6, 1)),
			AltColor:      particles.Fade(particles.Hex(0xa39d98, 1), particles.Hex(0xe0ddda, 1), particles.Hex(0xe6e6ea, 1)),
			AlphaOverLife: particles.Curve{{At: 0, Value: 0}, {At: 0.03, Value: 0.95}, {At: 0.4, Value: 0.8}, {At: 0.75, Value: 0.3}, {At: 1, Value: 0}},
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
			Name: "trail", Rate: 30, RatePerPixel: 0.11, Capacity: 1024, Life: particles.Between(1.6, 2.4), Shape: behind(46),
			Speed: particles.Between(170, 260), Direction: particles.Around(back, 0.13), Drag: 0.6, Wind: 1.2,
			Turbulence: particles.Turbulence{Strength: 14, Scale: 70},
			Sprite:     puff.sprite, Flipbook: puff.looping(7), Size: particles.Between(62, 92), SizeOverLife: particles.Ramp(0.3, 0.62, 0.8, 0.92, 1),
			Rotation: anyAngle(), Spin: particles.Around(0, 0.5),
			Color: particles.Gradient{
				{At: 0, Color: bright(2.6, 1.3, 0.4, 0)}, {At: 0.03, Color: bright(2.2, 1, 0.35, 0.7)}, {At: 0.13, Color: particles.Hex(0xd8c4b8, 0.65)},
				{At: 0.5, Color: particles.Hex(0xd2d3da, 0.35)}, {At: 1, Color: particles.Hex(0xc0c4d0, 0)},
			},
			AdditiveOverLife: particles.Curve{{At: 0, Value: 0.6}, {At: 0.12, Value: 0}}, Order: particles.OrderNewestFirst,
		},
		{
			Name: "glow", Space: particles.SpaceLocal, Rate: 30, Life: particles.Between(0.1, 0.16), Shape: behind(28),
			Sprite: halo(), Size: particles.Between(140, 180), Aspect: 0.7,
			Color: particles.Fade(particles.Hex(0xff7a2a, 0.2)), AlphaOverLife: swell(0.3, 0.6), Blend: particles.BlendAdditive,
		},
		{
			Name: "plume", Space: particles.SpaceLocal, Rate: 60, Life: particles.Between(0.1, 0.16), Shape: behind(40),
			Speed: particles.Between(60, 200), Direction: particles.Around(back, 0.05),
			Sprite: flame.sprite, Flipbook: flame.looping(70), Size: particles.Between(26, 36), Aspect: 3.4, Rotation: particles.Around(up, 0.04),
			Color: particles.Fade(bright(1.2, 1, 0.8, 0.8), bright(1.2, 0.6, 0.3, 0.8)), AlphaOverLife: swell(0.2, 0.6), AdditiveOverLife: particles.Ramp(0.5),
		},
		{
			Name: "jet", Space: particles.SpaceLocal, Rate: 150, Life: particles.Between(0.08, 0.12), Shape: behind(8),
			Speed: particles.Between(340, 440), Direction: particles.Around(back, 0.03),
			Size: particles.Between(26, 32), Aspect: 0.5, SizeOverLife: particles.Ramp(1, 0.8, 0.35),
			Color: particles.Fade(bright(0.35, 0.6, 1.6, 0.8), bright(0.8, 0.9, 1.2, 0.6), bright(1, 0.9, 0.6, 0)), AdditiveOverLife: particles.Ramp(0.6),
		},
		{
			Name: "sparks", Rate: 30, Life: particles.Between(0.3, 0.6), Shape: behind(14),
			Speed: particles.Between(280, 480), Direction: particles.Around(back, 0.2), InheritVelocity: 0.4, Wind: 2,
			Size: particles.Between(1.5, 2.8), Stretch: 1.5 * tick, Color: cooling(), AdditiveOverLife: particles.Ramp(0.5),
		},
	}}
}
