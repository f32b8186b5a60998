package webtest

import "github.com/hibana-go/hibana/particles"

// everyBlend lays each blend on a pale cloud, and then pans, which the late transport
// follows by moving what has arrived.
func everyBlend(s *stage) {
	for i, blend := range []particles.Blend{particles.BlendMultiply, particles.BlendScreen, particles.BlendSubtract} {
		effect := cloud(16, particles.SpaceWorld)
		effect.Layers[0].Color, effect.Layers[0].Size = particles.Fade(particles.Hex(0xa0a0a0, 1)), particles.Fixed(30)
		effect.Layers[1].Blend = blend
		s.play(effect, float64(30+48*i), height/2)
	}
	s.advance(1)
	s.expectPicture(nil)
	nextFrame()
	view := camera(1, 3, 9)
	s.fx.Draw(display, view)
	s.compare(pixelsOf(display), s.oraclePicture(display.Bounds(), view))
}
