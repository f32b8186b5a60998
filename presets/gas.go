package presets

import "github.com/hibana-go/hibana/particles"

// GasFire is a simulated fire about 90 pixels wide and 150 high, with its base at the
// emitter and smoke to about 380. It flows round colliders, bends in the wind, and is
// burning when it starts. Its layers are fire and embers.
func GasFire() *particles.Effect {
	return &particles.Effect{Name: "gasfire", Prewarm: 1.5, Layers: []particles.Layer{
		{
			Name: "fire", Rate: 800, Life: particles.Fixed(6),
			Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 44, Aspect: 0.15, Clustered: true, Offset: particles.Vec2{Y: -6}},
			Size:  particles.Between(5, 15), Wind: 1.2, Drag: 1.3,
			Turbulence: particles.Turbulence{Strength: 220, Scale: 16, Frequency: 6},
			Color:      particles.Fade(particles.Hex(0x8c8884, 1)), Glow: 0.2, Light: 0.3, Lit: true,
			Gas: &particles.Gas{
				Width: 264, Height: 456, Offset: particles.Vec2{Y: -165}, CellSize: 3,
				Fuel: 1.1, BurnRate: 8, Soot: 0.13, Expansion: 0.7, Cooling: 5, Buoyancy: 800, Updraft: 160, Vorticity: 5, Shadow: 0.8, LightAngle: -0.7,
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
		Name: "smoke", Rate: 45, Life: particles.Fixed(6),
		Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 14, Aspect: 0.3, Offset: particles.Vec2{Y: -8}},
		Size:  particles.Between(12, 24), Speed: particles.Between(40, 180), Direction: particles.Around(up, 0.9), Wind: 1, Drag: 0.4,
		Turbulence: particles.Turbulence{Strength: 70, Scale: 36, Frequency: 2.5},
		Color:      particles.Fade(particles.Hex(0xf4f2f0, 1), particles.Hex(0xd4d6dc, 0.8)), Lit: true,
		Gas: &particles.Gas{
			Width: 352, Height: 512, Offset: particles.Vec2{Y: -180}, CellSize: 4,
			// The fuel burns unseen, and swells each puff into a billow.
			Fuel: 0.8, Smoke: 1.3, BurnRate: 2.5, Expansion: 2.5, Cooling: 0.8, Buoyancy: 220, Updraft: 75, Vorticity: 7, Shadow: 0.85, LightAngle: -0.9,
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
			Name: "fire", Bursts: once(12), Rate: 300, Duration: 0.35, RateOverTime: particles.Ramp(1, 0.2), Life: particles.Fixed(3.6),
			Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 45, Outward: true},
			Size:  particles.Between(10, 24), Speed: particles.Between(50, 350), Direction: particles.Around(0, 0.8), Wind: 1, Drag: 1,
			Turbulence: particles.Turbulence{Strength: 160, Scale: 30, Frequency: 4},
			Color:      particles.Fade(particles.Hex(0x403a36, 1), particles.Hex(0x8a8684, 1)), Glow: 0.2, Light: 0.3, Lit: true,
			Gas: &particles.Gas{
				Width: 448, Height: 512, Offset: particles.Vec2{Y: -50}, CellSize: 4,
				Fuel: 7, BurnRate: 13, Soot: 0.6, Expansion: 1, Cooling: 4.2, Buoyancy: 250, Updraft: 40, Vorticity: 9, Shadow: 0.9, LightAngle: -0.7,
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
