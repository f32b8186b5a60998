package emitters_test

import (
	"errors"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

func TestBadGameplayInputNamesItsField(t *testing.T) {
	s := fixture.OnCPU(t)
	digits := particles.Layer{Sprite: testutil.Blank(2048, 2, color.White), Flipbook: particles.Flipbook{Columns: 8, Frames: 5, ChosenStart: true}}
	e, tooMany := s.Add(0, 0, fixture.Steady(1, 1), digits), digits
	tooMany.Flipbook.Columns, tooMany.Flipbook.Frames = 2048, 0
	for field, err := range map[string]error{
		"variation.scale":                e.SetVariation(particles.Variation{Scale: -1}),
		"variation.count":                e.SetVariation(particles.Variation{Count: math.NaN()}),
		"attractor.absorb":               e.SetAttractor(particles.Attractor{Absorb: -1}),
		"attractors.radius":              s.SetAttractors(particles.Attractor{Radius: -1}),
		"count":                          e.BurstAt(0, 0, nil),
		"tint":                           e.BurstAt(0, 0, &emitters.BurstOptions{Count: 1, Tint: particles.Color{R: math.Inf(1)}}),
		"frame":                          e.Pool(1).Emit(particles.Particle{Frame: 5}),
		"layers[0].report.absorption":    fixture.EffectOf(particles.Layer{Report: particles.Report{Absorption: true}}).Validate(),
		"layers[0].flipbook.chosenStart": fixture.EffectOf(tooMany).Validate(),
	} {
		var refusal *particles.FieldError
		if !errors.As(err, &refusal) || refusal.Field != field {
			t.Errorf("a bad %s gave %v", field, err)
		}
	}
	if err := e.Pool(0).Emit(particles.Particle{Frame: 1}); !errors.Is(err, particles.ErrInvalid) {
		t.Errorf("a frame for a layer with no choice gave %v", err)
	}
	if e.Variation() != (particles.Variation{}) || e.Attractor() != (particles.Attractor{}) {
		t.Errorf("refused calls left %+v and %+v", e.Variation(), e.Attractor())
	}
}

func TestBurstsPastTheLimitAreRefusedAndTheRestAreBorn(t *testing.T) {
	s := fixture.OnCPU(t)
	e := s.AddIn(s.Root(), 0, 0, fixture.EffectOf(fixture.Salvo(1, 1, 0)), &emitters.EmitterOptions{Stopped: true})
	for range 16384 {
		s.Must(e.BurstAt(0, 0, nil))
	}
	if err := e.BurstAt(0, 0, nil); !errors.Is(err, particles.ErrStagingFull) || e.Finished() {
		t.Errorf("one more gave %v, and Finished is %v", err, e.Finished())
	}
	s.Steps(1, fixture.Tick)
	fixture.Near(t, "the live", s.Counts(e).Live, 16384, 0)
}

func TestAPlayTakesNothingFromTheOneBefore(t *testing.T) {
	s, l := fixture.OnCPU(t), fixture.Salvo(2, 1, 60)
	l.Attraction = 1
	first := s.PlayLayers(0, 0, l)
	s.Must(errors.Join(
		first.SetVariation(particles.Variation{Count: 3, Speed: 5, Life: 0.1}), first.SetAttractor(particles.Attractor{Absorb: 99}), first.BurstAt(0, 0, nil),
	))
	first.Remove()
	second := s.PlayLayers(0, 0, l)
	s.Run(0.5, 60)
	live := s.Read(second, 0)
	if len(live) != 2 || math.Abs(live[0].Position.X-30) > 0.01 || second.Bounds().MaxX > 60 {
		t.Errorf("the second play has %+v, within %v", live, second.Bounds())
	}
}

func TestCountLeavesAnImageEachOfItsPixels(t *testing.T) {
	s, l := fixture.OnCPU(t), fixture.Salvo(1, 1, 0)
	l.Shape = particles.Shape{Kind: particles.ShapeImage, Image: testutil.Blank(5, 4, color.White), EachPixel: true}
	e := s.Add(0, 0, l)
	s.Must(errors.Join(e.SetVariation(particles.Variation{Count: 0.5}), e.BurstAt(99, 0, nil), e.BurstAt(-99, 0, &emitters.BurstOptions{Count: 1})))
	s.Steps(1, fixture.Tick)
	places := map[particles.Vec3]bool{}
	for _, p := range s.Read(e, 0) {
		places[p.Position] = true
	}
	fixture.Near(t, "the places in three images", len(places), 60, 0)
}

func TestFramesAndTagsOutlastAChangeOfEffect(t *testing.T) {
	s := fixture.OnCPU(t)
	l := particles.Layer{Life: particles.Fixed(1), Sprite: testutil.Blank(64, 2, color.White), Flipbook: particles.Flipbook{Columns: 4, ChosenStart: true}}
	e := s.Add(0, 0, l)
	s.Must(e.Pool(0).Emit(particles.Particle{Frame: 3, Rotation: 1, UserData: 8}))
	s.Steps(1, fixture.Tick)
	l.Flipbook.Columns = 64
	s.Must(e.SetEffect(fixture.EffectOf(l)))
	if p := s.Read(e, 0)[0]; p.Frame != 3 || p.UserData != 8 || math.Abs(p.Rotation-1) > 0.004 {
		t.Errorf("the particle is now %+v", p)
	}
}

// In float32 an age of 3,000 s does not grow by a step of 0.1 ms.
func TestADeathIsReportedThoughItsAgeFallsBehindTheClock(t *testing.T) {
	s := fixture.OnCPU(t)
	e := s.Add(0, 0, particles.Layer{Report: particles.Report{Death: true}})
	s.Must(e.Pool(0).Emit(particles.Particle{Age: 3000, Life: 3000.01}))
	s.Steps(1, 1e-4)
	s.Must(e.Pool(0).Emit(particles.Particle{Life: 9}))
	deaths := 0
	for range 1000 {
		s.Steps(1, 1e-4)
		deaths += len(s.Hits())
	}
	fixture.Near(t, "the deaths", deaths, 1, 0)
}

// BenchmarkVariedPlay times an explosion on the CPU backend: starting it and taking its
// first step, and also its whole play, with one starting in each tick.
func BenchmarkVariedPlay(b *testing.B) {
	for _, part := range []string{"start", "whole"} {
		for _, kind := range []string{"plain", "varied"} {
			b.Run(part+"/"+kind, func(b *testing.B) {
				s, effect, plays := fixture.OnCPU(b), presets.Explosion(), 0
				play := func() {
					e, err := s.Play(effect, 0, 0)
					if plays++; kind == "varied" {
						// Each differs from all the others, and on average they have as many particles as a plain one.
						_, fraction := math.Modf(float64(plays) * math.Phi)
						by := 0.8 + 0.4*fraction
						err = e.SetVariation(particles.Variation{Count: by, Size: by, Speed: by, Life: 2 - by, Scale: by})
					}
					s.Must(errors.Join(err, s.Advance(fixture.Tick)))
					if s.Root().Bounds(); part == "start" {
						e.Remove()
					}
				}
				for range 400 {
					play()
				}
				b.ReportAllocs()
				for b.Loop() {
					play()
				}
			})
		}
	}
}

// BenchmarkBurstAt times a tick with 500 bursts of 12 sparks, each of which lives for that
// tick alone, on the CPU backend.
func BenchmarkBurstAt(b *testing.B) {
	s, sparks := fixture.OnCPU(b), fixture.Salvo(12, 0.01, 300)
	sparks.Direction = particles.Around(0, 1)
	e := s.Add(0, 0, sparks)
	b.ReportAllocs()
	for b.Loop() {
		for i := range 500 {
			_ = e.BurstAt(float64(i), 0, &emitters.BurstOptions{Rotation: float64(i), Tint: particles.Hex(uint32(i), 1)})
		}
		s.Steps(1, fixture.Tick)
		e.Clear()
	}
}

func TestBoundsHoldAnOldParticleOfALayerWithAnAgeAfterAChange(t *testing.T) {
	s, l := fixture.OnCPU(t), fixture.Salvo(1, 9, 0)
	l.StartAge, l.Size, l.Gravity.Y = particles.Between(0, 1), particles.Fixed(1), 100
	e := s.Add(0, 0, l)
	e.Stop()
	s.Must(e.Pool(0).Emit(particles.Particle{}))
	s.Run(2, 60)
	s.Must(e.SetVariation(particles.Variation{Scale: 20}))
	s.Steps(1, fixture.Tick)
	if y, top := s.Read(e, 0)[0].Position.Y, e.Bounds().MinY; y < top {
		t.Errorf("the particle is at y = %v, and the bounds start at %v", y, top)
	}
}
