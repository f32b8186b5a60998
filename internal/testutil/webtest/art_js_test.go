package webtest

import (
	"errors"

	"github.com/hibana-go/hibana/particles"
)

// artStyles draws recoloured pixel art beside a layer with its own shader, whose pool
// cannot be on WebGPU here. The oracle's layer has no shader, and the same colour.
func artStyles(s *stage) {
	blocky := cloud(16, particles.SpaceWorld)
	blocky.PixelArt = &particles.PixelArt{Size: 3}
	blocky.Layers[1].Blend = particles.BlendScreen
	for _, e := range s.play(blocky, 40, height/2) {
		s.must(e.SetRecolor(particles.Hex(0x20ff40, 1)))
	}
	layer := particles.Layer{Bursts: burstOf(1), Life: particles.Fixed(9), Size: particles.Fixed(50), Color: particles.Fade(particles.Hex(0xff0000, 1))}
	both := s.play(effectOf(layer), 110, height/2)
	layer.Color, layer.Shader = nil, particles.Shader{
		Source: "var Ink vec4\nfunc Particle(uv vec2, color vec4, age, random float) vec4 { return SpriteAt(uv) * Ink }",
	}
	s.advance(1)
	s.must(errors.Join(both[0].SetEffect(effectOf(layer)), both[0].SetUniform("Ink", 1, 0, 0, 1)))
	s.advance(1)
	s.expectPicture(nil)
	nextFrame()
	view := camera(1, 4.3, 7.6)
	s.fx.Draw(display, view)
	s.compare(pixelsOf(display), s.oraclePicture(display.Bounds(), view))
}
