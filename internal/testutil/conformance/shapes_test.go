package conformance_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

const sampleSize = 4000

// sample returns newborns of a layer that have had no time to move.
func (s *stage) sample(layer particles.Layer) []particles.Particle {
	s.t.Helper()
	layer.Bursts, layer.Life = burstOf(sampleSize), particles.Fixed(1)
	e := s.add(0, 0, layer)
	defer e.Remove()
	s.steps(1, 1e-6)
	live := s.read(e, 0)
	near(s.t, "the sample's size", len(live), sampleSize, 0)
	return live
}

// isEven fails the test unless a measure of the particles is spread evenly
// from 0 to 1. An even sample strays farther than this one time in 10,000.
func isEven(t *testing.T, what string, live []particles.Particle, measure func(particles.Particle) float64) {
	t.Helper()
	var values []float64
	for _, p := range live {
		values = append(values, measure(p))
	}
	slices.Sort(values)
	farthest := 0.0
	for i, v := range values {
		farthest = max(farthest, math.Abs(v-(float64(i)+0.5)/sampleSize))
	}
	near(t, what+": the distance from even", farthest, 0, 2.23/math.Sqrt(sampleSize))
	near(t, what+": the least", values[0], 0.002, 0.0021)
	near(t, what+": the greatest", values[len(values)-1], 0.998, 0.0021)
}

func TestShapesFillTheirRegionsEvenly(t *testing.T) {
	type measure = func(particles.Particle) float64
	radius := func(p particles.Particle) float64 { return math.Hypot(p.Position.X, p.Position.Y) }
	around := func(arc float64) measure {
		return func(p particles.Particle) float64 { return math.Atan2(p.Position.Y, p.Position.X)/arc + 0.5 }
	}
	byArea := func(inner, outer float64) measure {
		return func(p particles.Particle) float64 {
			return (radius(p)*radius(p) - inner*inner) / (outer*outer - inner*inner)
		}
	}
	shapes := map[string]struct {
		shape particles.Shape
		even  []measure
		zero  measure
	}{
		"point": {particles.Shape{Offset: particles.Vec2{X: 3, Y: 4}}, nil, func(p particles.Particle) float64 { return math.Hypot(p.Position.X-3, p.Position.Y-4) }},
		"turned line": {
			particles.Shape{Kind: particles.ShapeLine, Width: 80, Rotation: math.Pi / 2},
			[]measure{func(p particles.Particle) float64 { return p.Position.Y/80 + 0.5 }}, func(p particles.Particle) float64 { return p.Position.X },
		},
		"rectangle": {shape: particles.Shape{Kind: particles.ShapeRectangle, Width: 80, Height: 20, Offset: particles.Vec2{X: 40, Y: 10}}, even: []measure{
			func(p particles.Particle) float64 { return p.Position.X / 80 }, func(p particles.Particle) float64 { return p.Position.Y / 20 },
			func(p particles.Particle) float64 { return math.Mod(p.Position.X/80+p.Position.Y/20, 1) },
		}},
		"disc":   {shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 50}, even: []measure{byArea(0, 50), around(2 * math.Pi)}},
		"washer": {shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 50, InnerRadius: 30, Arc: 2}, even: []measure{byArea(30, 50), around(2)}},
		"clustered disc": {
			shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 50, Clustered: true}, even: []measure{func(p particles.Particle) float64 { return radius(p) / 50 }},
		},
		"ring": {particles.Shape{Kind: particles.ShapeRing, Radius: 50}, []measure{around(2 * math.Pi)}, func(p particles.Particle) float64 { return radius(p) - 50 }},
		"squashed ring": {
			particles.Shape{Kind: particles.ShapeRing, Radius: 50, Aspect: 0.5}, nil, func(p particles.Particle) float64 { return math.Hypot(p.Position.X, 2*p.Position.Y) - 50 },
		},
		"cone": {shape: particles.Shape{Kind: particles.ShapeCone, Radius: 50}, even: []measure{byArea(0, 50), around(math.Pi / 3)}},
	}
	onEachBackend(t, func(t *testing.T, s *stage) {
		for name, c := range shapes {
			live := s.sample(particles.Layer{Shape: c.shape})
			for _, measure := range c.even {
				isEven(t, name, live, measure)
			}
			if c.zero != nil && slices.ContainsFunc(live, func(p particles.Particle) bool { return math.Abs(c.zero(p)) > 0.001 }) {
				t.Errorf("a particle is off the %s", name)
			}
		}
	})
}

func TestRangesAreDrawnEvenlyAndConesFireOutward(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		live := s.sample(particles.Layer{Speed: particles.Between(10, 30), Direction: particles.Between(-2, 1), Z: particles.Between(0, 8), ZSpeed: particles.Between(-4, 0)})
		isEven(t, "speed", live, func(p particles.Particle) float64 { return (math.Hypot(p.Velocity.X, p.Velocity.Y) - 10) / 20 })
		isEven(t, "direction", live, func(p particles.Particle) float64 { return (math.Atan2(p.Velocity.Y, p.Velocity.X) + 2) / 3 })
		isEven(t, "z", live, func(p particles.Particle) float64 { return p.Position.Z / 8 })
		isEven(t, "z speed", live, func(p particles.Particle) float64 { return -p.Velocity.Z / 4 })

		for _, p := range s.sample(particles.Layer{Speed: particles.Fixed(10), Shape: particles.Shape{Kind: particles.ShapeCone, Radius: 20, InnerRadius: 10, Rotation: 1}}) {
			if at, v := p.Position, p.Velocity; math.Abs(math.Atan2(at.Y, at.X)-math.Atan2(v.Y, v.X)) > 1e-4 {
				t.Fatalf("a cone's particle at %v goes %v", at, v)
			}
		}
	})
}

// The stencil's 4×2 pixels are 10 px squares round the emitter. Two are opaque enough.
func TestImageShapesEmitFromOpaquePixels(t *testing.T) {
	atlas := testutil.Blank(8, 8, color.White)
	stencil := atlas.SubImage(image.Rect(2, 3, 6, 5)).(*image.RGBA)
	for i := range 8 {
		stencil.SetRGBA(2+i%4, 3+i/4, color.RGBA{A: 100})
	}
	stencil.SetRGBA(2, 3, color.RGBA{R: 255, A: 255})
	stencil.SetRGBA(5, 4, color.RGBA{B: 200, A: 200})
	onEachBackend(t, func(t *testing.T, s *stage) {
		check := func(img image.Image) {
			live := s.sample(particles.Layer{Shape: particles.Shape{Kind: particles.ShapeImage, Image: img, Width: 40, Tinted: true}})
			isEven(t, "x across the two pixels", live, func(p particles.Particle) float64 { return (p.Position.X + 20 - 20*p.Tint.B) / 20 })
			isEven(t, "y across the two pixels", live, func(p particles.Particle) float64 { return (p.Position.Y + 10) / 20 })
			for _, p := range live {
				red := p.Position.X <= -9.999 && p.Position.Y <= 0.001 && p.Tint.R > 0.99 && p.Tint.B == 0
				if blue := p.Position.X >= 9.999 && p.Position.Y >= -0.001 && p.Tint.B > 0.99 && p.Tint.R == 0; !red && !blue {
					t.Fatalf("%T: a particle at %v has the tint %v", img, p.Position, p.Tint)
				}
			}
		}
		check(stencil)
		_, err := s.Play(effectOf(particles.Layer{Shape: particles.Shape{Kind: particles.ShapeImage, Image: testutil.Blank(2, 2, color.Transparent)}}), 0, 0)
		if !errors.Is(err, particles.ErrInvalid) || !strings.Contains(err.Error(), "layers[0].shape.image") {
			t.Errorf("a clear image gave %v", err)
		}
		testutil.NeedGame(t)
		check(ebiten.NewImageFromImage(atlas).SubImage(stencil.Rect))
	})
}
