package render

import (
	"math"
	"testing"
	"time"
)

func TestAGaugeFindsTheCostOfOneUnit(t *testing.T) {
	const first, most, overhead = 16, 4096, 3 * time.Millisecond
	var g Gauge // is ready again after each result
	for _, c := range []struct {
		name    string
		each    time.Duration
		stalls  func(trial int) bool
		longest int
	}{
		{"dear work", 400 * time.Microsecond, nil, first},
		{"cheap work", 4 * time.Microsecond, nil, 1024},
		{"work that never shows clearly", 10 * time.Nanosecond, nil, most},
		{"free work", 0, nil, most},
		{"a first trial that compiles", 4 * time.Microsecond, func(trial int) bool { return trial == 0 }, 1024},
		{"a short trial that is interrupted", 400 * time.Microsecond, func(trial int) bool { return trial == 3 }, first},
		{"two long trials that are interrupted", 400 * time.Microsecond, func(trial int) bool { return trial == 0 || trial == 4 }, first},
	} {
		got, known, longest := 0.0, false, 0
		for trial := 0; !known; trial++ {
			if trial > 30 {
				t.Fatalf("%s: no result after %d trials", c.name, trial)
			}
			amount := g.Amount(first)
			took := overhead + time.Duration(amount)*c.each
			if c.stalls != nil && c.stalls(trial) {
				took += time.Second
			}
			got, known = g.Record(took, most)
			longest = max(longest, amount)
		}
		if math.Abs(got-float64(c.each)) > 1e-6 || longest != c.longest {
			t.Errorf("%s: %v ns from trials of up to %d units, want %d ns from %d", c.name, got, longest, c.each, c.longest)
		}
	}
}

func TestAGaugeEndsAndIsNeverNegativeOnPureNoise(t *testing.T) {
	for seed := range 200 {
		r, g := seeded(seed), Gauge{}
		for trial := 0; ; trial++ {
			amount := g.Amount(16)
			each, known := g.Record(time.Duration(r.IntN(2e6)), 1000)
			if amount > 1000 || trial > 4*2*gaugeRounds || !(each >= 0) || math.IsInf(each, 0) {
				t.Fatalf("seed %d: trial %d, of %d units, gave %v", seed, trial, amount, each)
			}
			if known {
				break
			}
		}
	}
}

// A GPU that serves two contexts adds about 1.2 ms to some waits and not to others.
func TestAGaugeDoesNotTakeASwitchOfContextsForWork(t *testing.T) {
	const each, most = 100 * time.Nanosecond, 4096
	for g := (Gauge{}); ; {
		amount := g.Amount(256)
		took := time.Duration(amount) * each
		if amount > 1 {
			took += 1200 * time.Microsecond
		}
		if got, known := g.Record(took, most); known {
			if got > 4*float64(each) {
				t.Errorf("a unit of %v was measured as %.0f ns", each, got)
			}
			return
		}
	}
}
