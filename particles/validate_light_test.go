package particles_test

import (
	"errors"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestGlowAndLightNeedALayerWithColour(t *testing.T) {
	for _, c := range []struct {
		layer particles.Layer
		field string // that is refused, if any
	}{
		{particles.Layer{Glow: 100, Light: 100, Lit: true}, ""},
		{particles.Layer{Glow: 1, Light: 1, Blend: particles.BlendScreen}, ""},
		{particles.Layer{Glow: 1, Lit: true, Blend: particles.BlendMultiply, AdditiveOverLife: particles.Ramp(1, 0)}, ""},
		{particles.Layer{Glow: -1}, "layers[0].glow"},
		{particles.Layer{Glow: 1, Blend: particles.BlendSubtract}, "layers[0].glow"},
		{particles.Layer{Light: 1, Distortion: 2}, "layers[0].light"},
		{particles.Layer{Lit: true, Blend: particles.BlendScreen}, "layers[0].lit"},
	} {
		refused := &particles.FieldError{}
		err := (&particles.Effect{Layers: []particles.Layer{c.layer}}).Validate()
		if errors.As(err, &refused); refused.Field != c.field {
			t.Errorf("got %v, want an error for %q", err, c.field)
		}
	}
}
