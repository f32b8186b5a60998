package particles

import (
	"fmt"
	"image"
	"unicode/utf8"
)

// MaxShaderBytes is the longest [Shader.Source].
const MaxShaderBytes = 1 << 16

// A Shader paints a layer's pixels with the game's own code, in Ebitengine's language
// Kage. The source defines
//
//	func Particle(uv vec2, color vec4, age, random float) vec4
//
// which returns a premultiplied colour. uv runs from 0 to 1 across the sprite. color is
// the particle's, premultiplied, and has no alpha if it is additive. age runs from 0 at
// birth to 1 at death, and random is the particle's own number, from 0 up to 1. A layer
// with no shader returns SpriteAt(uv) * color. Any function may call these:
//
//	func SpriteAt(uv vec2) vec4 // the sprite's present frame, and clear outside it
//	func SpriteSize() vec2      // of one frame, in its own pixels
//	func ImageAt(uv vec2) vec4  // Image, whose edges carry on outside it
//	func ImageSize() vec2
//
// Playing the effect compiles the source, and an error gives its line.
type Shader struct {
	// Source is the Kage. Empty means no shader.
	Source string `json:"source,omitzero"`
	// File is where Source came from, as a path from the effect file's folder. An
	// effect file that gives it needs no source. Errors name it.
	File string `json:"file,omitzero"`
	// Image is a second image for the shader to read, through the layer's Filter, up
	// to [MaxImageSide] pixels a side. Nil is clear.
	Image image.Image `json:"-"`
	// Uniforms are the values of the source's uniform variables, until an emitter is
	// given others. One that is not listed is zero.
	Uniforms []Uniform `json:"uniforms,omitzero" items:"128"`
}

// A Uniform is the value of one of a [Shader]'s uniform variables.
type Uniform struct {
	// Name is the variable's.
	Name string `json:"name"`
	// Value has one number for a float or an int, four for a vec4, and so on.
	Value []float64 `json:"value" items:"512"`
}

// checkShader leaves the meaning of the source to those who compile it.
func checkShader(l *Layer) error {
	switch s := &l.Shader; {
	case len(s.Source) > MaxShaderBytes:
		return invalid("shader.source", fmt.Sprintf("has %d bytes, but the limit is %d", len(s.Source), MaxShaderBytes))
	case !utf8.ValidString(s.Source):
		return invalid("shader.source", "is not UTF-8")
	case s.Source == "" && s.File != "":
		return invalid("shader.source", "is empty; only loading an effect file reads the shader's file")
	case s.Source == "" && (s.Image != nil || len(s.Uniforms) > 0):
		return invalid("shader.source", "is empty, but the shader has an image or uniforms")
	}
	return nil
}
