//go:build js

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/editor/document"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// A library answers the page's questions about effects.
type library struct {
	game     *game
	comments document.Comments
	images   document.Images
	effect   *particles.Effect // the last that was valid
	checker  *emitters.System  // nil until an effect has a shader
}

func newLibrary(g *game) *library { return &library{game: g, images: document.Images{}} }

func (l *library) form(comments document.Comments) (*document.Field, error) {
	l.comments = comments
	return document.Form(comments), nil
}

func (l *library) addImages(files map[string][]byte) (none, error) {
	return none{}, l.images.Add(files)
}

type edit struct {
	Effect json.RawMessage `json:"effect"`
	// Hidden says, by layer, which are not drawn.
	Hidden []bool `json:"hidden"`
}

type verdict struct {
	Problem *problem `json:"problem"`
	// Length is the seconds that a one-shot lasts, or that show all of an endless effect.
	Length float64 `json:"length"`
	Once   bool    `json:"once"`
	// Travels says that the effect shows little unless its emitter moves.
	Travels bool `json:"travels"`
}

// setEffect plays an effect if it is valid. Otherwise the last good one plays on.
func (l *library) setEffect(e edit) (verdict, error) {
	effect, err := l.images.Decode(e.Effect)
	if err == nil {
		err = l.checkShaders(effect)
	}
	if err != nil {
		return verdict{Problem: problemOf(err)}, nil
	}
	l.effect = effect
	best := film.BestPeriod(effect)
	shown := clone.Of(effect)
	for i := range min(len(e.Hidden), len(shown.Layers)) {
		if e.Hidden[i] {
			hide(&shown.Layers[i])
		}
	}
	l.game.setEffect(shown, best)
	return verdict{Length: best.Start + best.Length, Once: best.Once, Travels: film.NeedsTravel(effect)}, nil
}

// checkShaders compiles an effect's shaders, which validating it does not.
func (l *library) checkShaders(effect *particles.Effect) (err error) {
	bare, some := &particles.Effect{}, false
	for _, layer := range effect.Layers {
		bare.Layers = append(bare.Layers, particles.Layer{Shader: layer.Shader})
		some = some || layer.Shader.Source != ""
	}
	if !some {
		return nil
	}
	if l.checker == nil {
		if l.checker, err = emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}); err != nil {
			return err
		}
	}
	emitter, err := l.checker.Root().NewEmitter(bare, &emitters.EmitterOptions{Stopped: true})
	emitter.Remove()
	return err
}

// hide makes a layer clear. It still runs, so its sub-emitters and riders do too,
// and it is in step when it is shown again.
func hide(layer *particles.Layer) {
	layer.AlphaOverLife, layer.Shader = particles.Ramp(0), particles.Shader{}
	for list := range fields.Values(layer, fields.List) { // a gas has only its gradients
		if gradient, is := list.Value.Addr().Interface().(*particles.Gradient); is {
			*gradient = particles.Fade(particles.Color{})
		}
	}
}

// drawWithEbitengine draws a frame of a film as a game would, for shaders to run.
func drawWithEbitengine(fx *emitters.System, canvas *image.RGBA, options *emitters.DrawOptions) error {
	target := ebiten.NewImageFromImage(canvas)
	defer target.Deallocate()
	fx.Draw(target, options)
	target.ReadPixels(canvas.Pix)
	return nil
}

type namedDocument struct {
	Name     string             `json:"name"`
	Document *document.Document `json:"document"`
}

func (*library) openFiles(files map[string][]byte) (namedDocument, error) {
	name, d, err := document.OpenFiles(files)
	return namedDocument{name, d}, err
}

func (*library) openImage(data []byte) (*document.Document, error) { return document.OpenImage(data) }

type swap struct {
	Key   string `json:"key"`
	Order [3]int `json:"order"`
}

func (l *library) swapChannels(s swap) (*document.Document, error) {
	if l.images[s.Key] == nil {
		return nil, errNoImage
	}
	return document.OfImage(document.SwapChannels(l.images[s.Key], s.Order))
}

// bleach returns an image in greys, or nil if it has little colour to lose.
func (l *library) bleach(key string) (*document.Document, error) {
	if l.images[key] == nil {
		return nil, errNoImage
	}
	if grey, coloured := document.Bleach(l.images[key]); coloured {
		return document.OfImage(grey)
	}
	return nil, nil
}

var errNoImage = errors.New("the editor no longer has that image")

// frame returns where the effect shows, or nil if it does not, or is too large to
// play twice on the CPU while the user waits.
func (l *library) frame(none) (*emitters.Bounds, error) {
	if l.effect == nil || load(l.effect) > 50_000 {
		return nil, nil
	}
	for _, layer := range l.effect.Layers {
		if layer.Gas != nil { // it stays within its grid
			g := fields.WithDefaults(*layer.Gas)
			return &emitters.Bounds{MinX: g.Offset.X - g.Width/2, MinY: g.Offset.Y - g.Height/2, MaxX: g.Offset.X + g.Width/2, MaxY: g.Offset.Y + g.Height/2}, nil
		}
	}
	seen, err := film.Frame(l.effect, seed, film.BestPeriod(l.effect).Moments(8), breathing(func(float64) {}))
	if !seen.Visible {
		return nil, err
	}
	return &seen.Box, err
}

// breathing lets the page run now and then during long work, since wasm shares its thread.
func breathing(report func(done float64)) func(float64) {
	last := time.Now()
	return func(done float64) {
		if time.Since(last) > 100*time.Millisecond {
			report(done)
			time.Sleep(time.Millisecond)
			last = time.Now()
		}
	}
}

type exportRequest struct {
	Format   string          `json:"format"`
	Stem     string          `json:"stem"`
	Effect   json.RawMessage `json:"effect"`
	Package  string          `json:"package"`
	Size     image.Point     `json:"size"`
	Sheet    image.Point     `json:"sheet"`
	FPS      int             `json:"fps"`
	Seconds  float64         `json:"seconds"` // zero is to suit
	Backdrop string          `json:"backdrop"`
}

type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

func (l *library) export(r exportRequest) (f file, err error) {
	effect, err := l.images.Decode(r.Effect)
	if err != nil {
		return f, err
	}
	shoot := film.Shoot{Size: r.Size, At: -1, Duration: cmp.Or(r.Seconds, -1), FPS: r.FPS, Seed: seed}
	if slices.ContainsFunc(effect.Layers, func(l particles.Layer) bool { return l.Shader.Source != "" }) {
		shoot.Draw = drawWithEbitengine
	}
	switch r.Format {
	case "json":
		f.Name, f.Data, err = document.Pack(r.Stem, effect)
		return f, err
	case "go":
		effect.Name = cmp.Or(effect.Name, r.Stem)
		f.Data, err = document.GoSource(effect, r.Package, l.comments)
		return file{r.Stem + ".go", f.Data}, err
	case "gif":
		f.Name, shoot.GIF = r.Stem+".gif", true
		if err := shoot.Backdrop.Set(r.Backdrop); err != nil {
			return f, fmt.Errorf("the backdrop %w", err)
		}
	case "sheet":
		f.Name, shoot.Sheet, shoot.Backdrop = r.Stem+".png", r.Sheet, film.None
	default:
		return f, fmt.Errorf("%q is not a format", r.Format)
	}
	take, err := shoot.Render(effect, func(task string) func(float64) {
		return breathing(func(done float64) { host.Call("progress", task, done) })
	})
	f.Data = take.Data
	return f, err
}
