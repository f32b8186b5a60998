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

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/saves"
	"github.com/hibana-go/hibana/particles"
)

var without = flag.String("without", "", "`features` to switch off, with commas between, such as motion,turbulence")

// A Feature is a part of an effect that can be switched off, for comparison.
type Feature struct {
	Name string
	// Remove takes the feature out of a layer. It sets the layer's own fields, and changes
	// nothing that they point to.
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
	demo     *demo.Demo
	effect   func() *particles.Effect
	features []Feature
	// on has a switch for each feature. A switch is an empty container that is visible
	// while it is on, and so is saved with the scene.
	on    []emitters.Container
	night emitters.Container
	// wasNight is for a loaded scene that does not say.
	wasNight bool
}

// New plays an effect at a position, and adds the controls to the demo.
func New(d *demo.Demo, effect func() *particles.Effect, x, y float64, features ...Feature) (*Stage, error) {
	s := &Stage{demo: d, effect: effect, features: features, on: make([]emitters.Container, len(features))}
	off, err := parseWithout(features)
	if err != nil {
		return nil, err
	}
	chosen := s.without(off)
	if err := d.FX.Prepare(chosen); err != nil {
		return nil, err
	}
	e, err := d.FX.Play(chosen, x, y)
	if err != nil {
		return nil, err
	}
	e.SetName(d.Name)
	s.addControls()
	saves.Add(d, &saves.Options{Loaded: s.loaded})
	return s, s.findSwitches(off)
}

// parseWithout says which of the features the flag switches off.
func parseWithout(features []Feature) (off []bool, err error) {
	var names []string
	for _, feature := range features {
		names = append(names, feature.Name)
	}
	off = make([]bool, len(features))
	for name := range strings.FieldsFuncSeq(*without, func(r rune) bool { return r == ',' || r == ' ' }) {
		i := slices.Index(names, strings.ToLower(name))
		if i < 0 {
			return nil, fmt.Errorf("-without: %q is not one of %s", name, strings.Join(names, ", "))
		}
		off[i] = true
	}
	return off, nil
}

// Emitter is found by name each time, since loading a scene replaces it.
func (s *Stage) Emitter() emitters.Emitter {
	e, _ := s.demo.FX.Emitter(s.demo.Name)
	return e
}

// Night says which backdrop to draw.
func (s *Stage) Night() bool { return s.night.Visible() }

// SetNight changes the backdrop.
func (s *Stage) SetNight(night bool) {
	s.night.SetVisible(night)
	s.wasNight = night
}

func (s *Stage) addControls() {
	d := s.demo
	d.On(demo.Drag, "move the "+d.Name, func(p demo.Pointer) error {
		const easing = 0.15 // of the way to the pointer, each tick
		x, y := s.Emitter().Position()
		return s.Emitter().SetPosition(x+easing*(p.X-x), y+easing*(p.Y-y))
	})
	blowing := d.Axis("wind left", ebiten.KeyArrowLeft, "wind right", ebiten.KeyArrowRight)
	for i, feature := range s.features {
		d.Switch(feature.Name, ebiten.KeyDigit1+ebiten.Key(i), func() bool { return s.on[i].Visible() }, func(on bool) error { return s.setFeature(i, on) })
	}
	d.Switch("night", ebiten.KeyN, s.Night, func(on bool) error {
		s.SetNight(on)
		return nil
	})
	d.Status = func() string { return fmt.Sprintf("wind %+.0f px/s", d.FX.Wind().Velocity.X) }
	d.Add(demo.Hooks{
		Input: func() error { return s.blow(blowing()) },
		Report: func() string {
			x, _ := s.Emitter().Position()
			return fmt.Sprintf("x=%.0f wind=%.0f", x, d.FX.Wind().Velocity.X)
		},
	})
}

// blow changes the wind by one tick's worth, in a direction from -1 to 1.
func (s *Stage) blow(direction float64) error {
	const change, strongest = 3, 300 // px/s
	if direction == 0 {
		return nil
	}
	wind := s.demo.FX.Wind()
	wind.Velocity.X = min(max(wind.Velocity.X+direction*change, -strongest), strongest)
	return s.demo.FX.SetWind(wind)
}

func (s *Stage) setFeature(index int, on bool) error {
	off := make([]bool, len(s.on))
	for i := range off {
		off[i] = !s.on[i].Visible()
	}
	off[index] = !on
	if err := s.Emitter().SetEffect(s.without(off)); err != nil {
		return err
	}
	s.on[index].SetVisible(on)
	return nil
}

// without returns the effect with some of the features taken out.
func (s *Stage) without(off []bool) *particles.Effect {
	effect := s.effect()
	for i, feature := range s.features {
		if off[i] {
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

func (f Feature) isIn(effect *particles.Effect) bool {
	return slices.ContainsFunc(effect.Layers, func(l particles.Layer) bool {
		stripped := l
		f.Remove(&stripped)
		return !reflect.DeepEqual(stripped, l)
	})
}

func (s *Stage) loaded() error {
	if !s.Emitter().Valid() {
		return fmt.Errorf("the scene has no emitter named %q, so it is another example's", s.demo.Name)
	}
	// A scene from an earlier release has no switches, so they are read from its effect. A
	// feature that went with another, as motion goes with textures, was not itself switched off.
	off := make([]bool, len(s.features))
	for i, feature := range s.features {
		off[i] = !feature.isIn(s.Emitter().Effect()) && feature.isIn(s.without(off))
	}
	return s.findSwitches(off)
}

// findSwitches finds the scene's switches. Any that it lacks is made, and set as off says.
func (s *Stage) findSwitches(off []bool) (err error) {
	for i, feature := range s.features {
		if s.on[i], err = s.findSwitch(feature.Name, !off[i]); err != nil {
			return err
		}
	}
	s.night, err = s.findSwitch("night", s.wasNight)
	s.wasNight = s.Night()
	return err
}

func (s *Stage) findSwitch(name string, otherwise bool) (emitters.Container, error) {
	name += " switch"
	if node, found := s.demo.FX.Container(name); found {
		return node, nil
	}
	node, err := s.demo.FX.Root().NewContainer()
	node.SetName(name)
	node.SetVisible(otherwise)
	return node, err
}
