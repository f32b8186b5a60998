package conformance_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/particles"
)

// onTop is the index of the particle that an order draws last, among those that
// cover a pixel, or -1. They are given from the oldest.
func onTop(order particles.Order, live []particles.Particle, covers func(particles.Particle) bool) int {
	top := -1
	for i, p := range live {
		newest := order == particles.OrderOldestFirst
		if covers(p) && (top < 0 || newest || (order == particles.OrderDepth && p.Position.Z >= live[top].Position.Z)) {
			top = i
		}
	}
	return top
}

// checkOrder compares a row of opaque 8 px squares, at whole pixels, with the order.
func (s *stage) checkOrder(order particles.Order, live []particles.Particle, width int) {
	s.t.Helper()
	img := s.picture(width, 8, nil)
	for x := 0; x < width && !s.t.Failed(); x++ {
		var want color.RGBA
		if top := onTop(order, live, func(p particles.Particle) bool { return x >= int(p.Position.X)-4 && x < int(p.Position.X)+4 }); top >= 0 {
			want = color.RGBAModel.Convert(live[top].Tint).(color.RGBA)
		}
		s.pixelIs(fmt.Sprint("the order ", order), img, x, 4, want, 1)
	}
}

func randomSquare(random *rand.Rand, width int, z float64) particles.Particle {
	return placed(float64(random.IntN(width)), 4, z, color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255})
}

func TestEachOrderPutsTheRightParticleOnTop(t *testing.T) {
	onEachBackend(t, func(_ *testing.T, s *stage) {
		random := rand.New(rand.NewPCG(3, 6))
		for order := range particles.OrderDepth + 1 {
			// These are enough to be sorted in several pieces, and many have equal depths.
			all := make([]particles.Particle, 3000)
			for i := range all {
				all[i] = randomSquare(random, 1024, float64(random.IntN(9)-6)*0.37)
			}
			layer := blocks(8)
			layer.Order = order
			e := s.show(layer, all...)
			s.checkOrder(order, all, 1024)
			e.Remove()
		}
	})
}

func TestOrderSurvivesUnevenLivesAndTheRingGoingRound(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, order := range []particles.Order{particles.OrderOldestFirst, particles.OrderDepth} {
			layer, random := blocks(8), rand.New(rand.NewPCG(2, 2))
			layer.Order, layer.Capacity, layer.Life = order, 64, particles.Between(0.5, 2)
			e := s.add(0, 0, layer)
			for birth := range 600 { // 20 a second for 30 s
				p := randomSquare(random, 48, 0)
				p.Life = 0.5 + 1.5*random.Float64()
				s.emitInto(e, p)
				s.steps(1, 0.05)
				if birth%13 == 0 {
					s.checkOrder(particles.OrderOldestFirst, s.read(e, 0), 48)
				}
			}
			near(t, "the overwritten", s.counts(e).Overwritten, 0, 0)
			e.Remove()
		}
	})
}
