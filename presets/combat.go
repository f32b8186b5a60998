package presets

import (
	"math"

	"github.com/hibana-go/hibana/particles"
)

// Hit is a one-shot: the star of a blow, about 130 pixels across, which is gone in
// under half a second. It shows even during hit-stop. Its layers are ring, sparks,
// spikes and star.
func Hit() *particles.Effect {
	round := func(radius float64) particles.Shape {
		return particles.Shape{Kind: particles.ShapeRing, Radius: radius, Outward: true, Even: true}
	}
	return &particles.Effect{Name: "hit", Immediate: true, Layers: []particles.Layer{
		{
			Name: "ring", Bursts: once(1), Life: particles.Fixed(0.13), Sprite: blast(), Size: particles.Fixed(84), SizeOverLife: particles.Ramp(0.45, 0.8, 0.94, 1),
			Color: particles.Fade(bright(2.6, 1.1, 0.3, 1), bright(2.2, 0.7, 0.1, 0.7), bright(1.6, 0.3, 0.05, 0)),
		},
		{
			Name: "sparks", Bursts: once(12), Life: particles.Between(0.22, 0.42), Shape: round(6),
			Speed: particles.Between(220, 480), Direction: particles.Around(0, 0.4), Gravity: particles.Vec3{Y: 420}, Drag: 5, Wind: 0.5,
			Sprite: bead(), Size: particles.Between(2, 3.2), Stretch: 2.5 * tick, Color: cooling(),
		},
		{
			Name: "spikes", Bursts: once(9), Life: particles.Between(0.09, 0.2), Shape: round(26),
			Speed: particles.Between(200, 760), Direction: particles.Around(0, 0.35), Drag: 11,
			Sprite: spike(), Align: particles.AlignDirection, Size: particles.Between(24, 58), SizeOverLife: particles.Ramp(1, 0.9, 0.6, 0.1), Aspect: 0.15,
			Color: particles.Fade(bright(3, 1.4, 0.6, 1), bright(2.6, 0.7, 0.1, 1)), Glow: 0.6,
		},
		{
			Name: "star", Bursts: once(1), Life: particles.Fixed(0.13), Rotation: anyAngle(),
			Sprite: starburst(), Size: particles.Between(92, 108), SizeOverLife: particles.Ramp(0.95, 1, 0.7, 0.35, 0),
			Color: particles.Fade(bright(3.3, 1.5, 1, 1), bright(3.2, 1.2, 0.7, 1), bright(3, 0.9, 0.2, 1)), Glow: 0.5, Light: 1,
		},
	}}
}

// MuzzleFlash is a one-shot: a gun's flash along the emitter's x axis, about 80 pixels
// long, and its smoke. The flash lasts four ticks, and moves with the emitter. Its
// layers are smoke, sparks, vents and flash.
func MuzzleFlash() *particles.Effect {
	puff := puffs()
	fire := func() particles.Gradient {
		return particles.Fade(bright(3.6, 1.7, 1, 1), bright(3.4, 1.3, 0.55, 1), bright(2.6, 0.7, 0.1, 0.8))
	}
	return &particles.Effect{Name: "muzzleflash", Immediate: true, Layers: []particles.Layer{
		{
			Name: "smoke", Bursts: once(5), Life: particles.Between(0.4, 0.7),
			Shape: particles.Shape{Kind: particles.ShapeLine, Offset: particles.Vec2{X: 22}, Width: 36, Even: true},
			Speed: particles.Between(50, 130), Direction: particles.Around(0, 0.25), Gravity: particles.Vec3{Y: -90}, Drag: 3, Wind: 2,
			Sprite: puff.sprite, Flipbook: puff.looping(12), Size: particles.Between(28, 40), SizeOverLife: particles.Ramp(0.4, 0.8, 1), Rotation: particles.Around(0, 0.6),
			Color: particles.Fade(particles.Hex(0xd8d2cc, 0.42)), AlphaOverLife: swell(0.15, 0.3), Lit: true,
		},
		{
			Name: "sparks", Bursts: once(7), Life: particles.Between(0.1, 0.22), Shape: particles.Shape{Offset: particles.Vec2{X: 14}},
			Speed: particles.Between(450, 900), Direction: particles.Around(0, 0.3), Drag: 6,
			Sprite: bead(), Size: particles.Between(1.8, 2.8), Stretch: 1.2 * tick, Color: cooling(),
		},
		{
			Name: "vents", Space: particles.SpaceLocal, Bursts: once(2), Life: particles.Fixed(3 * tick),
			Shape: particles.Shape{Kind: particles.ShapeRing, Radius: 16, Arc: 5.4, Outward: true, Even: true}, Speed: particles.Fixed(60),
			Sprite: flares(), Flipbook: variants(flareVariants), Align: particles.AlignDirection, Size: particles.Between(30, 38), SizeOverLife: particles.Ramp(1, 1, 0.7), Aspect: 0.6,
			Color: fire(),
		},
		{
			Name: "flash", Space: particles.SpaceLocal, Bursts: once(1), Life: particles.Fixed(4 * tick), Shape: particles.Shape{Offset: particles.Vec2{X: 38}}, Speed: particles.Fixed(90),
			Sprite: flares(), Flipbook: particles.Flipbook{Columns: flareVariants, FPS: 30, RandomStart: true},
			Size: particles.Between(80, 88), Aspect: 0.8, AspectOverLife: particles.Ramp(1, 0.9, 0.55, 0.1), Color: fire(), Glow: 0.5, Light: 0.8,
		},
	}}
}

// Shockwave is a one-shot: a ring that races out to about 340 pixels across in half a
// second. Its layers are haze, echo, ring and streaks. The haze costs a pass: leave it
// out where many go off together.
func Shockwave() *particles.Effect {
	const life, width = 0.55, 340
	racing := func() particles.Curve {
		var curve particles.Curve
		for t := 0.0; t <= 1; t += 1.0 / 16 {
			curve = append(curve, particles.Key{At: t, Value: 1 - 0.94*(1-t)*(1-t)*(1-t)})
		}
		return curve
	}
	return &particles.Effect{Name: "shockwave", Layers: []particles.Layer{
		{
			Name: "haze", Bursts: once(1), Life: particles.Fixed(life), Sprite: shockwave(), Size: particles.Fixed(1.05 * width), SizeOverLife: racing(),
			AlphaOverLife: particles.Ramp(1, 0.8, 0), Distortion: 12,
		},
		{
			Name: "echo", Bursts: once(1), Delay: 0.07, Life: particles.Fixed(life - 0.1), Rotation: anyAngle(),
			Sprite: blast(), Size: particles.Fixed(0.68 * width), SizeOverLife: racing(),
			Color: particles.Fade(bright(0.4, 0.9, 2.2, 0.7), bright(0.25, 0.55, 1.6, 0.4), bright(0.2, 0.3, 1.2, 0)),
		},
		{
			Name: "ring", Bursts: once(1), Life: particles.Fixed(life), Rotation: anyAngle(),
			Sprite: blast(), Size: particles.Fixed(width), SizeOverLife: racing(),
			Color: particles.Fade(bright(1, 1.4, 2.6, 1), bright(0.7, 1.1, 2.4, 1), bright(0.35, 0.75, 1.9, 0.6), bright(0.2, 0.4, 1.3, 0)),
			Glow:  0.5, Light: 0.4,
		},
		{
			Name: "streaks", Bursts: once(36), Life: particles.Between(0.3, life), Shape: particles.Shape{Kind: particles.ShapeRing, Radius: 12, Outward: true, Even: true},
			Speed: particles.Between(620, 1050), Drag: 5,
			Sprite: spike(), Size: particles.Between(3.5, 5.5), SizeOverLife: particles.Ramp(1, 1, 0.5), Stretch: 6 * tick,
			Color: particles.Fade(bright(0.8, 1.3, 2.8, 1), bright(0.5, 1, 2.6, 1), bright(0.3, 0.6, 2, 0)),
		},
	}}
}

// pathLength is that of a beam or a bolt whose emitter has no path, in pixels.
const pathLength = 240

// alongPath is a ribbon that is drawn afresh along the emitter's path each time it dies.
func alongPath(name string, points int, life, bend float64) particles.Layer {
	return particles.Layer{
		Name: name, MinLive: points, Life: particles.Fixed(life), Ribbon: true, Sprite: filament(),
		Shape: particles.Shape{Kind: particles.ShapePath, Width: pathLength, Even: true, Scatter: particles.Vec2{Y: bend}},
	}
}

// Lightning crackles along the emitter's path until it is stopped. Until the game sets
// one, that is 240 pixels along the x axis. Its layers are arc, fork, bolt and sparks.
func Lightning() *particles.Effect {
	arc, fork, bolt := alongPath("arc", 30, 0.035, 44), alongPath("fork", 22, 0.07, 34), alongPath("bolt", 22, 0.052, 30)
	arc.Sprite, arc.Size, arc.Color = solid(), particles.Fixed(1.5), particles.Fade(particles.Hex(0xa070ff, 1), particles.Hex(0x7c48f0, 0.8))
	fork.Sprite, fork.Size, fork.Color = solid(), particles.Fixed(2), particles.Fade(particles.Hex(0x70b0ff, 1), particles.Hex(0x3060f0, 0.8))
	bolt.Size, bolt.SizeOverLife, bolt.Glow, bolt.Light = particles.Fixed(9), particles.Ramp(1, 0.7), 1.6, 1
	bolt.Color = particles.Fade(bright(1, 1.3, 3.4, 1), bright(0.8, 1.05, 3.2, 1))
	return &particles.Effect{Name: "lightning", Layers: []particles.Layer{arc, fork, bolt, {
		Name: "sparks", Rate: 70, Life: particles.Between(0.1, 0.26), Shape: particles.Shape{Kind: particles.ShapePath, Width: pathLength, Scatter: particles.Vec2{Y: 10}},
		Speed: particles.Between(60, 220), Direction: anyAngle(), Drag: 6, Wind: 1,
		Sprite: bead(), Size: particles.Between(1.8, 3), Stretch: 1.5 * tick,
		Color: particles.Fade(bright(0.8, 1.1, 2, 1), bright(0.4, 0.6, 1.6, 1), bright(0.3, 0.3, 1.2, 0)),
	}}}
}

// Beam is a laser about 20 pixels wide along the emitter's path, until it is stopped.
// Until the game sets one, that is 240 pixels along the x axis. Its layers are sheath,
// core, ends and motes.
func Beam() *particles.Effect {
	const oneTick = 0.02 // seconds; it is also long enough to be seen at 30 ticks a second
	sheath, core := alongPath("sheath", 40, oneTick, 0), alongPath("core", 40, oneTick, 0)
	sheath.Sprite, sheath.Size, sheath.Color = band(), particles.Between(22, 30), particles.Fade(particles.Hex(0xf01048, 0.9))
	sheath.Glow, sheath.Light = 1.5, 1
	core.Size, core.Color = particles.Fixed(11), particles.Fade(bright(3.3, 1, 1.2, 1))
	ends := alongPath("ends", 2, oneTick, 0)
	ends.Ribbon, ends.Sprite, ends.Size, ends.Rotation, ends.Color = false, starburst(), particles.Between(44, 58), anyAngle(), particles.Fade(bright(3.3, 1, 1.2, 1))
	return &particles.Effect{Name: "beam", Layers: []particles.Layer{sheath, core, ends, {
		Name: "motes", Rate: 110, Life: particles.Between(0.12, 0.3),
		Shape: particles.Shape{Kind: particles.ShapePath, Width: pathLength, Scatter: particles.Vec2{Y: 13}, Outward: true},
		Speed: particles.Between(120, 260), Direction: particles.Around(math.Pi/2, 0.2), Drag: 5, Wind: 1,
		Sprite: bead(), Size: particles.Between(1.8, 3), Stretch: 3 * tick,
		Color: particles.Fade(bright(2, 0.8, 0.9, 1), bright(1.6, 0.25, 0.45, 1), bright(1.2, 0.1, 0.3, 0)),
	}}}
}
