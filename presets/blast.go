package presets

import "github.com/hibana-go/hibana/particles"

// Explosion is a one-shot: a fireball about 220 pixels across that turns to
// soot, and is gone in under 3 seconds. Its layers are shockwave, flash, smoke,
// fireball, debris, streamers and sparks. The shockwave is a heat haze, which
// costs a pass: leave it out where many go off together. No layer meets
// colliders.
func Explosion() *particles.Effect {
	puff := puffs()
	ball := func(radius float64) particles.Shape {
		return particles.Shape{Kind: particles.ShapeDisc, Radius: radius, Outward: true}
	}
	bloom := func() particles.Curve {
		return particles.Curve{{At: 0, Value: 0.25}, {At: 0.06, Value: 0.6}, {At: 0.25, Value: 0.82}, {At: 1, Value: 1}}
	}
	return &particles.Effect{Name: "explosion", Layers: []particles.Layer{
		{
			Name: "shockwave", Bursts: once(1), Life: particles.Fixed(0.4),
			Sprite: shockwave(), Size: particles.Fixed(440), SizeOverLife: particles.Ramp(0.1, 0.55, 0.82, 1),
			AlphaOverLife: particles.Ramp(1, 0.8, 0), Distortion: 12,
		},
		{
			Name: "flash", Bursts: once(1), Life: particles.Fixed(0.55),
			Sprite: halo(), Size: particles.Fixed(440), SizeOverLife: particles.Ramp(0.7, 1, 1, 1),
			Color:            particles.Fade(bright(2, 1.5, 0.8, 1), bright(1.4, 0.55, 0.1, 0.6), bright(1, 0.3, 0.05, 0.25), bright(1, 0.2, 0, 0)),
			AdditiveOverLife: particles.Ramp(0.6), Light: 0.35,
		},
		{
			Name: "smoke", Bursts: once(18), Delay: 0.05, Life: particles.Between(1.7, 2.6), Shape: ball(24),
			Speed: particles.Between(150, 340), Gravity: particles.Vec3{Y: -90}, Drag: 3, Wind: 1.2,
			Sprite: puff.sprite, Flipbook: puff.looping(7), Size: particles.Between(110, 150), SizeOverLife: bloom(),
			Rotation: particles.Around(0, 0.5), Spin: particles.Around(0, 0.25),
			Color: particles.Gradient{
				{At: 0, Color: bright(1.8, 0.6, 0.12, 0)}, {At: 0.06, Color: bright(1.2, 0.42, 0.12, 0.9)}, {At: 0.22, Color: particles.Hex(0x5a4a44, 0.85)},
				{At: 0.55, Color: particles.Hex(0x666264, 0.5)}, {At: 1, Color: particles.Hex(0x7c7c82, 0)},
			},
		},
		{
			Name: "fireball", Bursts: []particles.Burst{{Count: 14}, {Time: 0.04, Count: 6}, {Time: 0.08, Count: 4}},
			Life: particles.Between(0.85, 1.5), Shape: ball(14),
			Speed: particles.Between(50, 370), Gravity: particles.Vec3{Y: -130}, Drag: 4.2, Wind: 1,
			Sprite: puff.sprite, Flipbook: puff.looping(13), Size: particles.Between(70, 125), SizeOverLife: bloom(),
			Rotation: anyAngle(), Spin: particles.Around(0, 0.6),
			Color: particles.Gradient{
				{At: 0, Color: bright(3, 2, 1.1, 1)}, {At: 0.1, Color: bright(2.4, 1.25, 0.5, 1)}, {At: 0.26, Color: bright(1.8, 0.8, 0.16, 1)},
				{At: 0.4, Color: bright(1.2, 0.34, 0.06, 0.95)}, {At: 0.54, Color: particles.Hex(0x4a3630, 0.8)}, {At: 1, Color: particles.Hex(0x58585c, 0)},
			},
			AdditiveOverLife: particles.Ramp(0.15, 0.08, 0, 0),
		},
		{
			Name: "debris", Bursts: once(8), Life: particles.Between(0.5, 0.85), Shape: ball(10),
			Speed: particles.Between(380, 560), Gravity: particles.Vec3{Y: 220}, Drag: 2.4,
			Sprite: bead(), Size: particles.Between(3, 4.5), Stretch: tick,
			Color: cooling(),
		},
		{
			Name: "streamers", Parent: &particles.Parent{Layer: "debris", On: particles.TriggerTrail}, Rate: 40, Life: particles.Fixed(0.35),
			Sprite: band(), Ribbon: true, Size: particles.Fixed(6), SizeOverLife: particles.Ramp(0.7, 1, 1.4),
			Color: particles.Fade(bright(2, 1, 0.25, 0.8), bright(1, 0.3, 0.08, 0.45), particles.Hex(0x504846, 0)), AdditiveOverLife: particles.Ramp(0.3, 0),
		},
		{
			Name: "sparks", Bursts: once(70), Life: particles.Between(0.35, 1.1), Shape: ball(16),
			Speed: particles.Between(160, 720), Gravity: particles.Vec3{Y: 140}, Drag: 3,
			Sprite: bead(), Size: particles.Between(1.2, 2.4), Stretch: 2.5 * tick,
			Color: cooling(), AdditiveOverLife: particles.Ramp(0.2),
		},
	}}
}

// Sparks is a steady fountain of sparks, as from a grinder, about 130 pixels
// high and 500 wide. They bounce off colliders. Its layers are glow, sparks and flare.
func Sparks() *particles.Effect {
	return &particles.Effect{Name: "sparks", Layers: []particles.Layer{
		{
			Name: "glow", Rate: 30, Life: particles.Between(0.06, 0.14), Sprite: halo(), Size: particles.Between(90, 170),
			Color: particles.Fade(particles.Hex(0xff8a30, 0.3)), AlphaOverLife: swell(0.2, 0.5), AdditiveOverLife: particles.Ramp(0.5), Light: 0.6,
		},
		{
			Name: "sparks", Rate: 320, Life: particles.Between(1.3, 1.45),
			Speed: particles.Between(300, 520), Direction: particles.Around(up, 0.8), Gravity: particles.Vec3{Y: 620}, Drag: 0.9, Wind: 0.3,
			Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.45, Friction: 0.2},
			Sprite:    bead(), Size: particles.Between(1.2, 2.6), Stretch: 2.5 * tick,
			Color: cooling(), AdditiveOverLife: particles.Ramp(0.4, 0),
		},
		{
			Name: "flare", Rate: 40, Life: particles.Between(0.04, 0.09), Sprite: glint(), Size: particles.Between(36, 84), Rotation: anyAngle(),
			Color: particles.Fade(bright(1.6, 1.4, 1.1, 1), bright(1.6, 1, 0.4, 0)), Blend: particles.BlendAdditive, Light: 1,
		},
	}}
}

// Fireworks is a one-shot: a shell climbs about 300 pixels and bursts into stars
// about 300 across, all within 5 seconds. Its layers are shell, wake, flash,
// stars, trails, heart and glitter. The trails take their colour from the stars.
func Fireworks() *particles.Effect {
	burst := func(count int) *particles.Parent {
		return &particles.Parent{Layer: "shell", On: particles.TriggerDeath, Count: count}
	}
	return &particles.Effect{Name: "fireworks", Layers: []particles.Layer{
		{
			Name: "shell", Bursts: once(1), Life: particles.Between(1.15, 1.25),
			Speed: particles.Between(470, 500), Direction: particles.Around(up, 0.06), Gravity: particles.Vec3{Y: 300}, Wind: 0.3,
			Size: particles.Fixed(5), Stretch: 2 * tick, Color: particles.Fade(bright(3, 2.4, 1.4, 1), bright(2, 1.1, 0.4, 0.7)), AdditiveOverLife: particles.Ramp(0.6),
		},
		{
			Name: "wake", Parent: &particles.Parent{Layer: "shell", On: particles.TriggerTrail}, Rate: 140, Life: particles.Between(0.25, 0.8),
			Speed: particles.Between(4, 34), Direction: anyAngle(), Gravity: particles.Vec3{Y: 60}, Wind: 2,
			Sprite: bead(), Size: particles.Between(1.5, 3),
			Color: cooling(), AdditiveOverLife: particles.Ramp(0.2),
		},
		{
			Name: "flash", Parent: burst(1), Life: particles.Fixed(0.7), Sprite: halo(), Size: particles.Fixed(340),
			Color: particles.Fade(particles.Hex(0xffb890, 1)), AlphaOverLife: particles.Ramp(0.6, 0.25, 0.14, 0.06, 0), Blend: particles.BlendAdditive,
			Light: 1,
		},
		{
			Name: "stars", Parent: burst(170), Life: particles.Between(1.3, 1.8),
			Speed: particles.Between(110, 330), Direction: anyAngle(), Gravity: particles.Vec3{Y: 52}, Drag: 1.6, Wind: 0.5,
			Sprite: halo(), Size: particles.Between(6, 9),
			Color:         particles.Fade(bright(2.4, 1.6, 1, 1), bright(2.4, 0.4, 0.5, 1), bright(2.4, 0.3, 0.5, 1), bright(2, 0.25, 0.5, 1)),
			AlphaOverLife: swell(0.02, 0.75), AdditiveOverLife: particles.Ramp(0.3), Light: 2,
		},
		{
			Name: "trails", Parent: &particles.Parent{Layer: "stars", On: particles.TriggerTrail, InheritColor: true}, Rate: 30, Life: particles.Fixed(0.8),
			Gravity: particles.Vec3{Y: 14}, Wind: 0.5, Sprite: band(), Ribbon: true, Size: particles.Fixed(3.6), SizeOverLife: particles.Ramp(1, 0.5),
			Color: particles.Fade(bright(1.3, 1.2, 1.2, 1), bright(1.3, 1, 0.7, 0.6), bright(1.2, 0.6, 0.25, 0)), AdditiveOverLife: particles.Ramp(0.3),
		},
		{
			Name: "heart", Parent: burst(90), Life: particles.Between(1.2, 1.8),
			Speed: particles.Between(30, 150), Direction: anyAngle(), Gravity: particles.Vec3{Y: 40}, Drag: 1.7, Wind: 0.5,
			Sprite: bead(), Size: particles.Between(2, 3), Stretch: 12 * tick,
			Color: particles.Fade(bright(2, 2, 2, 1), bright(0.5, 1.3, 2.6, 1), bright(0.3, 0.8, 2.4, 1)), AlphaOverLife: swell(0.02, 0.65), AdditiveOverLife: particles.Ramp(0.2),
		},
		{
			Name: "glitter", Parent: &particles.Parent{Layer: "stars", On: particles.TriggerDeath, Count: 3}, Life: particles.Between(0.3, 0.9),
			Speed: particles.Between(8, 44), Direction: anyAngle(), Gravity: particles.Vec3{Y: 50}, Wind: 2,
			Sprite: glint(), Size: particles.Between(6, 13),
			Color: particles.Fade(bright(2, 1.7, 1.1, 1), bright(2, 1.1, 0.4, 1)), AlphaOverLife: particles.Ramp(0, 1, 0.1, 1, 0.1, 0.8, 0.05, 0.5, 0),
		},
	}}
}
