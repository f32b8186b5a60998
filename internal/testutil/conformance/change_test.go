package conformance_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// positionsOf lists where a layer's particles are, whatever their slots.
func positionsOf(s *stage, e emitters.Emitter, layer int) (positions []string) {
	for _, p := range s.read(e, layer) {
		positions = append(positions, fmt.Sprint(p.Position, p.Age))
	}
	slices.Sort(positions)
	return positions
}

func TestSetEffectKeepsParticlesThatTheNewRateWouldNotMake(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for name, changed := range map[string]particles.Layer{
			"a lower rate": steady(10, 4), "a shorter life": steady(100, 0.1), "one burst": salvo(1, 1, 0), "a ribbon": {Rate: 1, Ribbon: true},
		} {
			e := s.add(0, 0, steady(100, 4))
			s.run(3, 15)
			s.must(e.SetEffect(effectOf(changed)))
			near(t, name+": alive at once", s.counts(e).Live, 300, 0)
			s.must(e.SetEffect(effectOf(changed, steady(1, 1)))) // another layout
			s.run(0.8, 15)
			old := slices.DeleteFunc(s.read(e, 0), func(p particles.Particle) bool { return p.Birth >= 300 })
			near(t, name+": old ones alive 0.8 s later", len(old), 300, 0)
			near(t, name+": overwritten", s.counts(e).Overwritten, 0, 0)
			e.Remove()
		}
	})
}

func TestSetEffectKeepsChildrenWhenTheirNumberChanges(t *testing.T) {
	family := func(shellRate, trailRate, trailLife float64, sparks int) *particles.Effect {
		return effectOf(
			particles.Layer{Name: "shell", Rate: shellRate, Life: particles.Fixed(1), Speed: particles.Fixed(50), Direction: particles.Between(0, 6)},
			particles.Layer{Name: "trail", Parent: &particles.Parent{Layer: "shell", On: particles.TriggerTrail}, Rate: trailRate, Life: particles.Fixed(trailLife)},
			particles.Layer{Name: "spark", Parent: &particles.Parent{Layer: "shell", Count: sparks}, Life: particles.Fixed(0.7), Speed: particles.Between(1, 9)},
			particles.Layer{Parent: &particles.Parent{Layer: "trail"}, Life: particles.Fixed(0.3)},
		)
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		for name, changed := range map[string]*particles.Effect{
			"more": family(40, 47, 0.53, 7), "fewer": family(1, 5, 0.53, 3), "a little faster": family(6, 21, 0.53, 3), "shorter": family(6, 20, 0.1, 3),
		} {
			e := s.addIn(s.Root(), 0, 0, family(6, 20, 0.53, 3), nil)
			s.run(1.6, 30)
			var before [4][]string
			for layer := range before {
				before[layer] = positionsOf(s, e, layer)
			}
			young := slices.DeleteFunc(s.read(e, 1), func(p particles.Particle) bool { return p.Age < 0.001 || p.Age > 0.24 })
			s.must(e.SetEffect(changed))
			for layer, want := range before {
				if got := positionsOf(s, e, layer); len(want) < 5 || !slices.Equal(got, want) {
					t.Errorf("%s: layer %d has %d particles, which are not the %d that it had", name, layer, len(got), len(want))
				}
			}
			s.steps(6, 1.0/30)
			kept := slices.DeleteFunc(s.read(e, 1), func(p particles.Particle) bool { return p.Age < 0.201 || p.Age > 0.44 })
			near(t, name+": young trail particles that no birth has replaced", len(kept), len(young), 0)
			e.Remove()
		}
	})
}

func TestASliderMovesNoParticleAndFillsNoCache(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := steady(300, 2)
		layer.Name, layer.Size, layer.Sprite = "main", particles.Fixed(2), image.NewRGBA(image.Rect(0, 0, 256, 256))
		effect := effectOf(layer, particles.Layer{Parent: &particles.Parent{Layer: "main"}, Size: particles.Fixed(2)})
		e := s.addIn(s.Root(), 0, 0, effect, nil)
		s.run(1, 15)
		s.picture(8, 8, nil)
		in := probe.Instance(e)
		atlas, capacity, readBacks := in.Effect.Layers[0].Atlas, e.Pool(0).Capacity(), s.stats().ReadBacks
		first := must1(atlas.Pixels())
		var heap int64
		var used float64
		for i := range 600 {
			if i == 100 {
				heap = heapInUse()
			}
			l, value := &effect.Layers[0], float64(i)/600
			l.Rate, l.Gravity.Y, l.Color, l.Life.Max = 300-100*value, 90*value, particles.Fade(particles.Color{R: value, A: 1}), 2+value/10
			if s.must(e.SetEffect(effect)); i%60 == 0 {
				s.steps(1, tick)
			}
			used = max(used, float64(in.Effect.Layers[0].Address))
		}
		near(t, "read-backs", s.stats().ReadBacks, readBacks, 0)
		near(t, "growth of the heap", max(heapInUse()-heap, 0), 0, 256<<10)
		near(t, "the furthest program's address, in words", used, 0, 10_000)
		if again := must1(in.Effect.Layers[0].Atlas.Pixels()); again != first || e.Pool(0).Capacity() != capacity {
			t.Error("the atlas or the pool was made again")
		}
	})
}

func must1[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestBoundsCoverParticlesWhoseForcesChange(t *testing.T) {
	s := onCPU(t) // bounds are worked out on the host, for every backend alike
	for seed := *firstSeed; seed < *firstSeed+uint64(*scenes)/2; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := newRandomScene(&stage{s.System, t, s.backend}, seed)
			often := pickOne(r.dice, 0.05, 0.3, 1)
			for range 40 {
				if e := pickOne(r.dice, r.emitters...); r.chance(often) {
					r.must(e.SetEffect(r.Changed(e.Effect())))
					r.checkCorners(e, 0)
				} else if r.chance(0.2) {
					r.meddle()
				}
				r.steps(1, 1.0/30)
				for _, e := range r.emitters {
					r.checkCorners(e, 0)
				}
			}
		})
	}
}

func TestBoundsStayCloseWhileForcesChangeAtEveryTick(t *testing.T) {
	s := onCPU(t)
	effect := effectOf(
		particles.Layer{Name: "main", Rate: 60, Life: particles.Fixed(1), Speed: particles.Fixed(100), Direction: particles.Between(0, 7)},
		particles.Layer{Parent: &particles.Parent{Layer: "main"}, Life: particles.Fixed(0.5), Speed: particles.Fixed(20)},
	)
	e := s.addIn(s.Root(), 0, 0, effect, nil)
	for i := range 1200 {
		effect.Layers[0].Gravity.Y = 20 * math.Sin(float64(i))
		s.must(e.SetEffect(effect))
		s.steps(1, tick)
	}
	b := e.Bounds()
	near(t, "the width of the bounds after 20 s", b.MaxX-b.MinX, 350, 150)
}
