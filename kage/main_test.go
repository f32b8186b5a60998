package kage_test

import (
	"os"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

func TestMain(m *testing.M) {
	_ = os.Unsetenv("HIBANA_BACKEND")
	early.started = startEarly()
	testutil.Main(m)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSystem(t testing.TB, kind emitters.Backend) *emitters.System {
	t.Helper()
	return testutil.NewSystem(t, emitters.Options{Backend: kind})
}

func effectOf(layers ...particles.Layer) *particles.Effect { return &particles.Effect{Layers: layers} }

func play(t testing.TB, fx *emitters.System, x, y float64, layers ...particles.Layer) emitters.Emitter {
	t.Helper()
	e, err := fx.Play(effectOf(layers...), x, y)
	must(t, err)
	return e
}

func run(t testing.TB, fx *emitters.System, ticks int) {
	t.Helper()
	for range ticks {
		must(t, fx.Advance(1.0/60))
	}
}

func stats(fx *emitters.System) backend.Stats { return probe.Inspect(fx).Engine.Backends.GPU().Stats() }
