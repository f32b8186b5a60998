package main

import (
	"errors"
	"fmt"
	"math"
)

const frameBudget = 16.7 // ms

// ceiling is the largest count tried whose median frame is within the budget.
// It ends when that is within 3% of one that is not.
func ceiling(median func(n int) (float64, error)) (int, error) {
	const most, tries = 60_000_000, 12
	passed, failed, passedTime, failedTime := 0, 0, 0.0, 0.0
	for n, try := 50_000, 0; try < tries && passed < most && (failed == 0 || float64(failed) > 1.03*float64(passed)); try++ {
		t, err := median(n)
		if err != nil {
			return passed, err
		}
		if t <= frameBudget {
			passed, passedTime = n, t
		} else {
			failed, failedTime = n, t
		}
		if failed == 0 {
			n = min(int(float64(n)*max(math.Pow(frameBudget/t, 1.5), 1.1)), most)
		} else {
			fraction := (frameBudget - passedTime) / (failedTime - passedTime)
			n = max(passed+int(float64(failed-passed)*min(max(fraction, 0.15), 0.85)), 1)
		}
	}
	return passed, nil
}

func (s *settings) findCeilings(g *game, sc scene) error {
	if sc.byHand == nil {
		return fmt.Errorf("%s has no hand-written baseline, and so no ceiling to compare", sc.name)
	}
	ours, err := ceiling(func(n int) (float64, error) {
		timings, line, err := s.timeOurs(g, sc, n, nil)
		if err != nil {
			return 0, err
		}
		fmt.Println(line)
		return timings[0].median, nil
	})
	baseline, failure := ceiling(func(n int) (float64, error) {
		timings, err := s.time(g, sc.byHand(n))
		return timings[0].median, err
	})
	fmt.Printf("scene=%s ceiling=%d baseline_ceiling=%d ratio=%.1f\n", sc.name, ours, baseline, float64(ours)/float64(baseline))
	return errors.Join(err, failure)
}
