package emitters_test

import (
	"testing"

	"github.com/hibana-go/hibana/internal/testutil/fixture"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// BenchmarkSetEffect moves a slider of gravity, on the CPU backend.
func BenchmarkSetEffect(b *testing.B) {
	for name, effect := range map[string]*particles.Effect{
		"campfire": presets.Campfire(), "million": fixture.EffectOf(fixture.Salvo(1_000_000, 9, 10)),
	} {
		b.Run(name, func(b *testing.B) {
			s := fixture.OnCPU(b)
			e := s.AddIn(s.Root(), 0, 0, effect, nil)
			s.Steps(2, fixture.Tick)
			for b.Loop() {
				effect.Layers[0].Gravity.Y++
				s.Must(e.SetEffect(effect))
			}
		})
	}
}

// BenchmarkPlayAKnownEffect plays and removes a campfire, whose images are 2 MB.
func BenchmarkPlayAKnownEffect(b *testing.B) {
	s, effect := fixture.OnCPU(b), presets.Campfire()
	b.ReportAllocs()
	for b.Loop() {
		e, err := s.Play(effect, 0, 0)
		s.Must(err)
		e.Remove()
	}
}
