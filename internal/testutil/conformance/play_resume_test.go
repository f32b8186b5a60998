package conformance_test

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// The scene is saved at a standstill, with bursts and particles that wait, and hits on their way.
func TestWhatTheGameHasAskedForSurvivesASnapshot(t *testing.T) {
	coin := coins()
	coin.Rate, coin.Life, coin.Gravity.Y, coin.Sprite, coin.Size = 40, particles.Between(0.05, 0.2), 200, numberedSheet(4), particles.Fixed(3)
	coin.Flipbook = particles.Flipbook{Columns: 4, ChosenStart: true, Hold: true}
	bolt := particles.Layer{Life: particles.Fixed(0.3), Ribbon: true, Size: particles.Fixed(2)}
	ask := func(s *stage, step int) {
		e, _ := s.Emitter("coins")
		s.must(e.BurstAt(float64(3*step), 9, &emitters.BurstOptions{Count: 3, Rotation: 1, Scale: 2, Tint: particles.Hex(0x80ff40, 1), UserData: step}))
		s.must(e.Pool(0).Emit(particles.Particle{Frame: step % 4, UserData: -step}))
		s.must(e.Pool(1).Emit(particles.Particle{Position: particles.Vec3{X: float64(3 * step), Y: 24}, NewRibbon: step%3 == 0, UserData: 1}))
	}
	play := func(s *stage, from, to int) (seen []string) {
		e, _ := s.Emitter("coins")
		for step := from; step < to; step++ {
			s.must(e.SetTimeScale(min(float64(step%10), 1)))
			s.steps(1, tick)
			for _, hit := range s.Hits() {
				seen = append(seen, fmt.Sprint(hit.Hit))
			}
			ask(s, step)
		}
		return append(seen, fmt.Sprint(s.read(e, 0), s.read(e, 1), e.Variation(), e.Attractor(), e.Bounds()))
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.addIn(s.Root(), 20, 10, immediate(coin, bolt), nil)
		e.SetName("coins")
		s.must(e.SetVariation(particles.Variation{Count: 2, Size: 1.5, Speed: 0.5, Life: 1.2, Scale: 0.7}))
		s.must(e.SetAttractor(particles.Attractor{Position: particles.Vec2{X: 30, Y: 9}, Strength: 900, Absorb: 6}))
		play(s, 0, 10)
		scene, err := s.Save()
		s.must(err)
		var file bytes.Buffer
		s.must(snapshot.Write(&file, scene))
		state, err := snapshot.Read(&file)
		s.must(err)
		loaded := newStage(t, emitters.Options{Backend: s.backend})
		s.must(loaded.Load(state))
		samePixels(t, "the scene as it is loaded", loaded.picture(64, 32, nil), s.picture(64, 32, nil))

		want, got := play(s, 10, 16), play(loaded, 10, 16)
		if len(want) < 10 || !reflect.DeepEqual(got, want) {
			t.Errorf("the loaded scene has\n%v, want\n%v", got, want)
		}
		samePixels(t, "the loaded scene", loaded.picture(64, 32, nil), s.picture(64, 32, nil))
	})
}
