package main

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
)

func TestCountsReadAsPeopleTypeThem(t *testing.T) {
	counts, err := parseCounts("250k, 1.5M,1_000,tiers")
	if want := []int{250_000, 1_500_000, 1000, 16_000, 64_000, 256_000, 1e6, 4e6, 16e6}; err != nil || !slices.Equal(counts, want) {
		t.Errorf("got %v, %v", counts, err)
	}
	for _, bad := range []string{"0", "-4k", "many", "1,,2", "NaN", "1e12"} {
		if _, err := parseCounts(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestTheCeilingIsFoundAndNeverOverstated(t *testing.T) {
	for _, exact := range []float64{20_000, 120_000, 30e6} {
		found, err := ceiling(func(n int) (float64, error) { return 4 + (frameBudget-4)*float64(n)/exact, nil })
		if err != nil || float64(found) > exact || float64(found) < 0.97*exact {
			t.Errorf("found %d for %.0f (%v)", found, exact, err)
		}
	}
}

func TestEverySceneHoldsItsCountAndGivesItsLight(t *testing.T) {
	const n = 20_000
	for _, sc := range scenes {
		t.Run(sc.name, func(t *testing.T) {
			fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})
			if err := sc.play(fx, n); err != nil {
				t.Fatal(err)
			}
			_ = fx.Update()
			live := fx.Stats().Live
			if math.Abs(float64(live-n)) > 0.02*n {
				t.Errorf("%d live, want %d", live, n)
			}
			if sc.check != nil {
				if _, err := sc.check(fx); err != nil {
					t.Error(err)
				}
			}
			if sc.light == nil {
				return
			}
			_, red := lightOf(testutil.Picture(t, fx, testutil.Blank(width, height, color.Black), nil))
			if share := red / sc.light(n) / float64(live); math.Abs(share-1) > 2*lightTolerance {
				t.Errorf("the light is %.3f of what is expected", share)
			}
		})
	}
}
