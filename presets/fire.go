package presets

import "github.com/hibana-go/hibana/particles"

// Campfire is a wood fire about 110 pixels wide and 180 high, with its base at
// the emitter and smoke to about 380. It bends in the wind, and is burning when
// it starts. Its layers are haze, glow, smoke, flames, licks, core and embers.
func Campfire() *particles.Effect { return fire("campfire", 1, 40) }

// Torch is a narrow flame about 80 pixels high, which trails behind a moving
// emitter. It has the layers of [Campfire].
func Torch() *particles.Effect {
	torch := fire("torch", 0.5, 4)
	for i := range torch.Layers {
		switch l := &torch.Layers[i]; l.Name {
		case "flames", "licks", "core":
			// Short lives keep the flame on a torch that is carried.
			l.Life.Min, l.Life.Max, l.Rate = l.Life.Min*0.6, l.Life.Max*0.6, l.Rate*1.1
			l.Flipbook.FPS *= 1.3
			l.Gravity.Y *= 3.2
			l.InheritVelocity, l.Wind, l.Drag = 0.6, l.Wind+l.Drag, 0
		case "embers":
			l.Rate /= 3
		case "glow":
			l.Space = particles.SpaceLocal
		}
	}
	return torch
}

// fire burns on a bed of the given radius, in pixels. Every other length is
// multiplied by size.
func fire(name string, size, bed float64) *particles.Effect {
	sized := func(least, most float64) particles.Range { return particles.Between(least*size, most*size) }
	hearth := func(fraction, height float64) particles.Shape {
		return particles.Shape{Kind: particles.ShapeDisc, Radius: bed * fraction, Aspect: 0.2, Offset: particles.Vec2{Y: -height * size}}
	}
	lift := func(acceleration float64) particles.Vec3 { return particles.Vec3{Y: -acceleration * size} }
	flame, wisp := flames(), wisps()
	return &particles.Effect{Name: name, Prewarm: 4, Layers: []particles.Layer{
		{
			Name: "haze", Rate: 9, Life: particles.Between(1.1, 1.5), Shape: hearth(0.8, 70),
			Speed: sized(70, 100), Direction: particles.Around(up, 0.15), Gravity: lift(130), Wind: 1,
			Size: sized(90, 120), Rotation: anyAngle(), Spin: particles.Around(0, 1.5),
			AlphaOverLife: swell(0.25, 0.5), Distortion: 1 + 2*size,
		},
		{
			Name: "glow", Rate: 9, Life: particles.Between(0.3, 0.6), Shape: hearth(0.5, 40),
			Sprite: halo(), Size: sized(270, 350),
			Color: particles.Fade(particles.Hex(0xff6418, 0.15)), AlphaOverLife: swell(0.4, 0.5), AdditiveOverLife: particles.Ramp(0.5),
		},
		{
			Name: "smoke", Rate: 6.5, Life: particles.Between(2.6, 3.1), Shape: hearth(0.5, 112),
			Speed: sized(65, 90), Direction: particles.Around(up, 0.15), Gravity: lift(66), Wind: 0.9,
			Turbulence: particles.Turbulence{Strength: 24 * size, Scale: 90, Frequency: 0.4},
			Sprite:     wisp.sprite, Flipbook: wisp.looping(6), Size: sized(100, 150), SizeOverLife: particles.Ramp(0.4, 0.6, 0.8, 1),
			Align: particles.AlignVelocity, Rotation: particles.Around(wispGrain, 0.45), Spin: particles.Around(0, 0.2),
			Color: particles.Gradient{
				{At: 0, Color: particles.Hex(0xd8641e, 0)}, {At: 0.16, Color: particles.Hex(0x9a5a34, 0.6)},
				{At: 0.42, Color: particles.Hex(0x726a66, 0.55)}, {At: 1, Color: particles.Hex(0x7a7c84, 0)},
			}, Lit: true,
		},
		{
			Name: "flames", Rate: 11, Life: particles.Between(0.6, 0.9), Shape: hearth(0.85, 72),
			Speed: sized(35, 55), Direction: particles.Around(up, 0.1), Gravity: lift(70), Drag: 0.55, Wind: 0.35,
			Sprite: flame.sprite, Flipbook: flame.looping(21), Size: sized(72, 98), SizeOverLife: particles.Ramp(0.95, 1, 0.95, 0.7),
			Aspect: 2, AspectOverLife: particles.Ramp(0.85, 1.1, 1.5), Align: particles.AlignVelocity, Rotation: particles.Fixed(down),
			Color:         particles.Fade(bright(1.25, 1, 0.7, 1), bright(1.25, 0.9, 0.5, 1), bright(1.15, 0.65, 0.25, 0.9)),
			AlphaOverLife: swell(0.2, 0.65), AdditiveOverLife: particles.Ramp(0.2, 0.15, 0), Light: 0.15 / size,
		},
		{
			Name: "licks", Rate: 11, Life: particles.Between(0.4, 0.65), Shape: hearth(0.7, 90),
			Speed: sized(90, 150), Direction: particles.Around(up, 0.15), Gravity: lift(480), Wind: 2,
			Turbulence: particles.Turbulence{Strength: 50 * size, Scale: 60, Frequency: 1.5},
			Sprite:     flame.sprite, Flipbook: flame.looping(27), Size: sized(36, 54), SizeOverLife: particles.Ramp(1, 0.9, 0.65, 0.25),
			AspectOverLife: particles.Ramp(1, 1.5), Align: particles.AlignVelocity, Rotation: particles.Fixed(down),
			Color:         particles.Fade(bright(1.3, 1, 0.7, 0.9), bright(1.3, 0.85, 0.4, 0.9), bright(1.1, 0.35, 0.1, 0.9)),
			AlphaOverLife: swell(0.25, 0.75), AdditiveOverLife: particles.Ramp(0.4, 0.3, 0), Light: 0.6 / size,
		},
		{
			Name: "core", Rate: 20, Life: particles.Between(0.4, 0.6), Shape: hearth(1.1, 33),
			Speed: sized(10, 30), Direction: particles.Around(up, 0.3), Gravity: lift(70), Wind: 0.9,
			Sprite: flame.sprite, Flipbook: flame.looping(27), Size: sized(42, 60), SizeOverLife: particles.Ramp(0.85, 1, 0.9),
			Rotation: particles.Around(0, 0.15),
			Color:    particles.Fade(bright(1.3, 1.1, 1.3, 0.75)), AlphaOverLife: swell(0.25, 0.6), AdditiveOverLife: particles.Ramp(0.3), Light: 0.5 / size,
		},
		{
			Name: "embers", Rate: 22, Life: particles.Between(1.1, 2), Shape: hearth(1, 40),
			Speed: sized(110, 230), Direction: particles.Around(up, 0.4), Gravity: lift(200), Wind: 1.5,
			Turbulence: particles.Turbulence{Strength: 58 * size, Scale: 60, Frequency: 1.5, OverLife: particles.Ramp(0.4, 1, 1)},
			Sprite:     bead(), Size: particles.Between(1, 2.2), Stretch: 2.5 * tick,
			Color: cooling(), AlphaOverLife: particles.Ramp(0, 0.6, 1, 0.6, 1, 0.5, 1, 0.7, 1), AdditiveOverLife: particles.Ramp(0.2),
		},
	}}
}
