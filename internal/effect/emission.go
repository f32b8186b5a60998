package effect

import (
	"slices"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Emission is something that a layer gives off besides its own picture.
type Emission int

const (
	// Light is what falls on the scene.
	Light Emission = iota
	// Glow is the halo that is laid over it.
	Glow
	// Emissions is how many kinds there are.
	Emissions
)

// lighting is a layer's part in glow and light.
type lighting struct {
	// Twins has, for each Emission that the layer gives off, the layer that draws
	// the same particles as its source. The others are nil.
	Twins [Emissions]*Layer
	// IsEmission says that this is such a twin.
	IsEmission bool
	// Place is where a lit layer is among its effect's unlit ones.
	Place LitPlace
}

// LitPlace says which way a lit layer may be moved past other particles, to save passes.
type LitPlace int

const (
	// Apart is for a layer that is not lit, or whose effect is all lit. It is never moved.
	Apart LitPlace = iota
	// Behind is before all the unlit layers, as the smoke behind a fire is.
	Behind
	Between
	InFront
)

// placeOf is the LitPlace of one of an effect's layers. A gas has a flame of its own to
// stay under.
func placeOf(layers []*Layer, index int) LitPlace {
	unlit := func(l *Layer) bool { return !l.Lit && l.Distortion == 0 }
	before, after := slices.ContainsFunc(layers[:index], unlit), slices.ContainsFunc(layers[index+1:], unlit)
	switch l := layers[index]; {
	case l.Lit && before && after:
		return Between
	case l.Lit && after:
		return Behind
	case l.Lit && before && l.Gas == nil:
		return InFront
	}
	return Apart
}

// Amount is how much of an emission the layer gives off.
func (l *Layer) Amount(kind Emission) float64 {
	return [...]float64{Light: l.Light, Glow: l.Glow}[kind]
}

// compileEmissions comes last, since a twin is a copy of the finished layer.
func (e *Compiled) compileEmissions() {
	for i, l := range e.Layers {
		l.lighting = lighting{Place: placeOf(e.Layers, i)}
		for kind := range Emissions {
			if l.Amount(kind) > 0 {
				l.Twins[kind] = l.twin()
			}
		}
	}
}

// twin is additive, so that particles sum in any order and by any route. It is smooth,
// because a source is drawn small, where hard pixels would flicker.
func (l *Layer) twin() *Layer {
	t := *l
	t.lighting, t.Lit = lighting{IsEmission: true}, false
	t.Blend, t.AdditiveOverLife, t.Filter = particles.BlendAdditive, nil, particles.FilterLinear
	t.Rules.Additive, t.Rules.AdditiveCurve = 1, kernel.NoCurve
	t.Rules.Flags &^= kernel.FlagNearest
	t.UserShader = nil // which may ignore the tint that carries the amount
	t.Rules.Book.W = 0 // the blur would hide what motion vectors do
	return &t
}

// addTwins gives a layer's twins an address, which they share.
func (t *Table) addTwins(l *Layer) {
	var first *Layer
	for kind, twin := range l.Twins {
		if twin == nil {
			continue
		}
		if t.Emits[kind] = true; first == nil {
			first = twin
			t.add(twin)
		}
		twin.Address = first.Address
	}
}
