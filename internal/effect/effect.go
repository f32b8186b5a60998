// Package effect compiles effects into the tables that the kernel reads, and
// caches them.
package effect

import (
	"fmt"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Compiled is a validated effect in the form that the kernel reads. It is shared by all that play it.
type Compiled struct {
	// Source is a copy of the effect as it was given.
	Source *particles.Effect
	Layers []*Layer
	// StepOrder lists the layers with parents before their children.
	StepOrder []int
	// Slots is the storage that one instance needs.
	Slots int
	// Load is about what an instance costs to step and draw, in plain particles.
	Load int
	// These say what some layer has.
	Collides, Turbulent, HasSwarm bool
}

// Layer is a compiled layer.
type Layer struct {
	// Layer has every default filled in.
	particles.Layer
	Rules kernel.Program
	// Address is the word offset of Rules in the system's Table.
	Address int32
	Atlas   *atlas.Atlas

	ParentIndex int // or -1
	Generation  int // 0 for a layer without a parent
	Base        int // the first of its slots in an instance's storage
	// Descent is the seconds that a particle's descendants can outlive it.
	Descent float64
	// Tinted says that particles can have a tint without the game emitting them.
	Tinted bool
}

// Atlases shares one sheet among the layers with the same images.
type Atlases map[clone.Fingerprint]*atlas.Atlas

func (s Atlases) atlasFor(source atlas.Source) *atlas.Atlas {
	key := clone.FingerprintOf(&source)
	if s[key] == nil {
		s[key] = &atlas.Atlas{Source: source}
	}
	return s[key]
}

// Compile validates and compiles an effect.
func Compile(source *particles.Effect, atlases Atlases) (*Compiled, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	e := &Compiled{Source: clone.Of(source)}
	for i, layer := range e.Source.Layers {
		layer.Capacity = e.Source.Capacity(i)
		l := &Layer{Layer: withDefaults(layer), ParentIndex: -1}
		l.Atlas = atlases.atlasFor(atlas.Source{Sprite: l.Sprite, Motion: l.Flipbook.Motion, Columns: l.Flipbook.Columns, Rows: l.Flipbook.Rows})
		l.compile()
		// An Ebitengine image may become readable later; Ready tries again.
		if err := l.Ready(); err != nil && l.pointsRead() {
			return nil, &particles.FieldError{Field: fmt.Sprintf("layers[%d].shape.image", i), Reason: err.Error()}
		}
		e.Layers = append(e.Layers, l)
	}
	e.linkFamilies()
	for _, l := range e.Layers {
		l.Base = e.Slots
		e.Slots += l.Capacity
		if l.Rules.Flags&kernel.FlagEvents != 0 {
			e.Slots += l.Capacity
		}
	}
	e.estimateLoad()
	return e, nil
}

func (e *Compiled) linkFamilies() {
	for _, l := range e.Layers {
		for i, parent := range e.Layers {
			if l.Parent != nil && l.Parent.Layer == parent.Name {
				l.ParentIndex = i
				l.Rules.ChildrenPerParent = int32(l.Capacity / parent.Capacity)
				parent.Rules.Flags |= kernel.FlagEvents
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

// Emits says whether the layer has births of its own.
func (l *Layer) Emits() bool {
	return l.Parent == nil && (l.Rate > 0 || l.RatePerPixel > 0 || len(l.Bursts) > 0)
}

// Held is the seconds that a birth keeps its slot.
func (l *Layer) Held() float64 { return max(l.Life.Max, 0) + l.Descent }
