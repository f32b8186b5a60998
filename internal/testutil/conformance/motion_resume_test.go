package conformance_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// The scene is saved with part of a burst owed, a ribbon switched off, an arrow at
// rest, and an idle emitter under way.
func TestWhatMotionCarriesSurvivesASnapshot(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		ribbon, arrow := blocks(4), blocks(12)
		ribbon.Ribbon, ribbon.Rate, ribbon.Life = true, 60, particles.Fixed(5)
		arrow.Bursts, arrow.Life, arrow.Aspect, arrow.Align = burstOf(1), particles.Fixed(5), 0.2, particles.AlignVelocity
		arrow.Speed, arrow.Direction, arrow.Drag = particles.Fixed(3000), particles.Fixed(1), 300
		layers := map[string]particles.Layer{
			"ribbon": ribbon, "arrow": arrow,
			"bursts": {Bursts: burstOf(1), Duration: 4 * tick, Loop: true, Life: particles.Fixed(5), Size: particles.Fixed(2)},
			"idle":   {Life: particles.Fixed(5), InheritVelocity: 1, Size: particles.Fixed(2)},
		}
		for name, l := range layers {
			s.addIn(s.Root(), 0, 0, effectOf(l), &emitters.EmitterOptions{Stopped: name == "idle"}).SetName(name)
		}
		play := func(s *stage, from, to int) (live map[string][]particles.Particle) {
			find := func(name string) emitters.Emitter {
				e, _ := s.Emitter(name)
				return e
			}
			for step := from; step < to; step++ {
				s.must(find("bursts").SetIntensity(0.4))
				s.must(find("ribbon").SetIntensity(float64(1 - step/6%2)))
				s.must(find("ribbon").SetPosition(3*float64(step), 24))
				if s.must(find("idle").SetPosition(50*float64(step), 0)); step == 12 {
					s.must(find("idle").Burst(1))
				}
				s.steps(1, tick)
			}
			live = map[string][]particles.Particle{}
			for name := range layers {
				live[name] = s.read(find(name), 0)
			}
			return live
		}
		play(s, 0, 12)
		scene, err := s.Save()
		s.must(err)
		var file bytes.Buffer
		s.must(snapshot.Write(&file, scene))
		state, err := snapshot.Read(&file)
		s.must(err)
		loaded := newStage(t, emitters.Options{Backend: s.backend})
		s.must(loaded.Load(state))

		want, got := play(s, 12, 18), play(loaded, 12, 18)
		s.nearXY("the idle emitter's birth's velocity", want["idle"][0].Velocity, 3000, 0, 0.01)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the loaded scene has\n%v, want\n%v", got, want)
		}
		samePixels(t, "the loaded scene", loaded.picture(64, 32, nil), s.picture(64, 32, nil))
	})
}
