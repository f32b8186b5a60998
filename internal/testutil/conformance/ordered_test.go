package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// path may be empty, one point, or have points that repeat.
func (d *dice) path() (points []particles.Vec2) {
	for range d.IntN(6) {
		points = append(points, pickOne(d, particles.Vec2{}, d.vec(100), d.vec(300)))
	}
	return points
}

func pointsOf(xy ...float64) []particles.Vec2 { return outline(xy...).Points }

func resting(shape particles.Shape, count int) particles.Layer {
	l := blocks(1)
	l.Shape, l.Life = shape, particles.Fixed(5)
	if count > 0 {
		l.Bursts = burstOf(count)
	}
	return l
}

func TestAnEvenBurstCoversItsShapeWhateverItsCount(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		ring := particles.Shape{Kind: particles.ShapeRing, Radius: 50, Even: true}
		onRing := func(what string, live []particles.Particle, count int) {
			t.Helper()
			near(t, what, len(live), count, 0)
			for i, p := range live {
				sin, cos := math.Sincos(2 * math.Pi * ((float64(i)+0.5)/float64(count) - 0.5))
				s.nearXY(fmt.Sprint(what, " ", i), p.Position, 50*cos, 50*sin, 0.01)
			}
		}
		parent := particles.Layer{Name: "shell", Bursts: burstOf(1), Life: particles.Fixed(tick / 2)}
		child := resting(ring, 0)
		child.Parent = &particles.Parent{Layer: "shell", Count: 5}
		thinned, family := s.add(0, 0, resting(ring, 20)), s.add(0, 0, parent, child)
		disc := s.add(0, 0, resting(particles.Shape{Kind: particles.ShapeDisc, Radius: 50, Even: true}, 400))
		stream := resting(particles.Shape{Kind: particles.ShapeLine, Width: 100, Even: true}, 0)
		stream.Rate = 55 / (2 * tick)
		line := s.add(50, 0, stream)
		s.must(thinned.SetIntensity(0.35))
		s.steps(1, tick)
		s.must(thinned.Burst(3))
		s.steps(1, tick)
		onRing("a thinned burst", s.read(thinned, 0)[:7], 7)
		onRing("the game's burst", s.read(thinned, 0)[7:], 3)
		onRing("children", s.read(family, 1), 5)

		// At random, these cells of equal area would be off by 5, and by 2.3, on average.
		var sectors [4][4]int
		for _, p := range s.read(disc, 0) {
			x, y := p.Position.X, p.Position.Y
			sectors[int(2+math.Atan2(y, x)/math.Pi*2)][min(int((x*x+y*y)/625), 3)]++
		}
		for _, sector := range sectors {
			for _, count := range sector {
				near(t, "births in a sixteenth of the disc", count, 25, 2)
			}
		}
		var fifths [5]int
		for _, p := range s.read(line, 0) {
			fifths[int(p.Position.X/20)]++
		}
		for _, count := range fifths {
			near(t, "births in a fifth of the line", count, 11, 1)
		}
	})
}

// crumbling has a colour of its own in each of its 53 opaque pixels.
var crumbling = painted(10, 8, func(x, y int) color.RGBA {
	if (x+y)%3 == 0 {
		return color.RGBA{}
	}
	return color.RGBA{uint8(25 * x), uint8(30 * y), 200, 255}
})

func TestEachPixelOfAnImageIsBornExactlyOnce(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		shape := particles.Shape{Kind: particles.ShapeImage, Image: crumbling, Tinted: true, EachPixel: true}
		gradual := resting(shape, 0)
		gradual.Rate, gradual.Duration = 10, 0.1
		for name, l := range map[string]particles.Layer{"a burst": resting(shape, 1), "a rate": gradual, "the game's burst": resting(shape, 0)} {
			e := s.add(5, 4, l)
			if name == "the game's burst" {
				s.must(e.Burst(1))
			}
			s.steps(8, tick)
			near(t, name, len(s.read(e, 0)), 53, 0)
			samePixels(t, name, s.over(color.Transparent, 10, 8, nil), crumbling)
			e.Remove()
		}

		// One and a half images are all of it, and then every other pixel.
		e := s.add(5, 4, resting(shape, 1))
		s.must(e.SetIntensity(1.5))
		s.steps(1, tick)
		live := s.read(e, 0)
		near(t, "births", len(live), 80, 0)
		near(t, "the row of the first spare one", live[53].Position.Y, 0.5, 0.001)
		near(t, "the row of the last", live[79].Position.Y, 7.5, 0.001)
	})
}

func TestALargeImageKeepsEveryPixelUpToTheLimit(t *testing.T) {
	s := onCPU(t)
	whole := func(img image.Image) *particles.Effect {
		return effectOf(resting(particles.Shape{Kind: particles.ShapeImage, Image: img, EachPixel: true}, 1))
	}
	e := s.addIn(s.Root(), 150, 150, whole(testutil.Blank(300, 300, color.White)), nil)
	s.steps(1, tick)
	seen := map[image.Point]bool{}
	for _, p := range s.read(e, 0) {
		seen[image.Pt(int(p.Position.X), int(p.Position.Y))] = true
	}
	near(t, "pixels", len(seen), 90000, 0)
	near(t, "births", s.counts(e).Emitted, 90000, 0)

	child := whole(crumbling).Layers[0]
	child.Bursts, child.Parent = nil, &particles.Parent{Layer: "parent"}
	for field, effect := range map[string]*particles.Effect{
		"layers[0].shape.image":     whole(testutil.Blank(513, 512, color.White)),
		"layers[1].shape.eachPixel": effectOf(particles.Layer{Name: "parent"}, child),
		"layers[0].endRadius":       effectOf(particles.Layer{Shape: particles.Shape{Kind: particles.ShapePath}, EndRadius: &particles.Range{}}),
	} {
		var refusal *particles.FieldError
		if _, err := s.Play(effect, 0, 0); !errors.As(err, &refusal) || refusal.Field != field {
			t.Errorf("got %v, want an error in %s", err, field)
		}
	}
}

func TestASpriteOfTheGamesCrumbles(t *testing.T) {
	testutil.NeedGame(t)
	s := onCPU(t)
	sprite := ebiten.NewImageFromImage(crumbling).SubImage(image.Rect(0, 0, 3, 3))
	e := s.add(0, 0, resting(particles.Shape{Kind: particles.ShapeImage, Image: sprite, EachPixel: true}, 1))
	s.steps(1, tick)
	near(t, "births", len(s.read(e, 0)), 6, 0)
}

func TestBirthsFollowAPathAsItMoves(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		l := resting(particles.Shape{Kind: particles.ShapePath, Width: 90, Even: true, Outward: true}, 0)
		l.Life, l.Speed = particles.Fixed(1.5*instant), particles.Fixed(1)
		e := s.add(1000, 2000, l)
		long := make([]particles.Vec2, particles.MaxPathPoints)
		for i := range long {
			long[i].X = float64(i*i) / (1023 * 1023) * 90
		}
		for _, c := range []struct{ path, want, outward []particles.Vec2 }{
			{pointsOf(0, 0, 0, 50, 0, 50, -250, 50), pointsOf(0, 0, -50, 50, -150, 50, -250, 50), pointsOf(1, 0, 0, 1, 0, 1, 0, 1)},
			{nil, pointsOf(0, 0, 30, 0, 60, 0, 90, 0), pointsOf(0, -1)},
			{long, pointsOf(0, 0, 30, 0, 60, 0, 90, 0), nil},
			{pointsOf(7, 9), pointsOf(7, 9, 7, 9, 7, 9, 7, 9), nil},
		} {
			s.must(errors.Join(e.SetPath(c.path...), e.Burst(4)))
			s.steps(1, instant)
			live := s.read(e, 0)
			near(t, "births", len(live), 4, 0)
			for i, p := range live {
				s.nearXY(fmt.Sprint("birth ", i), p.Position, 1000+c.want[i].X, 2000+c.want[i].Y, 0.01)
				if i < len(c.outward) {
					s.nearXY("its velocity", p.Velocity, c.outward[i].X, c.outward[i].Y, 0.001)
				}
				if !holds(e.Bounds(), p.Position.X, p.Position.Y) {
					t.Errorf("%v is outside the bounds %v", p.Position, e.Bounds())
				}
			}
		}
		if err := e.SetPath(append(long, particles.Vec2{})...); !errors.Is(err, particles.ErrInvalid) {
			t.Errorf("a path past the limit gave %v", err)
		}
	})
}

func beam(scatter float64) particles.Layer {
	l := blocks(2)
	l.Ribbon, l.MinLive, l.Life = true, 12, particles.Fixed(0.02)
	l.Shape = particles.Shape{Kind: particles.ShapePath, Even: true, Scatter: particles.Vec2{Y: scatter}}
	return l
}

func TestABeamIsOneRibbonFromEndToEndAtEveryTick(t *testing.T) {
	atAllRates(t, func(t *testing.T, s *stage, hz float64) {
		e := s.add(0, 0, beam(0))
		defer e.Remove()
		for _, y := range []float64{4, 12} {
			s.must(e.SetPath(pointsOf(4, y, 28, y)...))
			s.steps(2, 1/hz)
			for range 3 {
				s.steps(1, 1/hz)
				if count, box := lit(s.picture(32, 16, nil)); count != 48 || box != image.Rect(4, int(y)-1, 28, int(y)+1) {
					t.Errorf("%d pixels are lit in %v, with the path at y = %v", count, box, y)
				}
			}
		}
	})
}

func TestBoltsKeepTheirEndsAndAreNotJoined(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		bolt := beam(3)
		bolt.MinLive, bolt.Life = 0, particles.Fixed(5)
		e := s.add(0, 0, bolt)
		for _, y := range []float64{6, 26} {
			s.must(errors.Join(e.SetPath(pointsOf(2, y, 62, y)...), e.Burst(12)))
			s.steps(1, tick)
			s.must(e.SetVariation(particles.Variation{Scale: 0.25})) // which does not move the second
		}
		live := s.read(e, 0)
		s.nearXY("the first bolt's start", live[0].Position, 2, 6, 0.001)
		s.nearXY("its end", live[11].Position, 62, 6, 0.001)
		s.nearXY("the second's start", live[12].Position, 2, 26, 0.001)
		s.nearXY("its end", live[23].Position, 62, 26, 0.001)
		if !holds(e.Bounds(), 62, 26) {
			t.Errorf("that is outside the bounds %v", e.Bounds())
		}
		farthest := 0.0
		for _, p := range live[:12] {
			farthest = max(farthest, math.Abs(p.Position.Y-6))
		}
		near(t, "its greatest bend", farthest, 1.7, 1.3)
		total, _ := redIn(s.picture(64, 32, nil), image.Rect(0, 11, 64, 21))
		near(t, "light between the bolts", total, 0, 0)
	})
}

func TestAPathSurvivesASnapshotAndNotItsEmitter(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		e := s.add(0, 0, beam(5))
		e.SetName("bolt")
		s.must(e.SetPath(pointsOf(3, 4, 20, 9, 30, 30)...))
		s.steps(2, tick)
		scene, err := s.Save()
		var file bytes.Buffer
		s.must(errors.Join(err, snapshot.Write(&file, scene)))
		state, err := snapshot.Read(&file)
		loaded := newStage(t, emitters.Options{Backend: s.backend})
		s.must(errors.Join(err, loaded.Load(state)))
		s.steps(2, tick)
		loaded.steps(2, tick)
		twin, _ := loaded.Emitter("bolt")
		if got, want := loaded.read(twin, 0), s.read(e, 0); len(want) != 12 || !reflect.DeepEqual(got, want) {
			t.Errorf("the loaded bolt is\n%v, want\n%v", got, want)
		}

		e.Remove()
		e = s.add(0, 0, beam(5))
		s.steps(1, tick)
		s.nearXY("the end of the next emitter's bolt", s.read(e, 0)[11].Position, 0, 0, 0.001)
	})
}

func TestAMovingPathAllocatesNothing(t *testing.T) {
	s := onCPU(t)
	e, x := s.add(0, 0, beam(5)), 0.0
	frame := func() {
		x++
		_ = e.SetPath(particles.Vec2{}, particles.Vec2{X: x, Y: 50}, particles.Vec2{X: 9})
		_ = s.Advance(tick)
		e.Bounds()
	}
	for range 120 {
		frame()
	}
	near(t, "allocations", testing.AllocsPerRun(100, frame), 0, 0)
}
