//go:build js

package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/particles"
)

// seed is fixed, so that scrubbing back and forth shows the same particles.
const seed = 1

// A game is the preview. The page's calls only note what is wanted, and Update
// acts on it, since a call may come while Update waits for the GPU.
type game struct {
	fx      *emitters.System
	emitter emitters.Emitter

	effect, wanted *particles.Effect // what plays, and what the page last gave
	period         film.Period
	effectChanged  bool
	scene          scene
	sceneChanged   bool
	view           view
	clock          clock

	now      float64 // seconds into the effect
	lastTick time.Time
	notice   string // why the effect, though valid, is not as asked

	// touched is when the picture last had cause to change. A still one is not drawn again.
	touched time.Time
	size    image.Point

	checker, picture *ebiten.Image
	meter            meter
}

// A view is the camera, and what is drawn besides the effect.
type view struct {
	// X and Y are the point of the world at the middle of the frame.
	X, Y, Zoom float64
	Bounds     bool
}

// A clock is how time runs.
type clock struct {
	Playing bool
	Speed   float64
	// Seek is a moment to go to, in seconds, or nil.
	Seek *float64
}

func newGame() (g *game, err error) {
	g = &game{view: view{Zoom: 1}, clock: clock{Playing: true, Speed: 1}}
	g.fx, err = emitters.NewSystem(&emitters.Options{Seed: seed, OnNotice: func(err error) {
		if !errors.Is(err, emitters.ErrFellBack) { // the figures name the backend
			g.report(err)
		}
	}})
	return g, err
}

func (g *game) setEffect(effect *particles.Effect, period film.Period) {
	g.wanted, g.period, g.effectChanged = effect, period, true
}

func (g *game) setScene(s scene) (none, error) {
	g.scene, g.sceneChanged = s, true
	return none{}, nil
}

func (g *game) setView(v view) (none, error) {
	g.view, g.touched = v, time.Now()
	return none{}, nil
}

func (g *game) setClock(c clock) (none, error) {
	if c.Seek == nil {
		c.Seek = g.clock.Seek
	}
	g.clock = c
	return none{}, nil
}

// setBackdrop takes the PNG of a picture to show behind the effect.
func (g *game) setBackdrop(data []byte) (none, error) {
	picture, err := png.Decode(bytes.NewReader(data))
	if err == nil {
		g.picture = ebiten.NewImageFromImage(picture)
	}
	return none{}, err
}

// Layout implements ebiten.Game. The screen has the display's own pixels.
func (g *game) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	return max(int(float64(width)*scale), 1), max(int(float64(height)*scale), 1)
}

// Update implements ebiten.Game. A failure is shown, and does not end the preview.
func (g *game) Update() error {
	start := time.Now()
	elapsed := min(start.Sub(g.lastTick).Seconds(), particles.MaxStep)
	g.lastTick = start
	edited := g.effectChanged || g.sceneChanged
	moved := edited || g.clock.Seek != nil
	g.report(g.fx.SetView(g.camera(), image.Rectangle{Max: g.size})) // for weather
	g.report(g.applyEdits())
	switch seek := g.clock.Seek; {
	case g.effect == nil:
	case seek != nil:
		g.clock.Seek = nil
		if *seek < g.now || edited {
			*seek = min(*seek, g.longestReplay())
		}
		g.report(g.seek(*seek, edited))
	case !g.clock.Playing && edited && !film.HasGas(g.effect): // an edit to births would otherwise not show
		g.report(g.seek(min(g.now, g.longestReplay()), true))
	case !g.clock.Playing:
	case g.period.Once && g.now > g.period.Length+restBetweenPlays && g.emitter.Finished():
		g.report(g.seek(0, true))
	default:
		g.report(g.advance(elapsed * g.clock.Speed))
	}
	if g.meter.work += time.Since(start); moved {
		g.touched = time.Now()
	}
	return nil
}

const restBetweenPlays = 0.3 // seconds, of a one-shot

// longestReplay is the latest moment that is reached from the start, in seconds. An
// endless effect may have played for an hour, and the page waits for a replay.
func (g *game) longestReplay() float64 { return max(2*(g.period.Start+g.period.Length), 10) }

func (g *game) report(err error) {
	if err != nil {
		g.notice = err.Error()
	}
}

func (g *game) applyEdits() (err error) {
	if g.sceneChanged {
		g.sceneChanged = false
		g.report(g.scene.apply(g.fx))
	}
	if !g.effectChanged {
		return nil
	}
	g.effectChanged, g.notice = false, ""
	// A slip of the finger must not leave the page too slow to undo it.
	const alwaysAffordable, mostBudgets = 200_000, 10
	if load := load(g.wanted); load > alwaysAffordable && load > mostBudgets*float64(g.fx.Budget()) {
		return errors.New("the effect has too many particles for this browser, so the preview is not changed; it can still be saved")
	}
	g.effect = g.wanted
	if g.emitter.Valid() {
		return g.emitter.SetEffect(g.effect)
	}
	return g.restart()
}

// load is about how many ordinary particles an effect costs as much as.
func load(effect *particles.Effect) (total float64) {
	const pairsPerParticle = 100
	for i, l := range effect.Layers {
		count := float64(effect.Capacity(i))
		if total += count; l.Swarm != nil {
			total += count * count / pairsPerParticle
		}
	}
	return total
}

// restart takes a new emitter, whose counts start from zero.
func (g *game) restart() error {
	emitter, err := g.fx.Root().NewEmitter(g.effect, &emitters.EmitterOptions{Seed: seed})
	if err != nil {
		return err
	}
	g.emitter.Remove()
	g.emitter, g.now = emitter, 0
	return emitter.Teleport(g.scene.emitterAt(0))
}

// seek goes to a moment: on from the present if it can, and otherwise from the start.
func (g *game) seek(moment float64, replay bool) error {
	const tolerance = 1e-6 // seconds
	if replay || moment < g.now-tolerance || moment == 0 {
		if err := g.restart(); err != nil {
			return err
		}
		// Seek takes an emitter to have stood still, so one on a path is stepped along it.
		if g.scene.Path.Kind == "" {
			g.now = min(moment, particles.MaxLife)
		}
		if err := g.emitter.Seek(g.now); err != nil {
			return err
		}
	}
	for moment-g.now > tolerance {
		if err := g.advance(min(moment-g.now, film.Tick)); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) advance(seconds float64) error {
	g.now += seconds
	if err := g.emitter.SetPosition(g.scene.emitterAt(g.now)); err != nil {
		return err
	}
	return g.fx.Advance(seconds)
}

// Draw implements ebiten.Game.
func (g *game) Draw(screen *ebiten.Image) {
	start, size := time.Now(), screen.Bounds().Size()
	if g.clock.Playing || size != g.size {
		g.touched, g.size = start, size
	}
	// Drawing goes on for a while, since WebGPU's pixels and counts can come late.
	if g.meter.since.Sub(g.touched) > time.Second {
		return
	}
	camera := g.camera()
	g.drawBackdrop(screen, camera)
	g.fx.Draw(screen, &emitters.DrawOptions{GeoM: camera, ShowBounds: g.view.Bounds, Lighting: g.scene.lighting()})
	g.meter.work += time.Since(start)

	x, y := g.scene.emitterAt(g.now)
	host.Call("tick", g.now, x, y)
	if figures, due := g.meter.frame(g); due {
		host.Call("figures", encode(figures))
	}
}

func (g *game) camera() (camera ebiten.GeoM) {
	zoom := g.view.Zoom * ebiten.Monitor().DeviceScaleFactor()
	camera.Translate(-g.view.X, -g.view.Y)
	camera.Scale(zoom, zoom)
	camera.Translate(float64(g.size.X/2), float64(g.size.Y/2))
	return camera
}

func (g *game) drawBackdrop(screen *ebiten.Image, camera ebiten.GeoM) {
	rgb := g.scene.Color
	screen.Fill(color.RGBA{rgb[0], rgb[1], rgb[2], 255})
	switch size := screen.Bounds().Size(); {
	case g.scene.Backdrop == "checker":
		if g.checker == nil || g.checker.Bounds().Size() != size {
			g.checker = ebiten.NewImageFromImage(film.Checker.Image(size))
		}
		screen.DrawImage(g.checker, nil)
	case g.scene.Backdrop == "picture" && g.picture != nil:
		middle := g.picture.Bounds().Size().Div(2)
		options := ebiten.DrawImageOptions{Filter: ebiten.FilterPixelated}
		options.GeoM.Translate(float64(-middle.X), float64(-middle.Y))
		options.GeoM.Concat(camera)
		screen.DrawImage(g.picture, &options)
	}
}
