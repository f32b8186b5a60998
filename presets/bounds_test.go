package presets_test

import (
	"image"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/render/mesh"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// trueBox is the box round the corners of every quad that an emitter at the origin draws.
func trueBox(t *testing.T, fx *emitters.System, e emitters.Emitter) geom.Box {
	t.Helper()
	instance, box := probe.Instance(e), geom.Empty
	locator, placed := instance.Backend().(backend.Locator)
	if !placed {
		return box
	}
	items := make([]backend.Item, len(instance.Effect.Layers))
	for i := range items {
		instance.Item(i, geom.Identity, 0, &items[i])
		tint := &items[i].View.Tint
		tint.X, tint.Y, tint.Z, tint.W = 1, 1, 1, 1
	}
	must(t, locator.Locate(items, image.Point{}))
	builder := mesh.Builder{Workers: &probe.Inspect(fx).Engine.Workers}
	builder.Reset(image.Point{})
	for i := range items {
		builder.Add(&mesh.Pool{Item: &items[i], Source: locator, Number: i})
	}
	builder.Start()
	for i := range builder.Pieces() {
		for _, corner := range builder.Piece(i).Vertices {
			box = box.Union(geom.Point(float64(corner.At.X), float64(corner.At.Y), 0))
		}
	}
	return box
}

func area(b geom.Box) float64 { return (b.X.High - b.X.Low) * (b.Y.High - b.Y.Low) }

// looseness is the area of the bounds over that of the true box: the mean and
// the worst of any tick in steady state, or for a one-shot, that of the whole play.
func looseness(t *testing.T, effect *particles.Effect, seed uint64) (mean, worst float64) {
	t.Helper()
	const settling, ticks = 180, 360
	fx, e := play(t, effect, seed)
	allBounds, allDrawn := geom.Empty, geom.Empty
	for tick := range ticks {
		if run(t, fx, 1); e.Finished() {
			whole := area(allBounds) / area(allDrawn)
			return whole, whole
		}
		b, drawn := e.Bounds(), trueBox(t, fx, e)
		if drawn.IsEmpty() {
			continue
		}
		const smoothing = 1.5 // pixels that a quad reaches past its sprite
		if max(b.MinX-drawn.X.Low, drawn.X.High-b.MaxX, b.MinY-drawn.Y.Low, drawn.Y.High-b.MaxY) > smoothing {
			t.Fatalf("at tick %d the bounds %v do not hold %v", tick, b, drawn)
		}
		bounds := geom.Point(b.MinX, b.MinY, 0).Union(geom.Point(b.MaxX, b.MaxY, 0))
		allBounds, allDrawn = allBounds.Union(bounds), allDrawn.Union(drawn)
		if ratio := area(bounds) / area(drawn); tick >= settling {
			mean, worst = mean+ratio/(ticks-settling), max(worst, ratio)
		}
	}
	return mean, worst
}

// sparse have too few particles for any to come near the extremes that bounds allow for.
var sparse = []string{"dust", "hit", "muzzleflash", "lightning", "beam", "splash", "bubbles"}

func TestBoundsAreTight(t *testing.T) {
	testutil.SkipIfShort(t, "it is a long run")
	eachPreset(t, func(t *testing.T, effect *particles.Effect) {
		if isGas(effect) {
			return // its smoke has no quads to measure
		}
		const seeds = 3
		var mean, worst float64
		for seed := range uint64(seeds) {
			m, w := looseness(t, effect, seed)
			mean, worst = mean+m/seeds, max(worst, w)
		}
		t.Logf("bounds over true box: mean %.2f, worst %.2f", mean, worst)
		most := 3.0
		if slices.Contains(sparse, effect.Name) {
			most = 6
		}
		if !(worst <= most) {
			t.Errorf("the bounds are more than %g times the true box", most)
		}
	})
}
