// Package showpiece is the controls that the fire and the smoke share. All that
// they change is kept in the system, so a saved scene brings it back.
package showpiece

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/saves"
	"github.com/hibana-go/hibana/particles"
)

var without = flag.String("without", "", "`features` to switch off, with commas between, such as motion,turbulence")

// A Feature is a part of an effect that a key switches off, for comparison.
type Feature struct {
	Name string
	// Remove takes the feature out of a layer.
	Remove func(*particles.Layer)
}

// The features that both showpieces have.
var (
	Textures   = Feature{"textures", func(l *particles.Layer) { l.Sprite, l.Flipbook = nil, particles.Flipbook{} }}
	Motion     = Feature{"motion", func(l *particles.Layer) { l.Flipbook.Motion, l.Flipbook.MotionScale = nil, 0 }}
	Turbulence = Feature{"turbulence", func(l *particles.Layer) { l.Turbulence = particles.Turbulence{} }}
)

// Layer is the feature that is a whole layer. Switched off, it is not seen but
// goes on running, so that it comes back at once.
func Layer(name string) Feature {
	return Feature{name, func(l *particles.Layer) {
		if l.Name == name {
			l.AlphaOverLife = particles.Ramp(0)
		}
	}}
}

// A Stage has one emitter, named after its demo, that the player controls.
type Stage struct {
	// Night says which backdrop to draw. The N key changes it.
	Night bool

	demo     *demo.Demo
	effect   func() *particles.Effect
	features []Feature
	panel    *saves.Panel
	off      []bool
	labelled emitters.Emitter // the one that off describes
}

// New plays an effect at a position, and adds the controls to the demo.
func New(d *demo.Demo, effect func() *particles.Effect, x, y float64, features ...Feature) (*Stage, error) {
	s := &Stage{demo: d, effect: effect, features: features, off: make([]bool, len(features))}
	var names []string
	for _, feature := range features {
		names = append(names, feature.Name)
	}
	for name := range strings.FieldsFuncSeq(*without, func(r rune) bool { return r == ',' || r == ' ' }) {
		i := slices.Index(names, strings.ToLower(name))
		if i < 0 {
			return nil, fmt.Errorf("-without: %q is not one of %s", name, strings.Join(names, ", "))
		}
		s.off[i] = true
	}
	chosen := s.chosen()
	if err := d.FX.Prepare(chosen); err != nil {
		return nil, err
	}
	e, err := d.FX.Play(chosen, x, y)
	e.SetName(d.Name)
	d.Status = func() string { return fmt.Sprintf("wind %+.0f px/s", d.FX.Wind().Velocity.X) }
	d.Add(demo.Hooks{Input: s.input})
	s.panel = saves.Add(d, &saves.Options{Loaded: s.loaded})
	return s, err
}

// Emitter is found by name each time, since loading a scene replaces it.
func (s *Stage) Emitter() emitters.Emitter {
	e, _ := s.demo.FX.Emitter(s.demo.Name)
	return e
}

func (s *Stage) loaded() error {
	if !s.Emitter().Valid() {
		return fmt.Errorf("the scene has no emitter named %q, so it is another example's", s.demo.Name)
	}
	return nil
}

func (s *Stage) chosen() *particles.Effect {
	effect := s.effect()
	for i, feature := range s.features {
		if s.off[i] {
			feature.removeFrom(effect)
		}
	}
	return effect
}

func (f Feature) removeFrom(effect *particles.Effect) {
	for i := range effect.Layers {
		f.Remove(&effect.Layers[i])
	}
}

func (s *Stage) input() error {
	s.Night = s.Night != inpututil.IsKeyJustPressed(ebiten.KeyN)
	e := s.Emitter()
	if e != s.labelled {
		s.label(e)
	}
	for i := range s.features {
		if inpututil.IsKeyJustPressed(ebiten.KeyDigit1 + ebiten.Key(i)) {
			s.off[i], s.labelled = !s.off[i], emitters.Emitter{}
			return e.SetEffect(s.chosen())
		}
	}
	if err := s.blow(); err != nil {
		return err
	}
	if !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || s.panel.Hovered() {
		return nil
	}
	const easing = 0.15 // of the way to the cursor, each tick
	x, y := e.Position()
	toX, toY := s.demo.Cursor()
	return e.SetPosition(x+easing*(toX-x), y+easing*(toY-y))
}

func (s *Stage) blow() error {
	const change, strongest = 3, 300 // px/s
	wind := s.demo.FX.Wind()
	switch {
	case ebiten.IsKeyPressed(ebiten.KeyArrowLeft):
		wind.Velocity.X = max(wind.Velocity.X-change, -strongest)
	case ebiten.IsKeyPressed(ebiten.KeyArrowRight):
		wind.Velocity.X = min(wind.Velocity.X+change, strongest)
	default:
		return nil
	}
	return s.demo.FX.SetWind(wind)
}

// label reads the switches from the emitter's effect, and writes the help.
func (s *Stage) label(e emitters.Emitter) {
	help := "Drag: move   Left, Right: wind   N: night or day\n"
	for i, feature := range s.features {
		stripped := e.Effect()
		feature.removeFrom(stripped)
		s.off[i] = reflect.DeepEqual(stripped, e.Effect())
		mark := "x"
		if s.off[i] {
			mark = " "
		}
		help += fmt.Sprintf("%d [%s] %s   ", i+1, mark, feature.Name)
	}
	s.demo.Help, s.labelled = strings.TrimSpace(help), e
}
