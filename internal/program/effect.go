// Package program compiles effects into the tables that the rules read.
package program

import (
	"fmt"
	"math"

	"github.com/hibana-go/hibana/internal/clone"
	"github.com/hibana-go/hibana/internal/rules"
	"github.com/hibana-go/hibana/internal/sheet"
	"github.com/hibana-go/hibana/particles"
)

// Effect is a compiled effect, shared by all that play it.
type Effect struct {
	// Source is a copy of the effect as it was given.
	Source *particles.Effect
	Layers []*Layer
	// StepOrder lists the layers with parents before their children.
	StepOrder []int
	// Slots is the storage that one instance needs.
	Slots int
	// Load is about how many particles an instance has alive.
	Load int
}

// Layer is a compiled layer.
type Layer struct {
	// Layer has every default filled in.
	particles.Layer
	Rules rules.Program
	// Address is the word offset of Rules in the system's Table.
	Address int32
	Sheet   *sheet.Sheet

	ParentIndex int // or -1
	Generation  int // 0 for a layer without a parent
	Base        int // the first of its slots in an instance's storage
	// Descent is the seconds that a particle's descendants can outlive it.
	Descent float64
	// Tinted says that particles can have a tint without the game emitting them.
	Tinted bool
}

// Sheets shares one sheet among the layers with the same images.
type Sheets map[clone.Fingerprint]*sheet.Sheet

func (s Sheets) sheetFor(source sheet.Source) *sheet.Sheet {
	key := clone.FingerprintOf(&source)
	if s[key] == nil {
		s[key] = &sheet.Sheet{Source: source}
	}
	return s[key]
}

// Compile validates and compiles an effect.
func Compile(source *particles.Effect, sheets Sheets) (*Effect, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	e := &Effect{Source: clone.Of(source)}
	for i, layer := range e.Source.Layers {
		layer.Capacity = e.Source.Capacity(i)
		l := &Layer{Layer: withDefaults(layer), ParentIndex: -1}
		l.Sheet = sheets.sheetFor(sheet.Source{Sprite: l.Sprite, Motion: l.Flipbook.Motion, Columns: l.Flipbook.Columns, Rows: l.Flipbook.Rows})
		l.compile()
		// An Ebitengine image may become readable later; Ready tries again.
		if err := l.Ready(); err != nil && l.pointsRead() {
			return nil, &particles.FieldError{Field: fmt.Sprintf("layers[%d].shape.image", i), Reason: err.Error()}
		}
		e.Layers = append(e.Layers, l)
	}
	e.linkFamilies()
	for i, l := range e.Layers {
		l.Base = e.Slots
		e.Slots += l.Capacity
		if l.Rules.Flags&rules.FlagEvents != 0 {
			e.Slots += l.Capacity
		}
		e.Load += e.load(i)
	}
	return e, nil
}

func (e *Effect) linkFamilies() {
	for _, l := range e.Layers {
		for i, parent := range e.Layers {
			if l.Parent != nil && l.Parent.Layer == parent.Name {
				l.ParentIndex = i
				l.Rules.Brood = int32(l.Capacity / parent.Capacity)
				parent.Rules.Flags |= rules.FlagEvents
			}
		}
	}
	for _, l := range e.Layers {
		descent := 0.0
		for child := l; child.ParentIndex >= 0; child = e.Layers[child.ParentIndex] {
			l.Generation++
			descent += max(child.Life.Max, 0)
			parent := e.Layers[child.ParentIndex]
			parent.Descent = max(parent.Descent, descent)
		}
	}
	for generation := range particles.MaxGenerations {
		for i, l := range e.Layers {
			if l.Generation == generation {
				e.StepOrder = append(e.StepOrder, i)
			}
		}
	}
}

// load estimates a layer's window, which is what stepping and drawing cost.
func (e *Effect) load(layer int) int {
	l := e.Layers[layer]
	if l.ParentIndex >= 0 {
		return e.load(l.ParentIndex) * int(l.Rules.Brood)
	}
	if !l.Emits() || l.RatePerPixel > 0 {
		return l.Capacity
	}
	seconds, cycles := min(l.Held(), particles.MaxLife), 1.0
	if l.Loop {
		cycles = math.Ceil(seconds / l.Duration)
	} else if l.Duration > 0 {
		seconds = min(seconds, l.Duration)
	}
	load := l.Rate * seconds
	for _, burst := range l.Bursts {
		load += float64(burst.Count) * cycles
	}
	return int(min(load, float64(l.Capacity)))
}

// Emits says whether the layer has births of its own.
func (l *Layer) Emits() bool {
	return l.Parent == nil && (l.Rate > 0 || l.RatePerPixel > 0 || len(l.Bursts) > 0)
}

// Held is the seconds that a birth keeps its slot.
func (l *Layer) Held() float64 { return max(l.Life.Max, 0) + l.Descent }

func orDefault[T comparable](value *T, fallback T) {
	var zero T
	if *value == zero {
		*value = fallback
	}
}

// withDefaults is the one place where zero values get their meaning.
func withDefaults(l particles.Layer) particles.Layer {
	if l.Swarm != nil {
		l = asSwarm(l)
	}
	var unset particles.Range
	if l.Life == unset && l.Speed == unset && l.Direction == unset {
		l.Speed, l.Direction = particles.Between(20, 60), particles.Between(0, 2*math.Pi)
	}
	orDefault(&l.Life, particles.Fixed(1))
	if l.SizeTo == nil {
		orDefault(&l.Size, particles.Fixed(16))
	}
	if l.Shape.Kind == particles.ShapeCone {
		l.Shape.Outward = true
		orDefault(&l.Shape.Arc, math.Pi/3)
	}
	orDefault(&l.Shape.Arc, 2*math.Pi)
	orDefault(&l.Shape.Aspect, 1)
	if l.Shape.Kind == particles.ShapeImage {
		size := l.Shape.Image.Bounds().Size()
		orDefault(&l.Shape.Width, float64(size.X))
		orDefault(&l.Shape.Height, l.Shape.Width*float64(size.Y)/float64(size.X))
	}
	orDefault(&l.Turbulence.Scale, 100)
	orDefault(&l.Turbulence.Frequency, 0.5)

	if l.Sprite == nil {
		l.Sprite = sheet.Dot()
		if l.Distortion > 0 {
			l.Sprite = sheet.Ripple()
		}
	}
	book := &l.Flipbook
	orDefault(&book.Columns, 1)
	orDefault(&book.Rows, 1)
	orDefault(&book.Frames, book.Columns*book.Rows)
	orDefault(&book.MotionScale, 0.25)
	size := l.Sprite.Bounds().Size()
	orDefault(&l.Aspect, float64(size.Y/book.Rows)/float64(size.X/book.Columns))
	if l.Distortion > 0 {
		l = asHaze(l)
	}
	return l
}

// asHaze keeps only a layer's opacity, so that its sprite's colour stays a direction.
func asHaze(l particles.Layer) particles.Layer {
	for _, gradient := range []*particles.Gradient{&l.Color, &l.AltColor} {
		white := make(particles.Gradient, len(*gradient))
		for i, stop := range *gradient {
			white[i] = particles.ColorKey{At: stop.At, Color: particles.Hex(0xffffff, stop.Color.A)}
		}
		*gradient = white
	}
	l.StartJitter, l.EndJitter = particles.Color{A: l.StartJitter.A}, particles.Color{A: l.EndJitter.A}
	l.Blend, l.AdditiveOverLife = particles.BlendAlpha, nil
	return l
}

// asSwarm fills the swarm's world with immortal particles, and drops the forces.
func asSwarm(l particles.Layer) particles.Layer {
	swarm := *l.Swarm
	orDefault(&swarm.Repel, 1)
	orDefault(&swarm.Friction, 0.3)
	if swarm.Size.Z > 0 {
		orDefault(&swarm.Force, 2)
	}
	orDefault(&swarm.Force, 1)
	l.Swarm = &swarm
	l.Life = particles.Fixed(float64(rules.Forever))
	l.Shape = particles.Shape{Kind: particles.ShapeRectangle, Width: swarm.Size.X, Height: swarm.Size.Y}
	l.Z = particles.Around(0, swarm.Size.Z/2)
	l.Speed, l.ZSpeed, l.Orbit = particles.Range{}, particles.Range{}, particles.Range{}
	l.EndRadius, l.DirectionTo, l.SpeedOverLife = nil, nil, nil
	l.Turbulence, l.Drift = particles.Turbulence{}, particles.Drift{}
	return l
}
