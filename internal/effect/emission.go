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
	// Underlay says that the layer is lit, has only hazes and lit layers before it in its
	// effect, and has one that is not lit after it: it is the smoke behind a fire.
	Underlay bool
}

// Amount is how much of an emission the layer gives off.
func (l *Layer) Amount(kind Emission) float64 {
	return [...]float64{Light: l.Light, Glow: l.Glow}[kind]
}

// compileEmissions comes last, since a twin is a copy of the finished layer.
func (e *Compiled) compileEmissions() {
	firstUnlit := slices.IndexFunc(e.Layers, func(l *Layer) bool { return !l.Lit && l.Distortion == 0 })
	for i, l := range e.Layers {
		l.lighting = lighting{Underlay: l.Lit && i < firstUnlit}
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
