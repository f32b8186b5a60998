package sim

import (
	"cmp"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

// layer is a layer as the variation changes it. It is for planning births, and never
// goes to a backend.
func (in *Instance) layer(i int) *effect.Layer {
	l := in.Effect.Layers[i]
	if in.Variation == (particles.Variation{}) {
		return l
	}
	varied := in.layers[i].track.Model.Layer()
	if l.Shape.EachPixel {
		// Its counts are whole images, and are not known until the image has been read.
		varied.Rate, varied.RatePerPixel, varied.Bursts = l.Rate, l.RatePerPixel/in.Scale(i), l.Bursts
	}
	return varied
}

// vary returns a layer's model under the variation. The model that the layer's track
// has now stays as it is, since a change of motion needs both.
func (in *Instance) vary(layer int, base *bounds.Model) *bounds.Model {
	if in.Variation == (particles.Variation{}) {
		return base
	}
	if more := len(in.layers) - len(in.varied); more > 0 {
		in.varied = slices.Grow(in.varied, more)[:len(in.layers)]
	}
	room := &in.varied[layer][0]
	if now := in.layers[layer].track.Model; now != nil && now.Layer() == room.Layer() {
		room = &in.varied[layer][1]
	}
	return room.Set(base, in.Variation)
}

// SetVariation changes to a valid variation, and touches no particle.
func (in *Instance) SetVariation(v particles.Variation) {
	old := in.Variation
	if v == old {
		return
	}
	moves := in.hasWindow() && (v.Speed != old.Speed || v.Life != old.Life || v.Scale != old.Scale)
	if moves {
		in.Extent(0) // derives the sub-emitters' groups under the old models
	}
	in.Variation = v
	for i, base := range in.group.modelsFor(in.Effect) {
		l := &in.layers[i]
		if moves {
			l.track.Remodel(in.vary(i, base), geom.Point(l.pool.OriginX, l.pool.OriginY, 0))
		} else {
			l.track.Restyle(in.vary(i, base))
		}
		l.pool.Prolong(in.Effect.Layers[i].Descent * (in.lifeScale() - cmp.Or(old.Life, 1)))
	}
	in.touch()
}

func (in *Instance) lifeScale() float64 { return cmp.Or(in.Variation.Life, 1) }

// Scale is how much the variation scales a layer's lengths.
func (in *Instance) Scale(layer int) float64 {
	if in.Variation.Scale == 0 || in.Effect.Layers[layer].Swarm != nil {
		return 1
	}
	return in.Variation.Scale
}

// SpriteArea is how much the variation multiplies the area of a layer's sprites.
func (in *Instance) SpriteArea(layer int) float64 {
	side := in.Scale(layer) * cmp.Or(in.Variation.Size, 1)
	return side * side
}

// scaled is the path with its axes, but not its positions, scaled.
func (p *path) scaled(by float64) path {
	scaled, axes := *p, geom.Affine{A: by, D: by}
	scaled.from, scaled.to = axes.Then(p.from), axes.Then(p.to)
	return scaled
}
