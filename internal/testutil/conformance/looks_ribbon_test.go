package conformance_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// band is a ribbon of still particles, some pixels wide, that lasts a second.
func band(width float64) particles.Layer {
	layer := blocks(width)
	layer.Ribbon, layer.Rate, layer.Life = true, 60, particles.Fixed(1)
	return layer
}

// drag moves an emitter to the right by some pixels in each of some ticks.
func (s *stage) drag(e emitters.Emitter, pixels float64, ticks int) {
	s.t.Helper()
	for range ticks {
		x, y := e.Position()
		s.must(e.SetPosition(x+pixels, y))
		s.steps(1, tick)
	}
}

func TestARibbonHasWidthColourAndTextureAlongIt(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		tapered, textured := band(16), band(8)
		tapered.SizeOverLife, tapered.Color = particles.Ramp(1, 0), particles.Fade(particles.Color{R: 1, A: 1}, particles.Color{R: 1, B: 1, A: 1})
		// The sprite's left half is red and its right blue; its lower half adds green.
		textured.Shape.Offset.Y = 16
		textured.Sprite = painted(64, 8, func(x, y int) color.RGBA {
			return color.RGBA{uint8(255 * (1 - x/32)), uint8(255 * (y / 4)), uint8(255 * (x / 32)), 255}
		})
		e := s.add(-20, 10, tapered, textured)
		s.drag(e, 0, 1)
		s.drag(e, 2, 70) // a particle at x is (120 - x)/120 of the way through its life
		img := s.picture(128, 32, nil)
		for x := 20; x < 116; x += 7 {
			lived := (119.5 - float64(x)) / 120
			width, centre := redIn(img, image.Rect(x, 0, x+1, 20))
			near(t, fmt.Sprint("the width at x = ", x), width, 16*(1-lived), 0.1)
			near(t, "its middle", centre.Y, 10, 0.04)
			s.pixelIs("its colour", img, x, 10, color.RGBA{255, 0, uint8(255*lived + 0.5), 255}, 2)
		}
		// The sprite's x axis points left, so its y axis points up.
		s.pixelIs("the young end's lower side", img, 90, 28, pureRed, 1)
		s.pixelIs("the old end's upper side", img, 30, 23, color.RGBA{0, 255, 255, 255}, 1)
	})
}

func TestARibbonBreaksAtATeleport(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := band(4)
		layer.Color = particles.Fade(particles.Color{R: 1, A: 0.5}) // overlaps and cracks would show
		e := s.add(0, 4, layer)
		s.drag(e, 0, 1)
		s.drag(e, 3, 10)
		s.must(e.Teleport(60, 4))
		s.drag(e, 0, 1)
		s.drag(e, 3, 10)
		img := s.picture(96, 8, nil)
		for x := range 96 {
			light, _ := redIn(img, image.Rect(x, 0, x+1, 8))
			switch {
			case x >= 30 && x < 60:
				near(t, fmt.Sprint("the light in the gap at x = ", x), light, 0, 0)
			case x%60 >= 3 && x%60 < 27:
				near(t, fmt.Sprint("the light at x = ", x), light, 2, 0.02)
			}
		}
	})
}

func TestEachParentHasATrailOfItsOwn(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		head := particles.Layer{Name: "head", Life: particles.Fixed(5), Color: particles.Fade(particles.Color{}), Capacity: 2}
		tail := band(4)
		tail.Parent, tail.Life = &particles.Parent{Layer: "head", On: particles.TriggerTrail}, particles.Fixed(0.255)
		e := s.add(0, 0, head, tail)
		s.emitInto(e, thrown(0, 6, 120, 0), thrown(0, 26, 120, 0))
		s.steps(1, 0.001)
		// Each parent's slots are used again and again, and the seam between them moves.
		for ticks := 30; ticks <= 44; ticks += 7 {
			s.steps(ticks-int(math.Round(s.read(e, 0)[0].Age*60)), tick)
			img := s.picture(96, 32, nil)
			s.covers("the first trail", img, image.Rect(0, 0, 96, 16), image.Rect(2*ticks-30, 4, 2*ticks, 8))
			s.covers("the second trail", img, image.Rect(0, 16, 96, 32), image.Rect(2*ticks-30, 24, 2*ticks, 28))
		}
	})
}
