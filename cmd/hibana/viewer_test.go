package main

import (
	"io"
	"os"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/particles"
)

func viewing(t *testing.T, text string) *viewer {
	workIn(t, "e.json", text)
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}))
	t.Cleanup(func() { _ = fx.Close() })
	v := &viewer{console: console{io.Discard, io.Discard}, path: "e.json", fx: fx, zoom: 1, backdrop: film.Dark}
	v.reload()
	return v
}

func (v *viewer) wait(ticks int) {
	for range ticks {
		must(0, v.update(input{}))
	}
}

func (v *viewer) oldest() particles.Particle { return must(v.emitter.Pool(0).Read(nil))[0] }

func TestViewerReloadsWithoutLosingItsPlace(t *testing.T) {
	v := viewing(t, `{"layers": [{"rate": 50, "life": 9}]}`)
	v.wait(pollTicks)
	first := v.oldest()

	write("e.json", typo)
	v.wait(pollTicks)
	if v.problem == nil || v.emitter.Effect().Layers[0].Rate != 50 {
		t.Fatalf("after a typo, the problem is %v", v.problem)
	}
	contains(t, v.problem.Error(), "e.json:2:")

	must(0, os.Remove("e.json")) // as some editors do while saving
	v.wait(pollTicks)
	write("e.json", `{"layers": [{"rate": 70, "life": 9, "sprite": "late.png"}]}`)
	v.wait(pollTicks)
	if v.problem != nil || v.emitter.Effect().Layers[0].Rate != 70 || len(v.source.warnings) != 1 {
		t.Fatalf("once mended: %v, %v", v.problem, v.source.warnings)
	}

	write("late.png", blankPNG(2))
	v.wait(pollTicks)
	if v.emitter.Effect().Layers[0].Sprite == nil {
		t.Error("the image was saved, and is not used")
	}
	if now := v.oldest(); now.Birth != first.Birth || now.Age < first.Age+(4*pollTicks-1)*film.Tick {
		t.Errorf("the oldest particle was %+v, and is now %+v", first, now)
	}
}

func TestViewerOpensOnABrokenFile(t *testing.T) {
	v := viewing(t, typo)
	must(0, v.update(input{restart: true, dragging: true}))
	write("e.json", endless)
	v.wait(2 * pollTicks)
	if v.problem != nil || v.fx.Stats().Live == 0 {
		t.Errorf("once mended: %v, %+v", v.problem, v.fx.Stats())
	}
}

func TestViewerControls(t *testing.T) {
	v := viewing(t, endless)
	v.wait(30)
	age := v.oldest().Age
	must(0, v.update(input{pause: true}))
	v.wait(5)
	must(0, v.update(input{step: true}))
	v.wait(5)
	if gained := v.oldest().Age - age; gained < 0.99*film.Tick || gained > 1.01*film.Tick {
		t.Errorf("a pause and one step took %g s", gained)
	}

	must(0, v.update(input{pause: true, restart: true, bounds: true, backdrop: true, dragging: true, cursor: particles.Vec2{X: 300}}))
	v.wait(5)
	if p := v.oldest(); p.Age > 6.1*film.Tick || p.Position.X < 280 {
		t.Errorf("after a restart and a drag, the oldest particle is %+v", p)
	}
	if !v.showBounds || v.backdrop == film.Dark {
		t.Errorf("bounds are %v, and the backdrop %v", v.showBounds, v.backdrop.String())
	}
}

func TestViewerReplaysAOneShot(t *testing.T) {
	v := viewing(t, `{"layers": [{"bursts": [{"count": 10}], "life": 0.2}]}`)
	v.wait(70)
	if born := v.fx.Stats().Emitted; born != 20 {
		t.Errorf("%d were born, want two bursts of 10", born)
	}
}
