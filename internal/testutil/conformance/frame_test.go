package conformance_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// A street is a row of emitters that overlap, as a game's do. Some have a haze under
// their particles and some over, and they do not all blend alike.
type street struct {
	*stage
	emitters []emitters.Emitter
	screen   *ebiten.Image
	backdrop []byte
}

const streetWidth, streetHeight = 160, 64

// newStreet puts a sprite after each emitter, unless that is nil. Each emitter is a number
// of pixels farther down than the last. The one whose haze is its first layer stands
// apart, since such a haze may go under the particles of neighbours drawn with it.
func newStreet(s *stage, sprite *tile, drop float64) *street {
	st := &street{stage: s, screen: ebiten.NewImage(streetWidth, streetHeight)}
	s.t.Cleanup(st.screen.Deallocate)
	for i := range streetWidth * streetHeight {
		st.backdrop = append(st.backdrop, byte(i%streetWidth), byte(2*(i/streetWidth)), 60, 255)
	}
	haze := particles.Layer{Bursts: burstOf(1), Life: particles.Fixed(99), Size: particles.Fixed(16), Sprite: testutil.Blank(8, 8, color.RGBA{255, 128, 0, 255}), Distortion: 3}
	for i := range 6 {
		puffs := particles.Layer{
			Rate: 120, Bursts: burstOf(8), Life: particles.Fixed(0.2), Speed: particles.Between(20, 70), Direction: particles.Between(0, 6), Size: particles.Fixed(10),
			Color: particles.Fade(particles.Hex(0x802010<<(i%2)+uint32(40*i), 0.6)),
			Blend: [...]particles.Blend{particles.BlendAlpha, particles.BlendAdditive, particles.BlendMultiply}[i%3],
		}
		effect, x := effectOf(puffs), 16+14*float64(i)
		switch i {
		case 1, 3:
			effect = effectOf(puffs, haze)
		case 5:
			effect, x = effectOf(haze, puffs), 140
		}
		st.emitters = append(st.emitters, s.addIn(s.Root(), x, 32+drop*float64(i), effect, &emitters.EmitterOptions{Seed: uint64(1 + i)}))
		if sprite != nil {
			s.addTile(s.Root(), x, 28, sprite)
		}
	}
	return st
}

func greenGlass() *tile { return &tile{side: 8, color: color.RGBA{0, 100, 0, 128}} }

// frame steps a number of ticks, draws, and returns the picture.
func (st *street) frame(ticks int, draw func()) *image.RGBA {
	st.steps(ticks, tick)
	st.screen.WritePixels(st.backdrop)
	draw()
	img := testutil.Blank(streetWidth, streetHeight, color.Transparent)
	st.screen.ReadPixels(img.Pix)
	return img
}

func (st *street) drawTogether() { st.Draw(st.screen, nil) }

// drawEach draws the emitters one by one, each with a camera that is a number of
// pixels farther down than the last.
func (st *street) drawEach(drop float64) func() {
	cameras := make([]*emitters.DrawOptions, len(st.emitters))
	for i := range cameras {
		cameras[i] = lookingAt(0, drop*float64(i), 1)
	}
	return func() {
		for i, e := range st.emitters {
			e.Draw(st.screen, cameras[i])
		}
	}
}

// waitedOnce fails the test unless the tick's drawing has waited for the GPU once,
// or on the CPU, never.
func (s *stage) waitedOnce() {
	s.t.Helper()
	want := 1
	if s.backend == emitters.BackendCPU {
		want = 0
	}
	near(s.t, "waits", s.Stats().GPUWaits, want, 0)
}

// sameWithinRounding allows for an overlay, which is rounded to bytes before it is
// laid on the target, where quads are rounded one by one.
func (st *street) sameWithinRounding(what string, got, want *image.RGBA) {
	st.t.Helper()
	if mean, _ := testutil.Difference(want, &image.RGBA{Pix: st.backdrop}); mean < 1 {
		st.t.Fatalf("%s: the street differs from its backdrop by only %.3f", what, mean)
	}
	mean, greatest := testutil.Difference(got, want)
	if greatest > 8 || mean > 0.15 {
		st.t.Errorf("%s: pixels differ by up to %v, and %.4f on average", what, greatest, mean)
	}
}

// subtest runs a test on the stage's system, which is emptied afterwards. That spares
// opening WebGPU again, which takes longer than most tests do.
func (s *stage) subtest(name string, test func(t *testing.T, s *stage)) {
	s.t.Run(name, func(t *testing.T) { test(t, &stage{s.System, t, s.backend}) })
}

func TestWhatAFrameCosts(t *testing.T) {
	testutil.NeedGame(t)
	onEachBackend(t, func(_ *testing.T, s *stage) {
		s.subtest("one wait among sprites and hazes", drawWaitsOnce)
		s.subtest("one wait for emitters drawn one by one", drawingEachWaitsOnce)
		s.subtest("few draw calls for 100 campfires", campfiresShareDrawCalls)
		s.subtest("only lit tiles are carried", onlyLitTilesAreCarried)
		s.subtest("no allocations", streetAllocatesNothing)
	})
}

func drawWaitsOnce(t *testing.T, s *stage) {
	st := newStreet(s, greenGlass(), 0)
	for range 4 {
		first := st.frame(1, func() {
			before := s.stats().ReadBacks
			st.drawTogether()
			readBacks := s.stats().ReadBacks - before
			near(t, "the backend's read-backs", readBacks, s.Stats().GPUWaits, 0)
		})
		s.waitedOnce()
		if calls := s.Stats().DrawCalls; calls < len(st.emitters) {
			t.Errorf("%d draw calls are too few to keep %d emitters apart", calls, len(st.emitters))
		}
		samePixels(t, "the same drawing again", st.frame(0, st.drawTogether), first)
	}
	s.steps(1, tick)
	stats := s.Stats()
	near(t, "the figures of drawing after an update", stats.GPUWaits+stats.DrawCalls+stats.ReadbackPixels, 0, 0)
}

func drawingEachWaitsOnce(t *testing.T, s *stage) {
	const ticks = 6
	together := newStreet(s, nil, 0)
	want := together.frame(ticks, together.drawTogether)
	// The new emitters take the place of some that were drawn together. A drop of 100
	// takes every other emitter out of the first one's view.
	for _, drop := range []float64{0, 3, 100} {
		removeAll(s.System)
		st := newStreet(s, nil, drop)
		var got *image.RGBA
		for range ticks {
			got = st.frame(1, st.drawEach(drop))
			s.waitedOnce()
		}
		st.sameWithinRounding(fmt.Sprint("with cameras ", drop, " px apart"), got, want)
		again := st.frame(0, st.drawEach(drop))
		if drop == 0 || s.backend != emitters.BackendWebGPU {
			samePixels(t, "a second frame in the tick", again, got)
			s.waitedOnce()
		} else if st.sameWithinRounding("a second frame in the tick", again, got); s.Stats().GPUWaits > 2 {
			t.Errorf("two frames waited %d times", s.Stats().GPUWaits)
		}
	}
}

func campfiresShareDrawCalls(t *testing.T, s *stage) {
	// The view is a quarter of 1920×1080 each way, to spare a software GPU.
	fire := presets.Campfire()
	fire.Prewarm = 0.5
	for i := range 100 {
		s.addIn(s.Root(), 96+192*float64(i%10), 200+90*float64(i/10), fire, nil)
	}
	s.steps(1, tick)
	count, _ := lit(s.picture(480, 270, lookingAt(0, 0, 0.25)))
	s.waitedOnce()
	stats := s.Stats()
	if stats.Pools != 100*len(fire.Layers) || count < 480*270/2 || stats.DrawCalls < 1 || stats.DrawCalls > 70 {
		t.Errorf("%d pools light %d pixels in %d draw calls, want at most 70", stats.Pools, count, stats.DrawCalls)
	}
}

func onlyLitTilesAreCarried(t *testing.T, s *stage) {
	ring := salvo(2000, 9, 0)
	ring.Size, ring.Shape = particles.Fixed(3), particles.Shape{Kind: particles.ShapeRing, Radius: 240}
	s.add(256, 256, ring)
	s.steps(1, tick)
	img, inLitTiles := s.picture(512, 512, nil), 0
	for i := range 32 * 32 {
		if count, _ := lit(img.SubImage(image.Rect(0, 0, 16, 16).Add(image.Pt(i%32, i/32).Mul(16))).(*image.RGBA)); count > 0 {
			inLitTiles += 16 * 16
		}
	}
	if _, box := lit(img); box.Dx() < 480 || box.Dy() < 480 || inLitTiles > 512*512/5 {
		t.Fatalf("the ring lights %d pixels of tiles, in %v", inLitTiles, box)
	}
	if s.backend != emitters.BackendWebGPU {
		near(t, "pixels carried", s.Stats().ReadbackPixels, 0, 0)
	} else if carried, row := s.Stats().ReadbackPixels, 512*16; carried < inLitTiles || carried >= inLitTiles+row {
		t.Errorf("%d pixels are carried, want the %d of the lit tiles, rounded up to a row of tiles", carried, inLitTiles)
	}
}

// streetAllocatesNothing takes turns at drawing together, and one by one with one camera
// and with many.
func streetAllocatesNothing(t *testing.T, s *stage) {
	// The sprite is clear, because drawing a coloured one allocates.
	st := newStreet(s, &tile{side: 8}, 0)
	each := st.drawEach(0)
	ways, frame := []func(){st.drawTogether, each, each, st.drawEach(3), each}, 0
	allocatesNothing(t, func() {
		s.steps(1, tick)
		ways[frame%len(ways)]()
		frame++
	})
}
