package conformance_test

import (
	"sync/atomic"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// unopened is an automatic stage that could take WebGPU, and a count of the devices that it opens.
func unopened(t *testing.T) (*stage, *atomic.Int32) {
	t.Helper()
	opens := &atomic.Int32{}
	s, told := rigged(t, emitters.BackendAuto, probe.Rig{AcceptSoftware: true, Opened: func(device webgpu.Device) webgpu.Device {
		opens.Add(1)
		return device
	}})
	t.Cleanup(func() { near(t, "notices", len(*told), 0, 0) })
	return s, opens
}

func TestOneFireOpensNoWebGPUUntilTheGameAsks(t *testing.T) {
	needWebGPU(t)
	s, opens := unopened(t)
	s.must(s.Prepare(presets.Campfire()))
	s.addIn(s.Root(), 16, 16, presets.Campfire(), nil)
	s.steps(30, tick)
	s.picture(32, 32, nil)
	saved, err := s.Save()
	s.must(err)
	s.must(s.Load(saved))
	s.steps(30, tick)
	s.must(s.Prepare(presets.Campfire())) // this would wait for an opening that had begun
	if stats := s.Stats(); opens.Load() != 0 || stats.Backend != emitters.BackendCPU || stats.Live == 0 {
		t.Errorf("%d devices were opened, and the stats are %+v", opens.Load(), stats)
	}
	s.Budget()
	near(t, "devices opened for the budget", int(opens.Load()), 1, 0)
}

func TestAfterPrepareOrLoadPoolsMoveFourSecondsAfterTheyCallForIt(t *testing.T) {
	needWebGPU(t)
	spark := effectOf(particles.Layer{Bursts: burstOf(4000), Life: particles.Fixed(9), Size: particles.Fixed(1)})
	prepared, opens := unopened(t)
	prepared.must(prepared.Prepare(spark))
	near(t, "devices opened for a light effect", int(opens.Load()), 0, 0)
	for range 10 {
		prepared.addIn(prepared.Root(), 0, 0, spark, nil)
	}
	prepared.steps(20, 1.0/16)

	loaded, _ := unopened(t)
	saved, err := prepared.Save()
	prepared.must(err)
	loaded.must(loaded.Load(saved))
	for _, s := range []*stage{prepared, loaded} {
		s.steps(43, 1.0/16)
		near(t, "pools on the CPU one tick before", s.Stats().CPUPools, 10, 0)
		s.steps(1, 1.0/16)
		if stats := s.Stats(); stats.Backend != emitters.BackendWebGPU || stats.CPUPools != 0 || stats.Live != 40_000 {
			t.Errorf("the stats are %+v", stats)
		}
	}
}
