package webtest

import (
	"bytes"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// TestWebGPU needs a browser whose WebGPU has canvases.
func TestWebGPU(t *testing.T) {
	start := time.Now()
	s := newStage(t, emitters.BackendWebGPU)
	t.Logf("opening WebGPU took %v", time.Since(start))

	s.run("fire and smoke choose the direct transport", func(s *stage) {
		fireAndSmoke(s)
		s.expectTransport(screen.Direct)
	})
	s.byTransport(screen.Late, "fire and smoke", fireAndSmoke)
	testKernels(s)
	s.run("gas field", gasField)
	testTransports(s)
	s.run("save and load", saveAndLoad)
	s.run("every pipeline has run", everyPipelineHasRun)
	s.run("losing the device", loseTheDevice)
}

func saveAndLoad(s *stage) {
	fountain := s.play(effectOf(particles.Layer{Rate: 300, Gravity: particles.Vec3{Y: 40}, Size: particles.Fixed(6)}), width/2, height/2)
	fountain[0].SetName("fountain")
	s.advance(20)
	saved, err := s.fx.Save()
	s.must(err)
	var file bytes.Buffer
	s.must(snapshot.Write(&file, saved))
	for range 7 {
		s.must(s.fx.Advance(tick)) // the oracle stays at the save
	}
	state, err := snapshot.Read(&file)
	s.must(err)
	s.must(s.fx.Load(state))
	s.played[0][0], _ = s.fx.Emitter("fountain")
	s.advance(10)
	s.expectParticles(s.played[0], 0)
	s.expectPicture(nil)
}

// loseTheDevice leaves the stage on Kage.
func loseTheDevice(s *stage) {
	const rate, life = 100, 0.5
	s.play(effectOf(particles.Layer{Rate: rate, Life: particles.Fixed(life), Speed: particles.Fixed(80), Direction: particles.Between(0, 2*math.Pi)}), width/2, height/2)
	frame := func() bool {
		s.advance(1)
		s.fx.Draw(display, nil)
		return len(s.notices) > 0
	}
	s.advance(30)
	s.expectPicture(nil)
	script(`spy.device.destroy()`)
	framesUntil(s.t, "a notice", frame)
	for range int(life*60) + 5 {
		nextFrame()
		frame()
	}
	if len(s.notices) != 1 || !errors.Is(s.notices[0], emitters.ErrFellBack) {
		s.t.Errorf("the notices are %v, want one ErrFellBack", s.notices)
	}
	s.notices = nil
	if stats := s.fx.Stats(); stats.Backend != emitters.BackendKage || math.Abs(float64(stats.Live)-rate*life) > 1 {
		s.t.Errorf("%d are alive on %v, want %v on Kage", stats.Live, stats.Backend, rate*life)
	}
	nextFrame()
	s.fx.Draw(display, nil)
	s.compare(pixelsOf(display), s.oraclePicture(display.Bounds(), nil))
}
