package cookbook

import (
	"image"

	"github.com/hibana-go/hibana/particles"
)

const burnAway = `
var Edge vec3

func Particle(uv vec2, color vec4, age, random float) vec4 {
	pixel := floor(uv * SpriteSize())
	noise := fract(sin(dot(pixel, vec2(12.9, 78.2))+random) * 437.5)
	left := 0.2 + 0.25*noise + 0.55*uv.y - age
	ink := SpriteAt(uv) * color
	if left < 0.15 {
		ink.rgb = Edge * ink.a
	}
	return ink * step(0, left)
}`

// Once for each kind of enemy. When one dies, fx.Play the effect at its centre.
func newDissolve(sprite image.Image) *particles.Effect {
	return &particles.Effect{Immediate: true, Layers: []particles.Layer{{
		Bursts: []particles.Burst{{Count: 1}}, Life: particles.Fixed(1),
		Sprite: sprite, Size: particles.Fixed(float64(sprite.Bounds().Dx())),
		Shader: particles.Shader{Source: burnAway, Uniforms: []particles.Uniform{{Name: "Edge", Value: []float64{1, 0.55, 0.1}}}},
	}}}
}
