package presets

import "github.com/hibana-go/hibana/particles"

// skyWidth is the length of the line that weather falls from, in pixels.
const skyWidth = 1200

// Rain falls about 650 pixels from a line 1,200 wide, centred on the emitter,
// and slants in the wind. A drop that meets a collider dies in a splash. It is
// already falling when it starts. Its layers are drizzle, which is far off and
// meets nothing, drops and splashes. If the system has a view, it fills that instead.
func Rain() *particles.Effect {
	sky := particles.Shape{Kind: particles.ShapeLine, Width: skyWidth}
	return &particles.Effect{Name: "rain", Prewarm: 1.5, Layers: []particles.Layer{
		{
			Name: "drizzle", Rate: 1100, Life: particles.Fixed(1.25), Shape: sky, Weather: true,
			Speed: particles.Between(440, 560), Direction: particles.Around(down, 0.015), Gravity: particles.Vec3{Y: 1000}, Drag: 0.6, Wind: 1.4,
			Size: particles.Between(1, 1.5), Stretch: 2 * tick,
			Color: particles.Fade(particles.Hex(0x6f8cb4, 0.7)), AlphaOverLife: swell(0.05, 0.9), Lit: true,
		},
		{
			Name: "drops", Rate: 600, Life: particles.Fixed(0.85), Shape: sky, Weather: true,
			Speed: particles.Between(680, 860), Direction: particles.Around(down, 0.015), Gravity: particles.Vec3{Y: 1950}, Wind: 2.5,
			Collision: particles.Collision{Response: particles.ResponseDie},
			Size:      particles.Between(1.6, 2.6), Stretch: 2.4 * tick,
			Color: particles.Fade(particles.Hex(0x5f84b8, 0.9)), AltColor: particles.Fade(particles.Hex(0xbcd4f2, 1)), AlphaOverLife: swell(0.04, 0.95),
			Lit: true,
		},
		{
			Name: "splashes", Parent: &particles.Parent{Layer: "drops", On: particles.TriggerCollision, Count: 4}, Life: particles.Between(0.18, 0.36),
			Speed: particles.Between(50, 150), Direction: particles.Around(0, 1.1), Gravity: particles.Vec3{Y: 800}, Wind: 1,
			Size: particles.Between(1.5, 2.8), Stretch: tick,
			Color: particles.Fade(particles.Hex(0xd6e6fa, 0.95), particles.Hex(0xa9c3e2, 0.7), particles.Hex(0x8fabd0, 0)), Lit: true,
		},
	}}
}

// Snow falls about 600 pixels from a line 1,200 wide, centred on the emitter,
// and blows about in the wind. It is already falling when it starts. Its layers
// are far, flakes and near; the flakes die on colliders. If the system has a view, it
// fills that instead.
func Snow() *particles.Effect {
	// Nearer snow is larger, and seems to fall and blow faster.
	fall := func(name string, rate, speed, size, alpha float64) particles.Layer {
		const damping = 1.5
		return particles.Layer{
			Name: name, Rate: rate, Life: particles.Fixed(600 / speed), Shape: particles.Shape{Kind: particles.ShapeLine, Width: skyWidth}, Weather: true,
			Speed: particles.Fixed(0.8 * speed), Direction: particles.Fixed(down), Gravity: particles.Vec3{Y: 0.8 * speed * damping},
			Wind: damping * speed / 120, Drag: damping * (1 - speed/120),
			Drift:      particles.Drift{Y: particles.Between(0, 0.4*speed)},
			Turbulence: particles.Turbulence{Strength: 0.3 * speed, Scale: 90, Frequency: 0.4},
			Size:       particles.Between(0.6*size, size),
			Color:      particles.Fade(bright(1.05, 1.1, 1.2, alpha)), AlphaOverLife: swell(0.04, 0.9), Lit: true,
		}
	}
	far, flakes, near := fall("far", 130, 50, 3.2, 0.6), fall("flakes", 70, 80, 6.5, 0.95), fall("near", 9, 115, 18, 0.9)
	flakes.Collision.Response = particles.ResponseDie
	near.Sprite, near.Rotation, near.Spin = flake(), anyAngle(), particles.Around(0, 1.4)
	near.AspectOverLife = particles.Ramp(1, 0.6, 1, 0.45, 0.9, 1, 0.5, 1, 0.7)
	return &particles.Effect{Name: "snow", Prewarm: 12, Layers: []particles.Layer{far, flakes, near}}
}
