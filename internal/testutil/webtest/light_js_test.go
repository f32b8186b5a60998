package webtest

import (
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// glowAndLight has every pool in overlays, sources included. It then pans, which the late
// transport follows by moving what has arrived.
func glowAndLight(s *stage) {
	effect := cloud(20, particles.SpaceWorld)
	effect.Layers[0].Lit, effect.Layers[1].Glow, effect.Layers[1].Light = true, 0.8, 1.5
	s.play(effect, width/3, height/2)
	s.play(effect, width+25, height/2)
	s.advance(1)
	// White ambient light leaves the backdrop alone, so all that is compared comes from particles.
	lit := func(view *emitters.DrawOptions) *emitters.DrawOptions {
		view.GlowRadius, view.Lighting = 120, &emitters.Lighting{Ambient: particles.Hex(0xffffff, 1), Radius: 150}
		return view
	}
	s.expectPicture(lit(camera(1, 0, 0)))
	nextFrame()
	view := lit(camera(1, 3, 9))
	s.fx.Draw(display, view)
	s.compare(pixelsOf(display), s.oraclePicture(display.Bounds(), view))
}
