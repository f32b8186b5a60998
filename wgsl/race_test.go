package wgsl

import (
	"testing"
	"time"
)

func TestTheBudgetFollowsTheTiming(t *testing.T) {
	const ms, leastBinding, roomy = time.Millisecond, 128 << 20, 2 << 30
	for _, device := range []struct {
		name          string
		whole, fixed  time.Duration
		binding, want int
	}{
		{"fast", ms, 9 * ms / 10, roomy, 4_000_000},
		{"fast, with the least binding", ms, 9 * ms / 10, leastBinding, 1_000_000},
		{"integrated", 8 * ms, 2 * ms, roomy, 250_000},
		{"a phone's", 40 * ms, 8 * ms, leastBinding, 60_000},
		{"hidden by long waits", 100 * ms, 101 * ms, roomy, 60_000},
		{"hopeless", 5 * time.Second, ms, roomy, 7_500},
		{"under the clock's tick", 0, 0, roomy, 4_000_000},
	} {
		if got := budgetFor(raceCount, device.whole, device.fixed, device.binding); got != device.want {
			t.Errorf("%s: got %d, want %d", device.name, got, device.want)
		}
	}
}
