package presets

import "github.com/hibana-go/hibana/particles"

// Confetti is a one-shot: paper fired about 230 pixels up, which flutters down for
// 3 seconds. Its layers are strips and squares.
func Confetti() *particles.Effect {
	fired := func(name string, count, flips int, size particles.Range, aspect float64) particles.Layer {
		return particles.Layer{
			Name: name, Bursts: []particles.Burst{{Count: count}, {Time: 0.04, Count: count / 2}}, Life: particles.Between(2, 3.2),
			Speed: particles.Between(300, 1100), Direction: particles.Around(up, 0.5), Gravity: particles.Vec3{Y: 300}, Drag: 2.5, Wind: 1.5,
			Drift:  particles.Drift{X: particles.Around(0, 45), XOverLife: wave(3, -1, 1), Y: particles.Between(0, 20)},
			Sprite: paper(), Flipbook: variants(paperVariants), Size: size, SizeOverLife: particles.Curve{{At: 0.88, Value: 1}, {At: 1, Value: 0}},
			Aspect: aspect, AspectOverLife: wave(flips, 0.2, 1), Rotation: anyAngle(), Spin: particles.Around(0, 7),
			// A piece is darkest when it is edge on.
			Color: shimmer(wave(flips, 0.7, 1.1)), Lit: true,
		}
	}
	return &particles.Effect{Name: "confetti", Layers: []particles.Layer{
		fired("strips", 30, 7, particles.Between(11, 15), 0.35), fired("squares", 60, 11, particles.Between(6, 8.5), 0.9),
	}}
}

// shimmer is the greys of a curve.
func shimmer(levels particles.Curve) (greys particles.Gradient) {
	for _, key := range levels {
		greys = append(greys, particles.ColorKey{At: key.At, Color: bright(key.Value, key.Value, key.Value, 1)})
	}
	return greys
}

// Heal is a one-shot: green light and crosses that rise about 130 pixels round a figure
// whose feet are at the emitter. It moves with the emitter, and is gone in under
// 2 seconds. Its layers are aura, rings, rays, crosses and glints.
func Heal() *particles.Effect {
	floor := func(lift float64) particles.Shape {
		return particles.Shape{Kind: particles.ShapeLine, Offset: particles.Vec2{Y: -lift}, Width: 76, Even: true}
	}
	effect := &particles.Effect{Name: "heal", Layers: []particles.Layer{
		{
			Name: "aura", Bursts: once(1), Life: particles.Fixed(1.2), Shape: particles.Shape{Offset: particles.Vec2{Y: -38}},
			Sprite: halo(), Size: particles.Fixed(150), Aspect: 1.2,
			Color: particles.Fade(particles.Hex(0x28c858, 0.3)), AlphaOverLife: swell(0.15, 0.4),
		},
		{
			Name: "rings", Bursts: []particles.Burst{{Count: 1}, {Time: 0.35, Count: 1}}, Life: particles.Fixed(0.75), Gravity: particles.Vec3{Y: -300},
			Sprite: hoop(), Size: particles.Fixed(104), SizeOverLife: particles.Ramp(0.3, 0.95, 1, 0.9, 0.72), Aspect: 0.28,
			Color: particles.Fade(bright(0.45, 1.2, 0.5, 1), bright(0.2, 0.95, 0.35, 1)), AlphaOverLife: swell(0, 0.5), Glow: 0.5,
		},
		{
			Name: "rays", Rate: 18, Duration: 0.75, Life: particles.Between(0.4, 0.55), Shape: floor(10), Speed: particles.Between(130, 210), Direction: particles.Fixed(up),
			Sprite: spike(), Size: particles.Between(2.5, 4), Stretch: 12 * tick, Color: particles.Fade(bright(0.55, 1.6, 0.55, 1), bright(0.3, 1.4, 0.45, 1)), AlphaOverLife: swell(0.15, 0.55),
		},
		{
			Name: "crosses", Rate: 9, Duration: 0.8, Life: particles.Between(0.75, 1), Shape: floor(16), Speed: particles.Between(80, 140), Direction: particles.Fixed(up), Drag: 0.6,
			Sprite: cross(), Size: particles.Between(15, 24), SizeOverLife: particles.Curve{{At: 0, Value: 0}, {At: 0.12, Value: 1.15}, {At: 0.22, Value: 1}, {At: 0.72, Value: 1}, {At: 1, Value: 0}},
			Color: particles.Fade(bright(0.9, 1.7, 0.9, 1), bright(0.55, 1.6, 0.6, 1)), Glow: 0.4, Light: 0.6,
		},
		{
			Name: "glints", Rate: 16, Duration: 1, Life: particles.Between(0.3, 0.5), Speed: particles.Fixed(30), Direction: particles.Fixed(up),
			Shape:  particles.Shape{Kind: particles.ShapeRectangle, Offset: particles.Vec2{Y: -58}, Width: 90, Height: 100, Even: true},
			Sprite: glint(), Size: particles.Between(14, 26), SizeOverLife: swell(0.35, 0.4), Color: particles.Fade(bright(1.5, 1.7, 0.7, 1)),
		},
	}}
	for i := range effect.Layers {
		effect.Layers[i].Space = particles.SpaceLocal
	}
	return effect
}
