package presets

import "github.com/hibana-go/hibana/particles"

// GasFire is a simulated fire about 90 pixels wide and 150 high, with its base at the
// emitter and smoke to about 380. It flows round colliders, bends in the wind, and is
// burning when it starts. Its layers are fire and embers.
func GasFire() *particles.Effect {
	return &particles.Effect{Name: "gasfire", Prewarm: 1.5, Layers: []particles.Layer{
		{
			Name: "fire", Rate: 240, Life: particles.Fixed(4),
			Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 40, Aspect: 0.15, Offset: particles.Vec2{Y: -6}},
			Size:  particles.Between(8, 18), Wind: 0.6,
			Turbulence: particles.Turbulence{Strength: 100, Scale: 30, Frequency: 4},
			Color:      particles.Fade(particles.Hex(0x6c6864, 1)),
			Gas: &particles.Gas{
				Width: 264, Height: 456, Offset: particles.Vec2{Y: -168}, CellSize: 3,
				Fuel: 1.2, Burn: 6, Soot: 0.08, Cooling: 3, Buoyancy: 700, Vorticity: 8, Shadow: 0.8, LightAngle: -0.7,
			},
		},
		{
			Name: "embers", Rate: 20, Life: particles.Between(1, 2), Ride: &particles.Ride{Gas: "fire", Grip: 8}, MaxSpeed: 300,
			Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 36, Aspect: 0.3, Offset: particles.Vec2{Y: -20}},
			Speed: particles.Between(60, 160), Direction: particles.Around(up, 0.6), Wind: 0.3,
			Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.3},
			Sprite:    bead(), Size: particles.Between(1, 2.2), Stretch: 1.5 * tick,
			Color: cooling(), AlphaOverLife: particles.Ramp(0, 1, 0.6, 1, 0.6, 1), AdditiveOverLife: particles.Ramp(0.2),
		},
	}}
}

// GasSmoke is a simulated plume about 380 pixels high, with its base at the emitter. It
// pools under ceilings and pours through gaps. Its one layer is smoke.
func GasSmoke() *particles.Effect {
	return &particles.Effect{Name: "gassmoke", Prewarm: 3, Layers: []particles.Layer{{
		Name: "smoke", Rate: 120, Life: particles.Fixed(9),
		Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 14, Aspect: 0.3, Offset: particles.Vec2{Y: -8}},
		Size:  particles.Between(12, 24), Speed: particles.Between(60, 130), Direction: particles.Around(up, 0.4), Wind: 0.4,
		Turbulence: particles.Turbulence{Strength: 60, Scale: 30, Frequency: 2},
		Color:      particles.Fade(particles.Hex(0xd8d6d2, 1)),
		Gas: &particles.Gas{
			Width: 320, Height: 480, Offset: particles.Vec2{Y: -180}, CellSize: 4,
			Heat: 0.1, Smoke: 0.5, Cooling: 0.5, Buoyancy: 500, Vorticity: 6, Shadow: 0.85, LightAngle: -0.9,
			Flame: particles.Fade(particles.Color{}),
		},
	}}}
}

// Fireball is a burst of fuel that swells to about 220 pixels across, and rolls upward
// as smoke. It fills the space that it has, and is over in 4 s. Its layers are fire
// and sparks.
func Fireball() *particles.Effect {
	return &particles.Effect{Name: "fireball", Layers: []particles.Layer{
		{
			Name: "fire", Bursts: []particles.Burst{{Count: 24}, {Time: 0.03, Count: 16}}, Life: particles.Fixed(4),
			Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 30, Outward: true},
			Size:  particles.Between(14, 30), Speed: particles.Between(100, 500), Direction: particles.Around(0, 0.8), Wind: 1,
			Turbulence: particles.Turbulence{Strength: 150, Scale: 30, Frequency: 4},
			Color:      particles.Fade(particles.Hex(0x76706c, 1)),
			Gas: &particles.Gas{
				Width: 416, Height: 512, Offset: particles.Vec2{Y: -70}, CellSize: 4,
				Fuel: 3, Burn: 8, Soot: 0.7, Expansion: 1.5, Cooling: 2.5, Buoyancy: 250, Vorticity: 12, Shadow: 0.85, LightAngle: -0.7,
			},
		},
		{
			Name: "sparks", Bursts: once(60), Life: particles.Between(0.6, 1.8), Ride: &particles.Ride{Gas: "fire", Grip: 3}, MaxSpeed: 600,
			Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 20, Outward: true},
			Speed: particles.Between(150, 600), Gravity: particles.Vec3{Y: 120}, Wind: 0.5,
			Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.3},
			Sprite:    bead(), Size: particles.Between(1.2, 2.4), Stretch: 1.5 * tick,
			Color: cooling(), AdditiveOverLife: particles.Ramp(0.2),
		},
	}}
}
