package particles_test

import (
	"errors"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

func TestRulesOfLimitsAndLives(t *testing.T) {
	parent := &particles.Parent{Layer: "parent"}
	for field, l := range map[string]particles.Layer{
		"minLive":               {MinLive: 3, MaxLive: 2},
		"maxLive":               {MaxLive: 2, Parent: parent},
		"startAge":              {StartAge: particles.Fixed(1), Parent: parent},
		"lifeOverTime":          {LifeOverTime: particles.Ramp(1, 0)},
		"lifeOverTime[1].value": {LifeOverTime: particles.Ramp(1, 2), Duration: 1},
		"shape.divisions":       {Shape: particles.Shape{Divisions: -1}},
		"shape.scatter.y":       {Shape: particles.Shape{Scatter: particles.Vec2{Y: -1}}},
	} {
		var refused *particles.FieldError
		err := (&particles.Effect{Layers: []particles.Layer{l, {Name: "parent"}}}).Validate()
		if !errors.As(err, &refused) || refused.Field != "layers[0]."+field {
			t.Errorf("got %v, want %s refused", err, field)
		}
	}
}

func TestMaxLiveBoundsADerivedCapacity(t *testing.T) {
	effect := particles.Effect{Layers: []particles.Layer{{Rate: 1e8, MaxLive: 100, Life: particles.Between(1, 3)}}}
	if capacity := effect.Capacity(0); capacity < 150 || capacity > 2000 {
		t.Errorf("the capacity is %d, want a few times the 150 slots in use", capacity)
	}
}
