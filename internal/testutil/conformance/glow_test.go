package conformance_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// spreadAt is the manual's formula: what one square pixel of a source gives at a distance, under
// a radius and the weights of the four blurs. side is that of a square source, which widens each.
func spreadAt(weights [4]float64, radius, side, distance float64) (value float64) {
	cell := radius / 48
	for i, weight := range weights {
		// Halving and doubling each add 5/4 of the finer pixel's square, and drawing and
		// filtering a cell add a quarter of its own.
		variance := cell*cell*(2.5*(math.Pow(4, float64(i+1))-1)/3+0.25) + side*side/12
		value += weight * math.Exp(-distance*distance/(2*variance)) / (2 * math.Pi * variance)
	}
	return value
}

var glowWeights = [4]float64{0.25, 0.25, 0.25, 0.25}

// A way is Draw or Render.
type way struct {
	name string
	draw func(testing.TB, *emitters.System, *image.RGBA, *emitters.DrawOptions) *image.RGBA
}

var bothWays = []way{{"Draw", testutil.Picture}, {"Render", testutil.Rendering}}

// glowOf is the glow of a drawing on black in its red channel, from 0 to 1, at each pixel. It
// is screened on, so it can be found wherever the particles themselves are not at full red.
func (s *stage) glowOf(w way, size image.Point, options emitters.DrawOptions) func(x, y int) float64 {
	with := w.draw(s.t, s.System, testutil.Blank(size.X, size.Y, pureBlack), &options)
	options.DisableGlow = true
	without := w.draw(s.t, s.System, testutil.Blank(size.X, size.Y, pureBlack), &options)
	return func(x, y int) float64 {
		under := float64(without.RGBAAt(x, y).R)
		return (float64(with.RGBAAt(x, y).R) - under) / (255 - under)
	}
}

func sumOver(area image.Rectangle, value func(x, y int) float64) (sum float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			sum += value(x, y)
		}
	}
	return sum
}

// meanAround averages the dither out of the 4×4 pixels round a corner between pixels.
func meanAround(x, y int, value func(x, y int) float64) float64 {
	return sumOver(image.Rect(x-2, y-2, x+2, y+2), value) / 16
}

func glowing(layer particles.Layer, glow float64) particles.Layer {
	layer.Glow = glow
	return layer
}

func glowFollowsItsFormula(t *testing.T, s *stage) {
	const radius, red = 96, 0.8
	size := image.Pt(200, 200)
	for _, c := range []struct {
		side, glow, zoom float64
		filter           particles.Filter
	}{{12, 1, 1, particles.FilterLinear}, {4, 12, 1, particles.FilterNearest}, {24, 0.5, 0.5, particles.FilterLinear}} {
		layer := glowing(solid(0xcc0000, c.side), c.glow)
		layer.Filter = c.filter
		s.add(100/c.zoom, 100/c.zoom, layer)
		s.add(20, 20, solid(0x0000ff, 30)) // which does not glow
		s.steps(1, tick)
		options := *lookingAt(0, 0, c.zoom)
		options.GlowRadius = radius / c.zoom
		side := c.side * c.zoom
		total := red * c.glow * side * side
		for _, w := range bothWays {
			glow := s.glowOf(w, size, options)
			near(t, fmt.Sprint(w.name, c, ": all the glow"), sumOver(image.Rectangle{Max: size}, glow), total, 0.03*total)
			for _, distance := range []int{20, 40} {
				want := total * spreadAt(glowWeights, radius, side, float64(distance))
				near(t, fmt.Sprint(w.name, c, ": the glow at ", distance), meanAround(100+distance, 100, glow), want, 0.1*want+0.2/255)
			}
			img := w.draw(t, s.System, testutil.Blank(size.X, size.Y, pureBlack), &options)
			near(t, "blue beside what does not glow", int(img.RGBAAt(40, 20).B), 0, 0)
		}
		removeAll(s.System)
	}
}

// Each of these adds a fifth of a level to the source, which 8 bits alone would lose.
func faintSpecksGlowByTheirSum(t *testing.T, s *stage) {
	const count, alpha, glow = 4000, 0.1, 0.25
	size := image.Pt(360, 360)
	layer := glowing(solid(0xff0000, 1), glow)
	layer.Bursts, layer.Blend, layer.Color = burstOf(count), particles.BlendAdditive, particles.Fade(particles.Hex(0xff0000, alpha))
	layer.Shape = particles.Shape{Kind: particles.ShapeDisc, Radius: 30}
	s.add(180, 180, layer)
	s.steps(1, tick)
	for _, w := range bothWays {
		got := sumOver(image.Rectangle{Max: size}, s.glowOf(w, size, emitters.DrawOptions{}))
		near(t, w.name+": all the glow", got, count*alpha*glow, 0.08*count*alpha*glow)
	}
}

func glowDoesNotFlicker(t *testing.T, s *stage) {
	size := image.Pt(96, 96)
	for _, spark := range []particles.Layer{glowing(solid(0x800000, 2), 80), {
		Bursts: burstOf(1), Life: particles.Fixed(9), Size: particles.Fixed(11), Color: particles.Fade(particles.Hex(0x800000, 1)), Glow: 8,
	}} {
		spark.Space = particles.SpaceLocal
		e := s.add(0, 0, spark)
		s.steps(1, tick)
		least, most := math.Inf(1), 0.0
		// It passes through a whole pixel of the two finest levels.
		for at := 40; at < 56; at++ {
			s.must(e.SetPosition(float64(at), float64(at)))
			halo := sumOver(image.Rect(at-8, at-8, at+8, at+8), s.glowOf(bothWays[0], size, emitters.DrawOptions{}))
			least, most = min(least, halo), max(most, halo)
		}
		if t.Logf("the halo is from %.2f to %.2f", least, most); least < 10 || most > 1.08*least {
			t.Errorf("a moving spark's halo goes from %.2f to %.2f", least, most)
		}
		removeAll(s.System)
	}
}

func glowHasNoBands(t *testing.T, s *stage) {
	size := image.Pt(256, 160)
	// A long bar, just out of view. Its faint glow falls by a level in about 10 rows.
	bar := glowing(solid(0xff0000, 1024), 0.5)
	bar.Aspect = 1.0 / 16
	s.add(128, -60, bar)
	s.steps(1, tick)
	for _, w := range bothWays {
		glow := s.glowOf(w, size, emitters.DrawOptions{})
		rowAt := func(y int) float64 { return 255 * sumOver(image.Rect(0, y, size.X, y+1), glow) / float64(size.X) }
		near(t, w.name+": the first row's level", rowAt(30), 4, 2)
		for y := 30; y < 100; y++ {
			if fall := rowAt(y) - rowAt(y+1); fall <= 0 || fall > 0.3 {
				t.Fatalf("%s: the mean falls by %.3f levels after row %d", w.name, fall, y)
			}
		}
	}
}

func glowFollowsPerspectiveAndDepth(t *testing.T, s *stage) {
	size := image.Pt(200, 120)
	// Halfway to the camera, it is twice as large and as far from the centre.
	layer := glowing(solid(0x800000, 4), 4)
	layer.Z, layer.Softness = particles.Fixed(50), 10
	s.add(120, 60, layer)
	// The scenery hides the other, on the left.
	s.add(80, 60, layer)
	s.must(s.SetDepth(&emitters.Depth{Image: testutil.Blank(100, 120, pureRed), High: 90}))
	defer func() { s.must(s.SetDepth(nil)) }()
	s.steps(1, tick)
	for _, w := range bothWays {
		glow := s.glowOf(w, size, emitters.DrawOptions{Perspective: 100, GlowRadius: 60})
		total := sumOver(image.Rectangle{Max: size}, glow)
		near(t, w.name+": all the glow", total, 0.5*4*64, 5)
		near(t, w.name+": its centre", sumOver(image.Rectangle{Max: size}, func(x, y int) float64 { return (float64(x) + 0.5) * glow(x, y) })/total, 140, 0.5)
	}
}
