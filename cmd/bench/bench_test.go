package main

import (
	"image"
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

func TestScenesBackendsAndSizesReadAsPeopleTypeThem(t *testing.T) {
	chosen, games, err := parseScenes("storm, spread,games")
	if err != nil || len(chosen) != 1 || len(games) != 1+len(gameScenes) || games[0].name != "storm" {
		t.Errorf("got %d scenes and %d game scenes, %v", len(chosen), len(games), err)
	}
	backends, err := parseBackends("auto, cpu")
	if err != nil || !slices.Equal(backends, []emitters.Backend{emitters.BackendAuto, emitters.BackendCPU}) {
		t.Errorf("got %v, %v", backends, err)
	}
	for _, text := range []string{"3840x2160", "3840 × 2160", "3840X2160"} {
		if size, err := parseSize(text); err != nil || size != image.Pt(3840, 2160) {
			t.Errorf("%q gave %v, %v", text, size, err)
		}
	}
	for _, bad := range []string{"", "3840", "0x10", "-1x10", "1x2x3", "99999x1"} {
		if _, err := parseSize(bad); err == nil {
			t.Errorf("the size %q was accepted", bad)
		}
	}
	if _, _, err := parseScenes("strom"); err == nil {
		t.Error("an unknown scene was accepted")
	}
	if _, err := parseBackends("cpu,metal"); err == nil {
		t.Error("an unknown backend was accepted")
	}
}

func TestEveryGameSceneRunsWithItsLoad(t *testing.T) {
	fewest := map[string]int{
		"campfires": 9000, "calm-campfires": 8000, "battle": 199_000, "sandwich": 99_000, "no-sandwich": 99_000, "own-graph": 99_000,
		"storm": 199_000, "corners": 199_000, "neighbours": 199_000, "side-scroller": 70_000, "crowd": 60_000,
		"glowing-campfires": 9000, "lit-campfires": 8000,
	}
	for _, sc := range gameScenes {
		t.Run(sc.name, func(t *testing.T) {
			testutil.SkipIfShort(t, "it prewarms up to 200,000 particles")
			fx := testutil.NewSystem(t, emitters.Options{Backend: emitters.BackendCPU})
			field := sc.start(fx, width, height)
			for range 6 {
				if err := field.Update(); err != nil {
					t.Fatal(err)
				}
			}
			if live, want := fx.Stats().Live, fewest[sc.name]; want == 0 || live < want {
				t.Errorf("%d live, want at least %d", live, want)
			}
		})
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
			if fraction := red / sc.light(n) / float64(live); math.Abs(fraction-1) > 2*lightTolerance {
				t.Errorf("the light is %.3f of what is expected", fraction)
			}
		})
	}
}
