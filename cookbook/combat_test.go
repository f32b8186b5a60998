package cookbook

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

func black() *image.RGBA { return testutil.Blank(viewWidth, viewHeight, color.Black) }

// bright is the box round the pixels that have a channel above a half.
func bright(frame *image.RGBA) (box image.Rectangle) {
	for y := range frame.Rect.Dy() {
		for x := range frame.Rect.Dx() {
			if c := frame.RGBAAt(x, y); max(c.R, c.G, c.B) > 127 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func (s *stage) wantEmpty() {
	s.Helper()
	if left := len(s.fx.Root().Children()); left != 0 {
		s.Errorf("%d emitters are left", left)
	}
}

func TestAFlashShowsAtOnceAlongTheBarrel(t *testing.T) {
	s := newStage(t)
	s.ok(flash(s.fx, 80, 20, math.Pi/2))
	s.run(1)
	if box := bright(s.over(black())); box.Dy() < 15 || !box.In(image.Rect(68, 14, 92, 50)) {
		t.Errorf("a flash fired down from (80, 20) covers %v", box)
	}
	s.run(60)
	s.wantEmpty()
}

func TestSparksLeaveAlongEachNormal(t *testing.T) {
	s := newStage(t)
	sparks := s.emitter(newSparks(s.fx))
	normals := []particles.Vec2{{Y: -1}, {X: -1}, {X: 0.6, Y: 0.8}}
	for i, normal := range normals {
		s.ok(strike(sparks, 1000*float64(i), 50, normal.X, normal.Y))
	}
	s.run(1)
	all := s.live(sparks, 0)
	if len(all) != 16*len(normals) {
		t.Fatalf("there are %d sparks", len(all))
	}
	for _, spark := range all {
		normal, v := normals[int(math.Round(spark.Position.X/1000))], spark.Velocity
		if cosine := (v.X*normal.X + v.Y*normal.Y) / math.Hypot(v.X, v.Y); cosine < math.Cos(0.9) {
			t.Errorf("a spark leaves a surface that faces %v at %v", normal, v)
		}
	}
}

func TestATrailIsUnbrokenAndEndsAfterItsBullet(t *testing.T) {
	s := newStage(t)
	e := s.emitter(startTrail(s.fx, 10, 45.5))
	for tick := range 8 {
		s.ok(e.SetPosition(10+20*float64(tick), 45.5))
		s.run(1)
	}
	e.Stop()
	frame := s.over(black())
	for x := 14; x < 148; x++ {
		if frame.RGBAAt(x, 45).B != 255 {
			t.Fatalf("the trail has a gap at %d", x)
		}
	}
	s.run(30)
	s.wantEmpty()
}

func TestABeamFollowsItsAim(t *testing.T) {
	s := newStage(t)
	beam := s.emitter(startBeam(s.fx))
	for _, y := range []int{20, 70} {
		s.ok(aimBeam(beam, 20, float64(y), 140, float64(y)))
		s.run(1)
		frame := s.over(black())
		for x := 20; x < 140; x++ {
			if frame.RGBAAt(x, y).R < 250 {
				t.Fatalf("the beam has a gap at (%d, %d)", x, y)
			}
		}
		if red := frame.RGBAAt(80, 90-y).R; red > 127 {
			t.Errorf("aimed at y = %d, the beam shows at %d too", y, 90-y)
		}
	}
	beam.Stop()
	s.run(30)
	s.wantEmpty()
}

func TestEveryCoinIsCountedOnce(t *testing.T) {
	s := newStage(t)
	coins, gems := s.emitter(newCoins(s.fx, coinArt)), s.emitter(newCoins(s.fx, orbArt))
	s.ok(dropCoins(coins, 100, 100, 10, 1))
	s.ok(dropCoins(gems, 0, 100, 3, 50))
	var money, jewels int
	for tick := range 400 {
		x := 150 + 2*float64(tick) // the player runs away at 120 px/s
		worth, err := collectCoins(s.fx, coins, x, 100)
		s.ok(err)
		money += worth
		worth, err = collectCoins(s.fx, gems, x, 100)
		s.ok(err)
		jewels += worth
		s.run(1)
	}
	if money != 10 || jewels != 150 {
		t.Errorf("10 coins count %d, and 3 gems of 50 count %d", money, jewels)
	}
}

func TestHitStopHoldsTheFlashAndAllElseForSixTicks(t *testing.T) {
	s := newStage(t)
	s.ok(strike(s.emitter(newSparks(s.fx)), 30, 80, 0, -1))
	s.run(5)
	var stop hitStop
	s.ok(stop.start(s.fx, 120, 45))
	var first *image.RGBA
	for tick := 1; tick <= 7; tick++ {
		s.ok(stop.update(s.fx))
		s.run(1)
		frame := s.over(black())
		if tick == 1 {
			first = frame
		}
		if still := slices.Equal(frame.Pix, first.Pix); still != (tick <= 6) {
			t.Errorf("at tick %d, the picture is still: %v", tick, still)
		}
	}
	if first.RGBAAt(120, 45).R != 255 {
		t.Error("the flash does not show while time stands still")
	}
}

func TestADissolveStartsAsTheSpriteAndBurnsItAway(t *testing.T) {
	s := newStage(t)
	s.emitter(s.fx.Play(newDissolve(ghostArt), 80, 45))
	s.run(1)
	whole := black()
	put(whole, ghostArt, 72, 36)
	if _, greatest := testutil.Difference(s.over(black()), whole); greatest > 1 {
		t.Errorf("the first frame differs from the sprite by %v", greatest)
	}
	s.run(35)
	frame, burning := s.over(black()), 0
	for i := 0; i < len(frame.Pix); i += 4 {
		if frame.Pix[i] == 255 && frame.Pix[i+2] < 30 {
			burning++
		}
	}
	if box := bright(frame); burning < 20 || box.Min.Y < 39 || box.Max.Y != 54 {
		t.Errorf("part-way, the sprite covers %v, and %d pixels burn", box, burning)
	}
	s.run(30)
	s.wantEmpty()
}
