package emitters_test

import (
	"errors"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/fixture"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

func TestFinishedIsAnnouncedOnce(t *testing.T) {
	s := fixture.OnCPU(t)
	var plain, replayed, removed, shot int
	s.Add(0, 0, fixture.Salvo(10, 1, 0)).OnFinished(func(emitters.Emitter) { plain++ })
	s.PlayLayers(0, 0, fixture.Salvo(10, 1, 0)).OnFinished(func(emitters.Emitter) { shot++ })
	s.PlayLayers(0, 0, fixture.Salvo(10, 1, 0)).OnFinished(func(e emitters.Emitter) {
		if replayed++; replayed == 1 {
			e.Restart()
		}
	})
	s.Add(0, 0, fixture.Salvo(10, 1, 0)).OnFinished(func(e emitters.Emitter) {
		removed++
		e.Remove()
		if err := s.Update(); !errors.Is(err, emitters.ErrBusy) {
			t.Errorf("Update inside a handler gave %v", err)
		}
	})
	s.Run(10, 30)
	if got := [4]int{plain, shot, replayed, removed}; got != [4]int{1, 1, 2, 1} {
		t.Errorf("a lasting, a one-shot, a replayed and a removed emitter finished %v times", got)
	}
	fixture.Near(t, "nodes left: the root and the lasting emitter", probe.Inspect(s.System).Nodes, 2, 0)
}

func TestAStaleHandleLeavesItsSuccessorAlone(t *testing.T) {
	s := fixture.OnCPU(t)
	layer := fixture.Steady(60, 0.2)
	layer.Duration = 0.2
	first := s.PlayLayers(0, 0, layer)
	instance := probe.Instance(first)
	s.Run(0.5, 30)
	second := s.PlayLayers(10, 20, layer)
	if probe.Instance(second) != instance {
		t.Fatal("the one-shot's pools were not used again")
	}
	first.Stop()
	first.SetVisible(false)
	first.SetPaused(true)
	s.Must(errors.Join(first.SetPosition(500, 500), first.Teleport(9, 9), first.Burst(5), first.SetIntensity(0)))
	first.Remove()
	s.Run(0.1, 30)
	s.AllAt("the successor", second, 10, 20)
	fixture.Near(t, "its births", s.Counts(second).Emitted, 6, 0)
	if first.Valid() || first == second || !errors.Is(first.Pool(0).Emit(particles.Particle{}), particles.ErrReleased) {
		t.Error("the first handle is not stale")
	}
}

func TestIntensityScalesRatesAndBursts(t *testing.T) {
	s := fixture.OnCPU(t)
	e := s.Add(0, 0, particles.Layer{Rate: 40, Bursts: fixture.BurstOf(10), Life: particles.Fixed(2)})
	s.Must(e.SetIntensity(2.5))
	s.Run(1, 30)
	fixture.Near(t, "alive", s.Counts(e).Live, 125, 0)
}
