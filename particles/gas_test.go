package particles_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestGasIsRefusedByName(t *testing.T) {
	type layers = []particles.Layer
	gas, largest := &particles.Gas{}, particles.Layer{Gas: &particles.Gas{Width: 4096, Height: 4096}}
	for field, effect := range map[string]layers{
		"":                           {largest, largest, {Ride: &particles.Ride{Gas: "in another effect"}}},
		"layers[0].gas.width":        {{Gas: &particles.Gas{Width: 4097}}},
		"layers[0].gas.height":       {{Gas: &particles.Gas{Height: 1025, CellSize: 1}}},
		"layers[2].gas":              {largest, largest, {Gas: gas}},
		"layers[0].gas.fuel":         {{Gas: &particles.Gas{Fuel: 17}}},
		"layers[0].name":             {{Gas: &particles.Gas{Shared: true}}},
		"layers[0].space":            {{Gas: gas, Space: particles.SpaceLocal}},
		"layers[0].blend":            {{Gas: gas, Blend: particles.BlendMultiply}},
		"layers[0].startAge":         {{Gas: gas, StartAge: particles.Fixed(1)}},
		"layers[0].lifeOverTime":     {{Gas: gas, Duration: 1, LifeOverTime: particles.Ramp(1, 0)}},
		"layers[0].zLift":            {{Gas: gas, ZLift: 1}},
		"layers[0].collision.radius": {{Gas: gas, Collision: particles.Collision{Radius: 1}}},
		"layers[0].additiveOverLife": {{Gas: gas, AdditiveOverLife: particles.Ramp(1)}},
		"layers[0].distortion":       {{Gas: gas, Distortion: 2}},
		"layers[1].parent":           {{Name: "a"}, {Gas: gas, Parent: &particles.Parent{Layer: "a"}}},
		"layers[1].parent.layer":     {{Name: "a", Gas: gas}, {Parent: &particles.Parent{Layer: "a"}}},
		"layers[0].ride":             {{Space: particles.SpaceLocal, Ride: &particles.Ride{Gas: "a"}}},
		"layers[0].ride.gas":         {{Ride: &particles.Ride{}}},
		"layers[1].ride.gas":         {{Name: "a"}, {Ride: &particles.Ride{Gas: "a"}}},
	} {
		err, refused := (&particles.Effect{Layers: slices.Clone(effect)}).Validate(), &particles.FieldError{}
		if errors.As(err, &refused); refused.Field != field {
			t.Errorf("got %v, want an error in %q", err, field)
		}
	}
}
