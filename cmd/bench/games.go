package main

// The scenes in this file are shaped like real games. They use nothing but the
// public API of the first release, so the file can be built against any commit.

import (
	"cmp"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// gameScene is a scene that has a load of its own, and so takes no count.
type gameScene struct {
	name  string
	build func(*playfield)
}

var gameScenes = []gameScene{
	{"campfires", func(p *playfield) { p.campfires(presets.Campfire()) }},
	{"calm-campfires", func(p *playfield) { p.campfires(withoutHaze(presets.Campfire())) }},
	{"battle", (*playfield).battle},
	{"sandwich", func(p *playfield) { p.sandwich(true) }},
	{"no-sandwich", func(p *playfield) { p.sandwich(false) }},
	{"own-graph", (*playfield).ownGraph},
	{"storm", (*playfield).storm},
	{"corners", func(p *playfield) { p.twoFountains(p.width-110, p.height-110) }},
	{"neighbours", func(p *playfield) { p.twoFountains(330, 110) }},
	{"side-scroller", (*playfield).sideScroller},
	{"crowd", (*playfield).crowd},
}

// playfield is a game scene as it runs.
type playfield struct {
	fx            *emitters.System
	width, height float64 // of the target, px
	random        *rand.Rand
	camera        emitters.DrawOptions
	ticks         int
	logic         func(seconds float64)   // the game's own work in a tick, or nil
	ownDraw       func(dst *ebiten.Image) // replaces System.Draw, or nil
	err           error                   // the first failure, which the next Update returns
}

func (sc gameScene) start(fx *emitters.System, width, height int) *playfield {
	p := &playfield{fx: fx, width: float64(width), height: float64(height), random: rand.New(rand.NewPCG(1, 2))}
	sc.build(p)
	return p
}

func (p *playfield) Update() error {
	if p.ticks++; p.logic != nil {
		p.logic(float64(p.ticks) / 60)
	}
	return cmp.Or(p.err, p.fx.Advance(1.0/60))
}

func (p *playfield) Draw(dst *ebiten.Image) {
	if p.ownDraw != nil {
		p.ownDraw(dst)
		return
	}
	p.fx.Draw(dst, &p.camera)
}

func (p *playfield) check(err error) { p.err = cmp.Or(p.err, err) }

// anywhere is a random point of the target.
func (p *playfield) anywhere() (x, y float64) {
	return p.random.Float64() * p.width, p.random.Float64() * p.height
}

func (p *playfield) between(low, high float64) float64 { return low + (high-low)*p.random.Float64() }

func (p *playfield) play(parent emitters.Container, effect *particles.Effect, x, y float64) emitters.Emitter {
	e, err := parent.Play(effect, x, y)
	p.check(err)
	return e
}

func (p *playfield) scatter(effect *particles.Effect) emitters.Emitter {
	x, y := p.anywhere()
	return p.play(p.fx.Root(), effect, x, y)
}

func (p *playfield) group(x, y float64) emitters.Container {
	c, err := p.fx.Root().NewContainer()
	p.check(cmp.Or(err, c.SetPosition(x, y)))
	return c
}

// place adds a block, stretched over a rectangle.
func (p *playfield) place(parent emitters.Container, b block, x, y, width, height float64) emitters.Sprite {
	sprite, err := parent.NewSprite(b)
	p.check(cmp.Or(err, sprite.SetPosition(x, y), sprite.SetScale(width/blockSide, height/blockSide)))
	return sprite
}

// lookAt centres the camera on a point of the world.
func (p *playfield) lookAt(x, y, zoom float64) {
	p.camera.GeoM.Reset()
	p.camera.GeoM.Translate(-x, -y)
	p.camera.GeoM.Scale(zoom, zoom)
	p.camera.GeoM.Translate(p.width/2, p.height/2)
}

// block is a square of one colour, which stands for a game's own sprite.
type block struct{ image *ebiten.Image }

const blockSide = 48 // px

func newBlock(r, g, b uint8) block {
	image := ebiten.NewImage(blockSide, blockSide)
	image.Fill(color.RGBA{r, g, b, 255})
	return block{image}
}

func (block) Bounds() emitters.Bounds { return emitters.Bounds{MaxX: blockSide, MaxY: blockSide} }

func (b block) Draw(dst *ebiten.Image, geoM ebiten.GeoM, tint ebiten.ColorScale) {
	dst.DrawImage(b.image, &ebiten.DrawImageOptions{GeoM: geoM, ColorScale: tint})
}

// sparkFountain holds a count of additive sparks, within a radius in pixels.
func sparkFountain(count, radius float64) *particles.Effect {
	return &particles.Effect{Prewarm: 1, Layers: []particles.Layer{{
		Rate: count, Life: particles.Fixed(1), Size: particles.Fixed(4), Blend: particles.BlendAdditive,
		Speed: particles.Between(0, radius), Direction: particles.Between(0, 2*math.Pi),
		Color: particles.Fade(particles.Hex(0xffa040, 0.3), particles.Hex(0xff2000, 0)),
	}}}
}

func withoutHaze(effect *particles.Effect) *particles.Effect {
	effect.Layers = slices.DeleteFunc(effect.Layers, func(l particles.Layer) bool { return l.Distortion > 0 })
	return effect
}

func (p *playfield) campfires(fire *particles.Effect) {
	for range 100 {
		p.scatter(fire)
	}
}

// battle sets off an explosion each tick, among 200,000 sparks.
func (p *playfield) battle() {
	p.play(p.fx.Root(), sparkFountain(200_000, 500), p.width/2, p.height/2)
	explosion := presets.Explosion()
	p.logic = func(float64) { p.scatter(explosion) }
}

// storm has 20 torches in front of 200,000 sparks.
func (p *playfield) storm() {
	p.play(p.fx.Root(), sparkFountain(200_000, 500), p.width/2, p.height/2)
	for range 20 {
		p.scatter(presets.Torch())
	}
}

// twoFountains are small and dense. The first is at the top left.
func (p *playfield) twoFountains(x, y float64) {
	p.play(p.fx.Root(), sparkFountain(100_000, 100), 110, 110)
	p.play(p.fx.Root(), sparkFountain(100_000, 100), x, y)
}

// sandwich has 200 emitters of 500 sparks, and may have a sprite after each.
func (p *playfield) sandwich(sprites bool) (all []emitters.Emitter) {
	box, effect := newBlock(40, 90, 160), sparkFountain(500, 80)
	for range 200 {
		e := p.scatter(effect)
		if all = append(all, e); sprites {
			x, y := e.Position()
			p.place(p.fx.Root(), box, x, y, blockSide, blockSide)
		}
	}
	return all
}

// ownGraph is the sandwich in a game that draws each emitter and sprite itself.
func (p *playfield) ownGraph() {
	box, all := newBlock(40, 90, 160), p.sandwich(false)
	p.ownDraw = func(dst *ebiten.Image) {
		for _, e := range all {
			e.Draw(dst, nil)
			var geoM ebiten.GeoM
			geoM.Translate(e.Position())
			box.Draw(dst, geoM, ebiten.ColorScale{})
		}
	}
}

// ledges is a level's fixed colliders.
type ledges []particles.Collider

func (l ledges) Colliders() []particles.Collider { return l }

func (l *ledges) add(x, y, width, height float64) {
	corners := []particles.Vec2{{X: x, Y: y}, {X: x + width, Y: y}, {X: x + width, Y: y + height}, {X: x, Y: y + height}}
	*l = append(*l, particles.Collider{ID: len(*l), Points: corners})
}

// sideScroller follows a runner through a street six screens long, in a
// downpour. Most of its emitters are out of view at any moment. From back to
// front it has houses with chimneys, posts with torches, ledges, rockets, the
// runner, explosions, rain that splashes on the level, and a fence.
func (p *playfield) sideScroller() {
	const length, viewHeight, street = 6000, 540, 490 // px of the world
	root := p.fx.Root()
	sky, wall, wood, stone := newBlock(18, 22, 38), newBlock(38, 36, 52), newBlock(84, 58, 36), newBlock(70, 76, 88)
	p.check(p.fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: -70}, Gust: 0.6}))
	p.place(root, sky, 0, 0, length, viewHeight)

	smoke, torch, campfire, grinder := presets.Smoke(), presets.Torch(), presets.Campfire(), presets.Sparks()
	for x := 60.0; x < length; x += 400 {
		roof := p.between(230, 330)
		p.play(root, smoke, x+200, roof)
		p.place(root, wall, x, roof, 260, street-roof)
	}
	for x := 50.0; x < length; x += 110 {
		p.place(root, wood, x-3, street-90, 6, 90)
		p.play(root, torch, x, street-90)
	}
	var level ledges
	level.add(0, street, length, viewHeight-street)
	p.place(root, stone, 0, street, length, viewHeight-street)
	for i := range length / 250 {
		x, y := float64(i)*250+p.between(0, 100), p.between(200, 360)
		level.add(x, y, 130, 14)
		p.place(root, stone, x, y, 130, 14)
		switch i % 4 {
		case 0:
			p.play(root, campfire, x+65, y-2)
		case 2:
			p.play(root, grinder, x+65, y-6)
		}
	}
	p.fx.SetColliders(level)

	exhaust, hull := presets.Exhaust(), newBlock(190, 196, 206)
	rockets := make([]emitters.Container, 18)
	// Each rocket flies an ellipse over its own stretch of the street.
	fly := func(seconds float64) {
		for i, rocket := range rockets {
			sin, cos := math.Sincos(0.9*seconds + 2.4*float64(i))
			centre := (float64(i) + 0.5) * length / float64(len(rockets))
			p.check(cmp.Or(rocket.SetPosition(centre+380*cos, 130+80*sin), rocket.SetRotation(math.Atan2(80*cos, -380*sin))))
		}
	}
	for i := range rockets {
		rockets[i] = p.group(0, 0)
	}
	fly(0)
	for _, rocket := range rockets {
		p.check(p.play(rocket, exhaust, 0, 0).SetScale(0.5, 0.5))
		p.place(rocket, hull, 0, -5, 28, 10)
	}

	runner := p.group(length/2, street)
	p.check(p.play(runner, presets.Magic(), 0, -24).SetScale(0.6, 0.6))
	p.place(runner, newBlock(200, 70, 60), -10, -44, 20, 44)
	explosions, explosion := p.group(0, 0), presets.Explosion()

	rain := presets.Rain()
	for _, name := range []string{"drizzle", "drops"} {
		layer := rain.Layer(name)
		layer.Rate, layer.Size, layer.AlphaOverLife = 8*layer.Rate, particles.Between(0.5, 1), particles.Ramp(0.3)
	}
	rain.Layer("splashes").AlphaOverLife = particles.Ramp(0.25)
	for x := 600.0; x < length; x += 1200 {
		p.play(root, rain, x, -40)
	}
	for x := 0.0; x < length; x += 75 {
		p.place(root, wood, x, viewHeight-36, 8, 36)
	}

	p.logic = func(seconds float64) {
		fly(seconds)
		x := length/2 + 2300*math.Sin(seconds/8)
		p.check(runner.SetPosition(x, street-90*max(math.Sin(3*seconds), 0)))
		if p.ticks%40 == 0 {
			p.play(explosions, explosion, x+p.between(-600, 600), p.between(150, street))
		}
		p.lookAt(x, viewHeight/2, p.height/viewHeight)
	}
}

// crowd looks down on 400 people in a burning village of four screens, under
// falling ash. Everything is sorted by y on each tick. All the people raise
// dust, some carry a torch or a charm, and a spell goes off ten times a second.
func (p *playfield) crowd() {
	const width, height, viewHeight = 3200, 1800, 900 // px of the world
	p.check(p.fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: 30}, Gust: 0.4}))
	p.place(p.fx.Root(), newBlock(26, 36, 26), 0, 0, width, height).SetOrder(math.MinInt)

	timber, smoke, campfire := newBlock(92, 66, 42), presets.Smoke(), presets.Campfire()
	for range 28 {
		x, y := p.between(0, width), p.between(0, height)
		hut := p.group(x, y)
		hut.SetOrder(int(y))
		p.play(hut, smoke, 10, -70)
		p.place(hut, timber, -60, -80, 120, 80)
		p.play(hut, campfire, -15, -50)
	}

	dust := &particles.Effect{Layers: []particles.Layer{{
		RatePerPixel: 0.5, Capacity: 64, Life: particles.Between(0.6, 1.1), Wind: 1,
		Speed: particles.Between(2, 14), Direction: particles.Between(0, 2*math.Pi),
		Size: particles.Between(8, 14), SizeOverLife: particles.Ramp(0.6, 1.6),
		Color: particles.Fade(particles.Hex(0xb09a74, 0.3), particles.Hex(0xb09a74, 0)),
	}}}
	// A walker goes round an ellipse at about 60 px/s.
	type walker struct {
		emitters.Container
		x, y, radius, phase float64
	}
	walk := func(w walker, seconds float64) {
		sin, cos := math.Sincos(w.phase + 70*seconds/w.radius)
		y := w.y + 0.7*w.radius*sin
		p.check(w.SetPosition(w.x+w.radius*cos, y))
		w.SetOrder(int(y))
	}
	coats := []block{newBlock(170, 60, 56), newBlock(62, 104, 180), newBlock(196, 180, 140)}
	torch, charm := presets.Torch(), presets.Magic()
	walkers := make([]walker, 400)
	for i := range walkers {
		w := walker{p.group(0, 0), p.between(0, width), p.between(0, height), p.between(60, 260), p.between(0, 2*math.Pi)}
		walk(w, 0)
		p.play(w.Container, dust, 0, 0)
		p.place(w.Container, coats[i%len(coats)], -9, -36, 18, 36)
		switch {
		case i%10 == 0:
			p.check(p.play(w.Container, torch, 12, -30).SetScale(0.6, 0.6))
		case i%20 == 1:
			p.check(p.play(w.Container, charm, 0, -18).SetScale(0.5, 0.5))
		}
		walkers[i] = w
	}

	ash := &particles.Effect{Prewarm: 4, Layers: []particles.Layer{{
		Rate: 15_000, Life: particles.Fixed(4), Shape: particles.Shape{Kind: particles.ShapeRectangle, Width: width, Height: height},
		Gravity: particles.Vec3{Y: 25}, Wind: 1, Turbulence: particles.Turbulence{Strength: 25}, Size: particles.Between(1.5, 3.5),
		Color: particles.Fade(particles.Hex(0xff9040, 0), particles.Hex(0xc8b0a0, 0.5), particles.Hex(0x909090, 0)),
	}}}
	p.play(p.fx.Root(), ash, width/2, height/2).SetOrder(math.MaxInt)

	spells := []*particles.Effect{presets.Explosion(), withoutHaze(presets.Explosion()), presets.Fireworks()}
	p.logic = func(seconds float64) {
		for _, w := range walkers {
			walk(w, seconds)
		}
		if p.ticks%6 == 0 {
			x, y := walkers[p.random.IntN(len(walkers))].Position()
			p.play(p.fx.Root(), spells[p.ticks/6%len(spells)], x, y).SetOrder(int(y) + 1)
		}
		sin, cos := math.Sincos(seconds / 4)
		p.lookAt(width/2+700*cos, height/2+400*sin, p.height/viewHeight)
	}
}
