package conformance_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

func (s *stage) stats() backend.Stats { return probe.Inspect(s.System).Engine.Backends.Stats() }

func TestAFullPoolKeepsTheNewestAndCountsTheRest(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		burst, stream := salvo(250, 5, 0), steady(100, 5)
		burst.Capacity, stream.Capacity = 100, 100
		all := []emitters.Emitter{s.add(0, 0, burst), s.add(0, 0, stream)}
		s.run(2.5, 20)
		for _, e := range all {
			if got, want := s.counts(e), (particles.Counts{Live: 100, Emitted: 250, Overwritten: 150}); got != want {
				t.Errorf("the counts are %+v, want %+v", got, want)
			}
			near(t, "the oldest birth left", int(s.read(e, 0)[0].Birth), 150, 0)
			near(t, "the capacity", e.Pool(0).Capacity(), 100, 0)
		}
		near(t, "the age of the stream's oldest", s.read(all[1], 0)[0].Age, 0.99, 1e-4)
		near(t, "the system's count", s.Stats().Overwritten, 300, 0)
	})
}

func TestReplacingTheDeadIsNoLoss(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := steady(100, 0.5)
		layer.Capacity = 51
		e := s.add(0, 0, layer)
		s.run(2, 20)
		near(t, "overwritten", s.counts(e).Overwritten, 0, 0)
		near(t, "alive", s.counts(e).Live, 50, 1)
	})
}

// Each particle lights one pixel of its own by a quarter, so one drawn twice shows as a half.
func TestEverySlotIsSteppedAndDrawnOnce(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const columns = 256
		for _, count := range []int{1, 63, 64, 65, 16385, 65537} {
			e, p := s.addPool(particles.Layer{
				Capacity: count, Life: particles.Fixed(2), Sprite: whiteSquare, Size: particles.Fixed(1),
				Blend: particles.BlendAdditive, Color: particles.Fade(particles.Hex(0x404040, 1)),
			}, count)
			for i := range count {
				at := particles.Vec3{X: float64(i%columns) + 0.5, Y: float64(i/columns) + 0.5}
				s.must(p.Emit(particles.Particle{Position: at, Velocity: particles.Vec3{X: 60}}))
			}
			s.run(1, 15)
			live, img := s.read(e, 0), s.picture(columns, count/columns+1, lookingAt(60, 0, 1))
			near(t, "alive", len(live), count, 0)
			for i := 0; i < len(live) && !t.Failed(); i++ {
				near(t, "the way gone", live[i].Position.X-float64(i%columns)-0.5, 60, 0.01)
				if red := img.Pix[4*i]; red < 62 || red > 66 {
					t.Errorf("particle %d of %d is drawn at %d, want 64", i, count, red)
				}
			}
			e.Remove()
		}
	})
}

func TestFullStagingRefusesAndCounts(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e, p := s.addPool(particles.Layer{Capacity: 16}, 3)
		for round := range 2 {
			for i := range 5 {
				if err := p.Emit(particles.Particle{}); errors.Is(err, particles.ErrStagingFull) != (i >= 3) {
					t.Errorf("particle %d gave %v", i, err)
				}
			}
			s.steps(1, tick)
			if got, want := s.counts(e), (particles.Counts{Live: 3 * (round + 1), Emitted: 3 * int64(round+1), Dropped: 2 * int64(round+1)}); got != want {
				t.Errorf("the counts are %+v, want %+v", got, want)
			}
		}
	})
}

func TestAParticleReadsBackAsItWasEmitted(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e, p := s.addPool(particles.Layer{}, 0)
		tint := particles.Hex(0x336699, 0.2)
		s.must(p.Emit(particles.Particle{
			Position: particles.Vec3{X: 1, Y: 2, Z: 3}, Velocity: particles.Vec3{X: 20, Y: 40, Z: 60}, Age: 0.5, Life: 3, Tint: tint, Scale: 2.5, Rotation: 1,
		}))
		s.steps(1, 0.05)
		got := s.only(e)
		for i, pair := range [][2]float64{
			{got.Position.X, 2}, {got.Position.Y, 4}, {got.Position.Z, 6}, {got.Velocity.X, 20}, {got.Velocity.Y, 40}, {got.Velocity.Z, 60},
			{got.Age, 0.55}, {got.Life, 3}, {got.Tint.R, tint.R}, {got.Tint.G, tint.G}, {got.Tint.B, tint.B}, {got.Tint.A, tint.A}, {got.Rotation, 1},
		} {
			near(t, fmt.Sprint("word ", i), pair[0], pair[1], 1e-4)
		}
		near(t, "scale", got.Scale, 2.5, 0.002)
	})
}

func TestAnIdlePoolCostsNothingAndBanksNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e, p := s.addPool(particles.Layer{}, 0)
		s.must(p.Emit(particles.Particle{Life: 0.5}))
		moved := 0.0
		for range 60 {
			if s.steps(1, tick); s.Stats().Pools > 0 {
				moved += tick
			}
		}
		near(t, "seconds stepped: a life, and one clamped step more", moved, 0.5+particles.MaxStep+tick/2, tick)

		s.picture(16, 16, nil)
		before := s.stats()
		for range 100 {
			s.steps(1, tick)
			s.picture(16, 16, nil)
		}
		if after := s.stats(); after.Submissions != before.Submissions || after.ReadBacks != before.ReadBacks {
			t.Errorf("an idle pool took the stats from %+v to %+v", before, after)
		}
		s.must(p.Emit(particles.Particle{}))
		s.steps(1, tick)
		near(t, "the age of the next particle", s.only(e).Age, tick, 1e-7)
	})
}

func TestSteppingReadsNothingBack(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.add(0, 0, steady(100, 1))
		s.steps(1, tick)
		before := s.stats()
		s.steps(30, tick)
		near(t, "bytes read back", s.stats().ReadBytes, before.ReadBytes, 0)
		near(t, "bytes held", s.stats().Bytes, before.Bytes, 0)
	})
}

// A pixel is a millimetre here: at 10 km float32 steps by 1 mm, and 24 mm/s is 0.4 mm a tick.
func TestTheDeviceKeepsSmallStepsFarAway(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const far = 1e7
		e, p := s.addPool(particles.Layer{Capacity: 4}, 0)
		s.must(p.Emit(particles.Particle{}))
		s.steps(1, tick)
		e.Clear()
		var item backend.Item
		in := probe.Instance(e)
		in.Item(0, in.Transform, 0, &item)
		marked, traits := kernel.Slot{PositionAge: kernel.Vec4{X: 1, Y: 2, Z: 3, W: 0.25}, VelocityLife: kernel.Vec4{X: 5, Y: 6, Z: 7, W: 8}}, make([]kernel.Traits, 4)
		slots := []kernel.Slot{marked, marked, marked, marked}
		s.must(in.Backend().Write(item.Page, int(item.View.Window.Base), slots, traits))

		s.must(p.Emit(particles.Particle{Position: particles.Vec3{X: far, Y: far}, Velocity: particles.Vec3{X: 24}, Life: 1}))
		s.must(p.Emit(particles.Particle{Position: particles.Vec3{X: far + 3, Y: far}, Velocity: particles.Vec3{X: 24}, Age: 2, Life: 1}))
		s.steps(1, tick)
		near(t, "the newborn's drift", s.only(e).Position.X-far, 0.4, 1e-6)
		near(t, "the newborn's age", s.only(e).Age, tick, 1e-8)
		s.must(in.Backend().Read(item.Page, int(item.View.Window.Base), slots, traits))
		if want := (kernel.Slot{PositionAge: kernel.Vec4{X: 3, W: 2}, VelocityLife: kernel.Vec4{X: 24, W: 1}}); slots[1] != want {
			t.Errorf("a particle born dead is %v, want it as staged, %v", slots[1], want)
		}
		if slots[2] != marked || slots[3] != marked {
			t.Errorf("slots never emitted became %v", slots[2:])
		}
	})
}

func TestASceneFarAwayMatchesOneAtTheOrigin(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const far = 1e7
		layer := salvo(1, 3, 5)
		layer.Size = particles.Fixed(6)
		home, away := s.add(0, 0, layer), s.add(far, far, layer)
		for frame := range 120 {
			s.steps(1, tick)
			near(t, "the difference in x", s.only(away).Position.X-far, s.only(home).Position.X, 0.01)
			if frame%20 == 0 {
				samePixels(t, "far from the origin", s.picture(24, 12, lookingAt(far-6, far-6, 1)), s.picture(24, 12, lookingAt(-6, -6, 1)))
			}
		}
		near(t, "the way gone", s.only(away).Position.X-far, 10, 0.01)
	})
}

func TestBirthsThatTravelFarKeepTheirPrecision(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const far = 1e7
		layer := steady(60, 1)
		layer.Speed = particles.Fixed(24)
		scheduled := s.add(0, 0, layer)
		byHand, p := s.addPool(particles.Layer{}, 0)
		for i := range 102 {
			x := far * float64(min(i, 100)) / 100
			s.must(errors.Join(scheduled.SetPosition(x, 0), p.Emit(particles.Particle{Position: particles.Vec3{X: x}, Velocity: particles.Vec3{X: 24}})))
			s.steps(1, tick)
		}
		scheduled.Stop()
		s.steps(1, tick)
		for _, e := range []emitters.Emitter{scheduled, byHand} {
			live := s.read(e, 0)
			newest := live[len(live)-1]
			near(t, "the newest particle's way", newest.Position.X-far, 24*newest.Age, 0.001)
		}
	})
}

func heapInUse() int64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestRemovedEmittersLeaveNothingBehind(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		effect := effectOf(salvo(20, 1, 10))
		cycles := func(rounds int) {
			var batch [100]emitters.Emitter
			for range rounds {
				for i := range batch {
					var err error
					batch[i], err = s.Play(effect, 8, 8)
					s.must(err)
					if i%2 == 0 {
						batch[i].Pool(0) // a pool that the game has held is freed, not used again
					}
				}
				s.steps(1, tick)
				testutil.NextFrame()
				for _, e := range batch {
					e.Remove()
					e.Remove()
				}
			}
			s.play(8, 8, salvo(20, 0.02, 0))
			s.steps(1, tick)
			s.picture(16, 16, nil)
			s.steps(3, tick)
		}
		cycles(5)
		before, stats, heap := probe.Inspect(s.System), s.stats(), heapInUse()
		cycles(100)
		after := probe.Inspect(s.System)
		near(t, "nodes", after.Nodes, 1, 0)
		near(t, "images", after.Images, before.Images, 0)
		near(t, "buffers", s.stats().Objects, stats.Objects, 0)
		near(t, "their bytes", s.stats().Bytes, stats.Bytes, 0)
		near(t, "growth of the heap", max(heapInUse()-heap, 0), 0, 1<<20)
	})
}

func TestAReleasedPoolFreesItsStorage(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		const capacity, motionBytes = 200_000, 32
		e, p := s.addPool(particles.Layer{Capacity: capacity}, 1)
		s.must(p.Emit(particles.Particle{}))
		s.steps(1, tick)
		held := s.stats().Bytes
		e.Remove()
		s.steps(1, tick)
		if freed := held - s.stats().Bytes; freed < capacity*motionBytes {
			t.Errorf("%d of %d bytes were freed", freed, held)
		}
		if _, err := p.Read(nil); !errors.Is(err, particles.ErrReleased) || !errors.Is(p.Emit(particles.Particle{}), particles.ErrReleased) {
			t.Errorf("reading a released pool gave %v", err)
		}
	})
}

func TestEffectsThatAreNoLongerPlayedAreForgotten(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		lasting := s.add(0, 0, salvo(1, 60, 60))
		var images, objects [2]int
		for i := range 600 {
			layer := salvo(1, 0.01, 0)
			layer.Sprite = whiteSquare.SubImage(whiteSquare.Rect)
			s.play(4, 4, layer, steady(0, 1)).Stop()
			shown := s.play(4, 4, layer)
			layer.Life = particles.Fixed(1)
			s.must(shown.SetEffect(effectOf(layer)))
			if s.steps(1, tick); i%10 == 0 {
				s.picture(8, 8, nil)
			}
			shown.Remove()
			images[i/300], objects[i/300] = max(images[i/300], probe.Inspect(s.System).Images), max(objects[i/300], s.stats().Objects)
		}
		near(t, "the most images in the second half", images[1], images[0], 2)
		near(t, "the most buffers in the second half", objects[1], objects[0], 8)
		near(t, "the way gone by a particle that outlived them", s.only(lasting).Position.X, 600, 0.01)
	})
}
