package conformance_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

func coins() particles.Layer {
	return particles.Layer{
		Life: particles.Fixed(5), Speed: particles.Between(0, 400), Direction: particles.Between(0, 2*math.Pi),
		Attraction: 1, Drag: 5, Report: particles.Report{Absorption: true, Death: true},
	}
}

func TestFiftyCoinsFlyToEachOfTwentyPlayersAndFiftyAreCounted(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		const players, each = 20, 50
		s := newStage(t, emitters.Options{Backend: backend, MaxHits: players * each})
		player, counted := map[emitters.Emitter]int{}, [players][each + 1]int{}
		place := func(player, frame int) particles.Vec2 {
			return particles.Vec2{X: float64(30*player + frame), Y: 20 * math.Sin(float64(frame)/9)}
		}
		for i := range players {
			e := s.stopped(0, 0, effectOf(coins()))
			// The first player's coins are born within its reach.
			for coin := range each {
				s.must(e.BurstAt(0, 0, &emitters.BurstOptions{Count: 1, UserData: coin + 1}))
			}
			player[e] = i
		}
		for frame := range 100 {
			for e, i := range player {
				s.must(e.SetAttractor(particles.Attractor{Position: place(i, frame), Strength: 4000, Absorb: 12}))
			}
			s.steps(1, tick)
			for _, hit := range s.Hits() {
				at := place(player[hit.Emitter], frame-1)
				if s.nearXY("a coin", hit.Position, at.X, at.Y, 12.01); hit.Kind != particles.HitAbsorption || t.Failed() {
					t.Fatalf("a hit is %+v", hit)
				}
				counted[player[hit.Emitter]][hit.UserData]++
			}
		}
		for i := range players {
			for coin := 1; coin <= each; coin++ {
				near(t, fmt.Sprintf("the count of player %d's coin %d", i, coin), counted[i][coin], 1, 0)
			}
		}
	})
}

func TestATargetPullsOnlyItsEmitterAndItsGroup(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		l := salvo(1, 1, 0)
		l.Attraction = 0.5
		other := l
		other.AttractorGroup = 1
		aimed, free := s.add(1e6, 0, l, other), s.add(1e6, 0, l)
		s.must(aimed.SetAttractor(particles.Attractor{Position: particles.Vec2{X: 1e6 + 300, Y: 400}, Strength: 800}))
		s.run(0.5, 60)
		s.nearXY("the pulled one, after 50 px", s.read(aimed, 0)[0].Position, 1e6+30, 40, 0.01)
		s.nearXY("the other group's", s.read(aimed, 1)[0].Position, 1e6, 0, 0)
		s.nearXY("the other emitter's", s.only(free).Position, 1e6, 0, 0)
	})
}

func TestEndsAreReportedInOrderWithTheirTags(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-50, 100, 50, 110))
		s.must(s.SetAttractors(particles.Attractor{Position: particles.Vec2{X: -100}, Absorb: 1}))
		l := reporting(particles.ResponseDie)
		l.Name, l.Attraction, l.Report.Absorption, l.Report.Death = "shot", 1, true, true
		child := particles.Layer{Parent: &particles.Parent{Layer: "shot", Count: 2}, Life: particles.Fixed(0.1), Report: particles.Report{Death: true}}
		e := s.add(0, 0, l, child)
		s.emitInto(e,
			particles.Particle{Velocity: particles.Vec3{X: 400}, Life: 0.105, UserData: math.MinInt},
			particles.Particle{Velocity: particles.Vec3{Y: 950}, UserData: 2},
			particles.Particle{Velocity: particles.Vec3{X: -950}},
			particles.Particle{Position: particles.Vec3{X: 7}, Life: 0.01, UserData: 4},
		)
		var got []string
		for _, hit := range s.hitsDuring(0.3, 60) {
			tag := fmt.Sprint(hit.UserData)
			if hit.UserData == math.MinInt {
				tag = "least"
			}
			got = append(got, fmt.Sprintf("%v of %d #%s at %.0f,%.0f", hit.Kind, hit.Layer, tag, hit.Position.X, hit.Position.Y))
		}
		want := []string{
			"death of 0 #4 at 7,0",
			"death of 0 #least at 42,0", "impact of 0 #2 at 0,100", "death of 0 #2 at 0,100", "absorption of 0 #0 at -100,0",
			"death of 1 #4 at 7,0", "death of 1 #4 at 7,0",
			"death of 1 #least at 42,0", "death of 1 #least at 42,0", "death of 1 #2 at 0,100", "death of 1 #2 at 0,100",
			"death of 1 #0 at -100,0", "death of 1 #0 at -100,0",
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Errorf("the hits are\n%q, want\n%q", got, want)
		}
	})
}

func TestAOneShotsLastDeathsArriveUpToTheLimit(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		s := newStage(t, emitters.Options{Backend: backend, MaxHits: 30})
		l := salvo(10, 0.1, 0)
		l.Report.Death = true
		e := s.play(0, 0, l)
		s.must(e.BurstAt(0, 0, &emitters.BurstOptions{Count: 25, UserData: 9}))
		sum := 0
		for _, hit := range s.hitsDuring(0.2, 60) {
			if sum += hit.UserData + 100; hit.Emitter.Valid() {
				t.Fatal("the emitter has not finished")
			}
		}
		near(t, "100 for each death, and their tags", sum, 30*100+25*9, 0)
		near(t, "the lost", s.Stats().LostHits, 5, 0)
	})
}
