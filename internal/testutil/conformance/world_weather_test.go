package conformance_test

import (
	"bytes"
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// The view is 400 × 200 px. Sprites of 2√2 px make a margin of 18 px round it.
const (
	viewWidth, viewHeight = 400, 200
	weatherMargin         = 18
	weatherCount          = 6000
)

func weather(speed float64) particles.Layer {
	return particles.Layer{
		Weather: true, Rate: weatherCount, Life: particles.Fixed(1), Size: particles.Fixed(2 * math.Sqrt2), Sprite: whiteSquare,
		Speed: particles.Fixed(speed), Direction: particles.Fixed(math.Pi / 2),
	}
}

func (s *stage) lookAt(x, y, zoom float64) {
	s.t.Helper()
	s.must(s.SetView(lookingAt(x, y, zoom).GeoM, image.Rect(0, 0, viewWidth, viewHeight)))
}

// countIn counts the particles in a box.
func countIn(all []particles.Particle, x, y, width, height float64) (count int) {
	for _, p := range all {
		if at := p.Position; at.X >= x && at.X < x+width && at.Y >= y && at.Y < y+height {
			count++
		}
	}
	return count
}

// fills fails the test unless each eighth of a view has its share, to four standard deviations.
func (s *stage) fills(what string, e emitters.Emitter, x, y, zoom float64) {
	s.t.Helper()
	live, width, height := s.read(e, 0), viewWidth/zoom, viewHeight/zoom
	want := weatherCount * width * height / 8 / ((width + 2*weatherMargin) * (height + 2*weatherMargin))
	for i := range 8 {
		near(s.t, what, float64(countIn(live, x+float64(i%4)*width/4, y+float64(i/4)*height/2, width/4, height/2)), want, 4*math.Sqrt(want))
	}
}

func TestWeatherFillsTheViewAndStaysFixedToTheWorld(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.lookAt(0, 0, 1)
		e := s.addIn(s.Root(), -5000, 0, &particles.Effect{Prewarm: 1, Layers: []particles.Layer{weather(300)}}, nil)
		s.steps(1, tick)
		s.fills("at the start", e, 0, 0, 1)
		x := 0.0
		for _, speed := range []float64{2, 90, 5000} { // px a tick
			for range 4 {
				x += speed
				s.lookAt(x, -x/2, 1)
				s.steps(1, tick)
			}
			s.fills("while scrolling", e, x, -x/2, 1)
		}
		for _, zoom := range []float64{1, 0.4, 3, 1} {
			s.lookAt(1e8, 0, zoom)
			s.steps(1, tick)
			s.fills("after a cut", e, 1e8, 0, zoom)
		}

		// A tick ends the lives of the 100 oldest.
		before := s.read(e, 0)
		s.lookAt(1e8+100, 0, 1)
		s.steps(1, tick)
		after, kept := s.read(e, 0), 0
		for i, p := range before[len(before)-len(after)+weatherCount/60:] {
			if p.Position.X > 1e8+100 && p.Position.Y < viewHeight {
				kept++
				s.nearXY("a drop that stays in view", after[i].Position, p.Position.X, p.Position.Y+5, 0.01)
			}
		}
		if kept < weatherCount/2 {
			t.Errorf("only %d drops stayed in view", kept)
		}
		_, box := lit(s.picture(viewWidth, viewHeight, lookingAt(1e8+100, 0, 1)))
		if box != image.Rect(0, 0, viewWidth, viewHeight) {
			t.Errorf("the rain is drawn in %v", box)
		}
	})
}

// The rain slants at 1 in 4, and both roofs are above the view.
func TestWeatherHitsRoofsAndIsNeverUnderThem(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		s.build(slab(-100, -400, 0, -390))
		s.tiled(particles.TileGrid{Columns: 100, Rows: 100, TileWidth: 10, TileHeight: 10, X: -100, Y: -400}, image.Rect(20, 0, 30, 1), image.Rect(0, 55, 100, 100))
		rain := weather(math.Hypot(100, 400))
		rain.Direction, rain.Collision = particles.Fixed(math.Atan2(400, 100)), particles.Collision{Response: particles.ResponseDie, Report: true}
		s.lookAt(9000, 0, 1)
		e := s.addIn(s.Root(), 0, 0, &particles.Effect{Prewarm: 1, Layers: []particles.Layer{rain}}, nil)
		s.steps(1, tick)
		const density = weatherCount / float64((viewWidth+2*weatherMargin)*(viewHeight+2*weatherMargin))
		s.lookAt(0, 0, 1)
		hits := 0
		for range 20 {
			s.steps(1, tick)
			hits += len(s.Hits())
			between := 0.0
			for _, p := range s.read(e, 0) {
				// Where it passed the roofs' tops.
				x := p.Position.X - (p.Position.Y+400)/4
				if p.Position.Y > 150 || (x > -100 && x < 0) || (x > 100 && x < 200) {
					t.Fatalf("a drop is at %v", p.Position)
				}
				if x > 0 && x < 96 && p.Position.Y > 0 {
					between++
				}
			}
			near(t, "the drops between the roofs", between, density*96*150, 4*math.Sqrt(density*96*150))
		}
		// The floor is wet but for two shadows, and the corner that rain must wrap to reach.
		want := density * 400 * 18 * tick * (viewWidth + 2*weatherMargin - 2*102.5)
		near(t, "the hits on the floor", float64(hits), want, 0.12*want)
		s.lookAt(9000, 0, 1)
		s.steps(1, tick)
		s.fills("after a cut to open sky", e, 9000, 0, 1)
	})
}

func TestSettledSnowRejoinsTheFallAndResumesExactly(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		build := func(s *stage) {
			s.tiled(particles.TileGrid{Columns: 100, Rows: 1, TileWidth: 10, TileHeight: 99, X: -100, Y: 150}, image.Rect(0, 0, 100, 1))
		}
		build(s)
		snow := weather(200)
		snow.Collision.Response = particles.ResponseStick
		s.lookAt(0, 0, 1)
		e := s.addIn(s.Root(), 0, 0, &particles.Effect{Prewarm: 1, Layers: []particles.Layer{snow}}, nil)
		e.SetName("snow")
		s.steps(1, tick)
		if settled := countIn(s.read(e, 0), 0, 149.9, viewWidth, 0.1); settled < weatherCount/5 {
			t.Errorf("only %d flakes have settled", settled)
		}
		s.lookAt(50, -3000, 0.9)
		scene, err := s.Save()
		s.must(err)
		var file bytes.Buffer
		s.must(snapshot.Write(&file, scene))
		state, err := snapshot.Read(&file)
		s.must(err)
		loaded := newStage(t, emitters.Options{Backend: s.backend})
		build(loaded)
		s.must(loaded.Load(state))
		s.steps(2, tick)
		loaded.steps(2, tick)
		s.fills("after a cut to the sky", e, 50, -3000, 0.9)
		if twin, _ := loaded.Emitter("snow"); !reflect.DeepEqual(loaded.read(twin, 0), s.read(e, 0)) {
			t.Error("the loaded snow differs")
		}
	})
}

func TestWithNoViewWeatherIsBornInItsShape(t *testing.T) {
	s := onCPU(t)
	layer := weather(0)
	layer.Rate, layer.Bursts = 0, burstOf(5)
	e := s.add(30, 40, layer)
	s.steps(2, tick)
	s.allAt("a drop", e, 30, 40)
}

func TestDiggingUnderAScrollingViewAllocatesNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		tiles := s.tiled(squareTiles(1000, 4), image.Rect(0, 40, 1000, 1000))
		level := s.build(slab(0, 0, 20, 20), slab(300, 0, 320, 20))
		rain := weather(400)
		rain.Rate, rain.Collision.Response = 60, particles.ResponseDie
		s.add(0, 0, rain)
		frame, camera := 0, lookingAt(0, 0, 1).GeoM
		allocatesNothing(t, func() {
			frame++
			tiles.SetSolid(frame, 40, false)
			level.shapes[0].Points[0].X = float64(frame % 2)
			camera.Translate(-3, 0)
			s.must(s.SetView(camera, image.Rect(0, 0, viewWidth, viewHeight)))
			s.must(s.Advance(tick))
		})
	})
}

func TestHiddenWeatherDoesNotOutliveItsView(t *testing.T) {
	s := onCPU(t)
	s.tiled(squareTiles(1, 1000), image.Rect(0, 0, 1, 1))
	rain := weather(0)
	rain.Rate, rain.Bursts, rain.Collision.Response = 0, burstOf(5), particles.ResponseDie
	s.lookAt(100, 100, 1)
	e := s.add(0, 0, rain)
	s.steps(2, tick)
	s.must(s.SetView(lookingAt(0, 0, 1).GeoM, image.Rectangle{}))
	s.steps(2, tick)
	s.lookAt(-5000, 0, 1)
	s.steps(2, tick)
	near(t, "the drops that came back", len(s.read(e, 0)), 0, 0)
}
