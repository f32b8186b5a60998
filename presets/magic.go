package presets

import "github.com/hibana-go/hibana/particles"

// Magic is a whirl of light about 220 pixels across, which moves with the
// emitter and sheds dust behind it. Its layers are aura, mist, wisps, ribbons,
// dust, glints and heart.
func Magic() *particles.Effect {
	wisp := wisps()
	ring := func(radius float64) particles.Shape {
		return particles.Shape{Kind: particles.ShapeDisc, Radius: radius, InnerRadius: radius * 0.7, Outward: true}
	}
	return &particles.Effect{Name: "magic", Prewarm: 2, Layers: []particles.Layer{
		{
			Name: "aura", Space: particles.SpaceLocal, Rate: 4, Life: particles.Fixed(1), Sprite: halo(), Size: particles.Between(230, 270),
			Color: particles.Fade(particles.Hex(0x5a28f0, 0.22)), AlphaOverLife: swell(0.5, 0.5), AdditiveOverLife: particles.Ramp(0.25),
		},
		{
			Name: "mist", Space: particles.SpaceLocal, Rate: 9, Life: particles.Between(1.2, 1.7), Shape: ring(16), EndRadius: &particles.Range{Min: 55, Max: 72},
			Orbit: particles.Between(1.2, 2), Sprite: wisp.sprite, Flipbook: wisp.looping(8), Size: particles.Between(90, 130), SizeOverLife: particles.Ramp(0.6, 1),
			Rotation: anyAngle(), Spin: particles.Between(1, 2),
			Color: particles.Fade(particles.Hex(0x20a0ff, 0.7), particles.Hex(0xc030ff, 0.7)), AlphaOverLife: swell(0.3, 0.6), AdditiveOverLife: particles.Ramp(0.3),
			Light: 0.5,
		},
		{
			Name: "wisps", Space: particles.SpaceLocal, Rate: 13, Life: particles.Between(1.1, 1.5), Shape: ring(14), EndRadius: &particles.Range{Min: 90, Max: 112},
			Orbit: particles.Between(3.2, 5), Sprite: halo(), Size: particles.Between(10, 15), SizeOverLife: swell(0.25, 0.8),
			Color:    particles.Fade(bright(0, 1.1, 2.4, 1), bright(0.3, 1.4, 2.4, 1)),
			AltColor: particles.Fade(bright(1.2, 0.1, 2.4, 1), bright(0.9, 0.4, 2.4, 1)), AdditiveOverLife: particles.Ramp(0.3),
		},
		{
			Name: "ribbons", Parent: &particles.Parent{Layer: "wisps", On: particles.TriggerTrail, InheritColor: true}, Space: particles.SpaceLocal,
			Rate: 60, Life: particles.Fixed(0.55), Sprite: band(), Ribbon: true, Size: particles.Fixed(6), SizeOverLife: particles.Ramp(0.5, 1, 0.7, 0.4, 0.1),
			Color: particles.Fade(bright(1.3, 1.3, 1.6, 1), bright(0.7, 0.7, 1.6, 0.6), bright(0.7, 0.2, 1.4, 0)), AdditiveOverLife: particles.Ramp(0.3),
		},
		{
			Name: "dust", Rate: 60, RatePerPixel: 0.4, Capacity: 1024, Life: particles.Between(0.8, 1.6), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 80, Outward: true},
			Speed: particles.Between(5, 30), Gravity: particles.Vec3{Y: -24}, Wind: 1, Turbulence: particles.Turbulence{Strength: 20, Scale: 50},
			Size:  particles.Between(1.6, 3.6),
			Color: particles.Fade(bright(0.6, 1.8, 2.4, 1)), AltColor: particles.Fade(bright(2, 0.7, 2.4, 1)), AlphaOverLife: swell(0.2, 0.5), AdditiveOverLife: particles.Ramp(0.25),
		},
		{
			Name: "glints", Rate: 14, Life: particles.Between(0.4, 0.8), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 100},
			Sprite: glint(), Size: particles.Between(16, 40), SizeOverLife: swell(0.35, 0.4), Spin: particles.Around(0, 1),
			Color: particles.Fade(bright(1.2, 1.6, 2, 1)), AltColor: particles.Fade(bright(2, 1.5, 1, 1)), AdditiveOverLife: particles.Ramp(0.3),
		},
		{
			Name: "heart", Space: particles.SpaceLocal, Rate: 5, Life: particles.Fixed(0.8),
			Sprite: glint(), Size: particles.Between(90, 140), Rotation: anyAngle(), Spin: particles.Between(0.4, 1),
			Color: particles.Fade(bright(0.6, 0.9, 1.4, 0.6)), AlphaOverLife: swell(0.5, 0.5), Blend: particles.BlendAdditive, Light: 1,
		},
	}}
}
