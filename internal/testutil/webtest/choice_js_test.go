package webtest

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// TestFallback needs a browser with no hardware adapter, and is told the cause.
func TestFallback(t *testing.T) {
	cause := os.Getenv("HIBANA_TEST_CAUSE")
	s := newStage(t, emitters.BackendAuto)
	if chosen, reason := s.fx.Backend(); chosen != emitters.BackendKage || cause == "" || !strings.Contains(reason, cause) {
		t.Errorf("the backend is %v because %q, want Kage because of %q", chosen, reason, cause)
	}
	fireAndSmoke(s)
	if len(s.notices) != 1 || !errors.Is(s.notices[0], emitters.ErrFellBack) {
		t.Errorf("the notices are %v, want one ErrFellBack", s.notices)
	}
}

// TestPowerPreference needs a browser with navigator.gpu.
func TestPowerPreference(t *testing.T) {
	for lowPower, want := range map[bool]string{false: "high-performance", true: "low-power"} {
		script(`globalThis.asked = []; navigator.gpu.requestAdapter = async o => { asked.push(o.powerPreference); return null }`)
		fx, err := emitters.NewSystem(&emitters.Options{LowPower: lowPower})
		if err != nil {
			t.Fatal(err)
		}
		fx.Backend()
		_ = fx.Close()
		if got := script(`delete navigator.gpu.requestAdapter; return [...new Set(asked)].join()`).String(); got != want {
			t.Errorf("with LowPower %v, the browser was asked for %q", lowPower, got)
		}
	}
}

// TestForcingWhatIsMissing needs a browser with no adapter at all.
func TestForcingWhatIsMissing(t *testing.T) {
	if _, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendWebGPU}); !errors.Is(err, emitters.ErrUnavailable) {
		t.Errorf("got %v, want ErrUnavailable", err)
	}
}

func TestKage(t *testing.T) {
	s := newStage(t, emitters.BackendKage)
	s.run("fire and smoke", func(s *stage) {
		fireAndSmoke(s)
		if stats := s.fx.Stats(); stats.Pools == 0 || stats.CPUPools > 0 {
			s.t.Errorf("%d of %d pools are on the CPU", stats.CPUPools, stats.Pools)
		}
	})
	s.run("collisions", collisions)
	s.run("sub-emitters", subEmitters)
	s.run("swarm", swarm)
	s.run("gas field", gasField)
}

// TestWithoutCanvas needs a browser where using a WebGPU canvas loses the device.
// The page is reloaded once on the way, and a second time would fail the test.
func TestWithoutCanvas(t *testing.T) {
	s := newRiggedStage(t, emitters.BackendAuto, probe.Rig{AcceptSoftware: true})
	s.run("the game runs while the device is got", func(s *stage) {
		// Its capacity makes the pool, and so all the others, worth moving to WebGPU.
		heavy := s.play(effectOf(particles.Layer{Capacity: 1 << 19, Rate: 60, Life: particles.Fixed(particles.MaxLife), Speed: particles.Fixed(1), Direction: allRound}), -1000, 0)
		frames := framesUntil(s.t, "the pool moving to WebGPU", func() bool {
			s.advance(1)
			s.fx.Draw(display, nil)
			stats := s.fx.Stats()
			return stats.Backend == emitters.BackendWebGPU && stats.CPUPools == 0
		})
		s.advance(3)
		if got, want := s.fx.Stats().Emitted, s.oracle.Stats().Emitted; frames < 3 || got != want {
			s.t.Errorf("after %d frames %d were emitted, want several frames and %d", frames, got, want)
		}
		s.expectParticles(heavy, 0)

		fireAndSmoke(s)
		s.expectTransport(screen.Late)
		if stats := s.fx.Stats(); stats.Backend != emitters.BackendWebGPU || stats.CPUPools > 0 {
			s.t.Errorf("the backend is %v, with %d pools on the CPU", stats.Backend, stats.CPUPools)
		}
	})
}
