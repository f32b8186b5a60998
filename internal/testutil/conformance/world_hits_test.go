package conformance_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

func reporting(response particles.Response) particles.Layer {
	return particles.Layer{Life: particles.Fixed(2), Collision: particles.Collision{Response: response, Restitution: 0.5, Report: true}}
}

// landingRow is particles that go down to y = 0 in the first tick, from an x on. The
// later each is born, the sooner it lands.
func landingRow(x float64, count int) (all []particles.Particle) {
	for i := range count {
		all = append(all, thrown(x+float64(i), -9+float64(i)/float64(count), 0, 600))
	}
	return all
}

func TestOnlyLayersThatAskReportHits(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-90, 0, -10, 10), outline(0, 0, 100, 0))
		quiet := s.release(bouncy(0, 0.5, 0), thrown(20, -5, 0, 600))
		loud := s.release(reporting(particles.ResponseBounce), thrown(50, -5, 60, 600))
		hits := s.hitsDuring(0.1, 60)
		near(t, "the quiet one's velocity", s.only(quiet).Velocity.Y, -300, 0.01)
		if len(hits) != 1 || hits[0].Emitter != loud || hits[0].Collider != 2 || hits[0].Ground {
			t.Fatalf("the hits are %+v, want one from the loud emitter on collider 2", hits)
		}
		s.nearXY("the position", hits[0].Position, 50.5, -surfaceSkin, 0.005)
		s.nearXY("the normal", hits[0].Normal, 0, -1, 1e-4)
		s.nearXY("the velocity", hits[0].Velocity, 60, 600, 0.01)
	})
}

func TestHitsComeInOrderUpToTheLimitAndTheRestAreCounted(t *testing.T) {
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		const most = 700
		s := newStage(t, emitters.Options{Backend: backend, MaxHits: most})
		s.build(slab(-10, 0, 2000, 10))
		layer := reporting(particles.ResponseDie)
		layer.Capacity = 300
		first, second := s.add(0, 0, layer, layer), s.add(0, 0, layer)
		// These turn the first ring part of the way round, so that slots are out of order.
		s.emitInto(first, landingRow(-500, 100)...)
		s.steps(1, tick)

		s.emitInto(second, landingRow(600, 300)...)
		for _, p := range landingRow(300, 300) {
			s.must(first.Pool(1).Emit(p))
		}
		s.emitInto(first, landingRow(0, 300)...)
		hits := s.hitsDuring(2*tick, 60)
		near(t, "the count", len(hits), most, 0)
		near(t, "the lost", s.Stats().LostHits, 900-most, 0)
		for i, hit := range hits {
			if math.Abs(hit.Position.X-float64(i)) > 0.01 || hit.Layer != i/300%2 || (hit.Emitter == second) != (i >= 600) {
				t.Fatalf("hit %d is %+v", i, hit)
			}
		}
	})
}

func TestALateHitOutlivesItsShapeAndItsEmitter(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		level := s.build(slab(-90, 0, -10, 10), slab(0, 0, 100, 10))
		e := s.release(reporting(particles.ResponseDie), thrown(50, -5, 0, 600))
		s.steps(1, tick)
		e.Remove()
		level.shapes = level.shapes[:1]
		s.release(reporting(particles.ResponseDie), thrown(50, -500, 0, 0))
		hits := s.hitsDuring(tick, 60)
		if len(hits) != 1 || hits[0].Collider != 2 || hits[0].Emitter.Valid() {
			t.Fatalf("the hits are %+v, want one on collider 2 with a stale emitter", hits)
		}
	})
}

func TestHitsAreExactFarFromTheOrigin(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const far = 1e7 + 0.25
		s.build(posed(slab(0, 0, 100, 10), 0, far, -far))
		s.release(reporting(particles.ResponseDie), thrown(far+50, -far-15, 60, 600))
		hits := s.hitsDuring(0.1, 60)
		if len(hits) != 1 {
			t.Fatalf("%d hits, want 1", len(hits))
		}
		s.nearXY("the position", hits[0].Position, far+51.5, -far-surfaceSkin, 0.005)
	})
}

func TestBackendsReportTheSameHits(t *testing.T) {
	record := func(s *stage) []emitters.Hit {
		s.build(ball(-60, 100, 40), posed(slab(-50, -5, 50, 5), 0.4, 60, 120), outline(-300, 200, 300, 220))
		layer := reporting(particles.ResponseBounce)
		layer.Rate, layer.Gravity.Y, layer.Collision.Friction = 400, 900, 0.2
		layer.Speed, layer.Direction = particles.Between(200, 500), particles.Around(math.Pi/2, 0.8)
		s.add(0, 0, layer)
		return s.hitsDuring(0.8, 60)
	}
	want := record(newStage(t, emitters.Options{Backend: emitters.BackendCPU}))
	for collider := 1; collider <= 3; collider++ {
		if !slices.ContainsFunc(want, func(hit emitters.Hit) bool { return hit.Collider == collider }) {
			t.Fatalf("nothing hit collider %d", collider)
		}
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		got := record(s)
		if len(got) != len(want) {
			t.Fatalf("%d hits, want %d", len(got), len(want))
		}
		for i := 0; i < len(got) && !t.Failed(); i++ {
			near(t, fmt.Sprint("the collider of hit ", i), got[i].Collider, want[i].Collider, 0)
			s.nearXY("its position", got[i].Position, want[i].Position.X, want[i].Position.Y, 0.05)
			s.nearXY("its normal", got[i].Normal, want[i].Normal.X, want[i].Normal.Y, 0.002)
			s.nearXY("its velocity", got[i].Velocity, want[i].Velocity.X, want[i].Velocity.Y, 0.5)
		}
	})
}
