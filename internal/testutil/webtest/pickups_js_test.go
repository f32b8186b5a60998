package webtest

import (
	"errors"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// pickups counts coins whose hits are several ticks late, and so outlive their slots.
func pickups(s *stage) {
	const count = 50
	coins := s.play(effectOf(particles.Layer{
		Capacity: 3, Life: particles.Fixed(1), Attraction: 1, Report: particles.Report{Absorption: true},
	}), 0, 0)[0]
	var tags []int
	given := 0
	framesUntil(s.t, "every coin", func() bool {
		if given++; given <= count {
			err := errors.Join(coins.SetAttractor(particles.Attractor{Absorb: 9}), coins.BurstAt(1, 1, &emitters.BurstOptions{Count: 1, UserData: given}))
			if err != nil {
				s.t.Fatal(err)
			}
		}
		s.advance(1)
		for _, hit := range s.fx.Hits() {
			tags = append(tags, hit.UserData)
		}
		return len(tags) >= count
	})
	for i, tag := range tags {
		if tag != i+1 {
			s.t.Fatalf("the coins came as %v", tags)
		}
	}
}
