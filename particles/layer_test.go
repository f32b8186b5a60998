package particles_test

import (
	"errors"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestLayerFindsALayerToChange(t *testing.T) {
	effect := &particles.Effect{Layers: []particles.Layer{{Name: "smoke"}, {Name: "embers"}}}
	effect.Layer("embers").Rate = 5
	if effect.Layers[1].Rate != 5 || effect.Layer("ash") != nil {
		t.Errorf("got %+v", effect.Layers)
	}
}

func TestAnUnknownNameIsInvalid(t *testing.T) {
	var blend particles.Blend
	if err := blend.UnmarshalText([]byte("dissolve")); !errors.Is(err, particles.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}
