package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// scene is something to time, and what to time it against.
type scene struct {
	name  string
	count int
	play  func(fx *emitters.System, n int) error
	// The baseline is written by hand, or is another scene in Hibana.
	byHand     func(n int) subject
	reference  func(fx *emitters.System, n int) error
	againstCPU bool
	// light is the red, in whole pixels, that a live particle gives on average.
	light func(n int) float64
	check func(fx *emitters.System) (pairs string, err error)
}

var scenes = []scene{
	sparkScene("spread", 1_000_000, spread),
	sparkScene("plume", 1_000_000, plume),
	{name: "smoke", count: 100_000, play: playSmoke, byHand: smokeByHand},
	{name: "emitters", count: 100_000, play: playMany, reference: spread.play, light: spread.light},
	{name: "idle", count: 20_000, play: playIdle, reference: spread.play, light: spread.light},
	{name: "rain", count: 1_000_000, play: playRainOnLevel, reference: playRain, check: checkRain},
	tileScene(),
	{name: "turbulent", count: 64_000, play: playTurbulent, reference: playTurbulent, againstCPU: true},
	{name: "life", count: 1_000_000, play: playLife},
}

func sceneNames() (names []string) {
	for _, sc := range scenes {
		names = append(names, sc.name)
	}
	return names
}

func gameNames() (names []string) {
	for _, sc := range gameScenes {
		names = append(names, sc.name)
	}
	return names
}

// What every spark and puff does. None leaves the screen.
const (
	life     = 2.0 // s
	topSpeed = 10  // px/s
	gravity  = 10  // px/s²
	size     = 8   // px
)

// field is a rectangle at the screen's centre, and its fraction of the births.
type field struct{ width, height, fraction float64 }

// sparks is textured, turned, fading, additive particles in some fields.
type sparks []field

var (
	spread = sparks{{1840, 960, 1}}
	// With their travel and their size, the first field's particles stay within 256×256.
	plume = sparks{{204, 180, 0.9}, {1840, 960, 0.1}}
)

func sparkScene(name string, count int, s sparks) scene {
	return scene{name: name, count: count, play: s.play, byHand: s.byHand, light: s.light}
}

// blobs is a sheet of soft white shapes with some lobes, which turn from frame to frame.
func blobs(columns, side int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, columns*side, columns*side))
	for py := range columns * side {
		for px := range columns * side {
			x, y := (float64(px%side)+0.5)*2/float64(side)-1, (float64(py%side)+0.5)*2/float64(side)-1
			lobes := 0.85 + 0.15*math.Cos(4*math.Atan2(y, x)+0.4*float64(py/side*columns+px/side))
			img.SetNRGBA(px, py, color.NRGBA{255, 255, 255, uint8(255 * max(1-(x*x+y*y)/(lobes*lobes), 0))})
		}
	}
	return img
}

var sparkSprite, smokeSheet = blobs(1, 16), blobs(4, 32)

func sparkCover() (mean float64) {
	for i := 3; i < len(sparkSprite.Pix); i += 4 {
		mean += float64(sparkSprite.Pix[i]) / 255 / float64(len(sparkSprite.Pix)/4)
	}
	return mean
}

// alpha is dim enough that no pixel is saturated, so that the light can be counted.
func (f field) alpha(n int) float64 {
	overlap := float64(n) * f.fraction * size * size * sparkCover() / (f.width * f.height)
	return min(0.5/overlap, 0.3)
}

// light is halved by the fade.
func (s sparks) light(n int) (light float64) {
	for _, f := range s {
		light += f.fraction * f.alpha(n) / 2 * size * size * sparkCover()
	}
	return light
}

// steady is a layer that holds n particles, in a field.
func steady(n float64, f field) particles.Layer {
	return particles.Layer{
		Capacity: int(math.Ceil(n*1.01)) + 2, Rate: n / life, Life: particles.Fixed(life),
		Shape: particles.Shape{Kind: particles.ShapeRectangle, Width: f.width, Height: f.height},
		Speed: particles.Between(0, topSpeed), Direction: particles.Between(0, 2*math.Pi), Gravity: particles.Vec3{Y: gravity},
		Sprite: sparkSprite, Size: particles.Fixed(size), Rotation: particles.Between(0, 2*math.Pi),
	}
}

func spark(n float64, f field, alpha float64) particles.Layer {
	l := steady(n, f)
	l.Blend, l.Color = particles.BlendAdditive, particles.Fade(particles.Color{R: 1, G: 0.8, B: 0.3, A: alpha}, particles.Color{R: 1, G: 0.2})
	return l
}

func playLayers(fx *emitters.System, x, y float64, layers ...particles.Layer) error {
	e, err := fx.Play(&particles.Effect{Prewarm: life, Layers: layers}, x, y)
	e.SetName("scene")
	return err
}

func (s sparks) play(fx *emitters.System, n int) error {
	var layers []particles.Layer
	for _, f := range s {
		layers = append(layers, spark(float64(n)*f.fraction, f, f.alpha(n)))
	}
	return playLayers(fx, width/2, height/2, layers...)
}

// playMany cuts the spread into 1,000 emitters.
func playMany(fx *emitters.System, n int) error {
	const columns, rows = 40, 25
	cell := field{spread[0].width / columns, spread[0].height / rows, 1}
	for i := range columns * rows {
		x, y := (float64(i%columns)+0.5-columns/2.0)*cell.width, (float64(i/columns)+0.5-rows/2.0)*cell.height
		if err := playLayers(fx, width/2+x, height/2+y, spark(float64(n)/(columns*rows), cell, spread[0].alpha(n))); err != nil {
			return err
		}
	}
	return nil
}

// playIdle adds 10,000 emitters that have played and finished.
func playIdle(fx *emitters.System, n int) error {
	puff := &particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 10}}, Life: particles.Fixed(0.01)}}}
	for range 10_000 {
		if _, err := fx.Root().NewEmitter(puff, nil); err != nil {
			return err
		}
	}
	// The automatic choice takes two seconds to forget that they were busy.
	for range 3 * 60 {
		if err := fx.Update(); err != nil {
			return err
		}
	}
	return spread.play(fx, n)
}

const (
	smokeSize  = 32
	smokeAlpha = 0.3
	smokeDepth = 100
)

func playSmoke(fx *emitters.System, n int) error {
	l := steady(float64(n), spread[0])
	l.Sprite, l.Flipbook, l.Size = smokeSheet, particles.Flipbook{Columns: 4, Rows: 4}, particles.Fixed(smokeSize)
	l.Z, l.ZSpeed, l.Order = particles.Between(0, smokeDepth), particles.Around(0, topSpeed), particles.OrderDepth
	l.Color = particles.Fade(particles.Color{R: 1, G: 0.8, B: 0.3, A: smokeAlpha}, particles.Color{R: 1, G: 0.2})
	return playLayers(fx, width/2, height/2, l)
}

func playTurbulent(fx *emitters.System, n int) error {
	l := spark(float64(n), spread[0], spread[0].alpha(n))
	l.Turbulence, l.Wind = particles.Turbulence{Strength: 60}, 0.5
	if err := fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: 20}, Gust: 0.5}); err != nil {
		return err
	}
	return playLayers(fx, width/2, height/2, l)
}

// playLife has 7 species with about 100 neighbours in range. Their pulls are
// weak, which costs the same and keeps the density even.
func playLife(fx *emitters.System, n int) error {
	const species, neighbours, radius = 7, 100, 48
	scale := math.Sqrt(width * height * neighbours / (math.Pi * radius * radius * float64(n)))
	swarm := &particles.Swarm{Size: particles.Vec3{X: width / scale, Y: height / scale}, Walls: particles.WallsWrap}
	random := rand.New(rand.NewPCG(1, 2))
	row := func(low, high float64) (values []float64) {
		for range species {
			values = append(values, low+(high-low)*random.Float64())
		}
		return values
	}
	for i := range species {
		swarm.Colors = append(swarm.Colors, particles.Color{R: float64((i + 1) & 1), G: float64((i + 1) >> 1 & 1), B: float64((i + 1) >> 2), A: 1})
		swarm.Attraction = append(swarm.Attraction, row(-0.05, 0.05))
		swarm.MinRadius, swarm.MaxRadius = append(swarm.MinRadius, row(12, 24)), append(swarm.MaxRadius, row(radius, radius))
	}
	e, err := fx.Play(&particles.Effect{Layers: []particles.Layer{{
		Space: particles.SpaceLocal, Swarm: swarm, Capacity: n, Bursts: []particles.Burst{{Count: n}},
		Size: particles.Fixed(2 / scale), Blend: particles.BlendAdditive,
	}}}, width/2, height/2)
	if err != nil {
		return fmt.Errorf("life: %w", err)
	}
	return e.SetScale(scale, scale)
}
