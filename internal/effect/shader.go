package effect

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/kagesource"
	"github.com/hibana-go/hibana/particles"
)

// UserShader is a layer's own shader.
type UserShader struct {
	*kagesource.Source
	// Image holds the second image, or is nil.
	Image *atlas.Atlas
}

// compileShader reads the shader of the layer at an index, if it has one.
func (l *Layer) compileShader(index int, atlases Atlases) error {
	if l.Shader.Source == "" {
		return nil
	}
	source, err := kagesource.Parse(l.Shader.Source)
	if err != nil {
		return l.shaderError(index, err)
	}
	for i, u := range l.Shader.Uniforms {
		field, reason := "name", ""
		if at := source.Find(u.Name); at < 0 {
			reason = fmt.Sprintf("is %.40q, but the shader has no such uniform", u.Name)
		} else if slices.ContainsFunc(l.Shader.Uniforms[:i], func(other particles.Uniform) bool { return other.Name == u.Name }) {
			reason = fmt.Sprintf("%s is given twice", u.Name)
		} else {
			field, reason = "value", source.Uniforms[at].Refusal(len(u.Value))
		}
		if reason != "" {
			return &particles.FieldError{Field: fmt.Sprintf("layers[%d].shader.uniforms[%d].%s", index, i, field), Reason: reason}
		}
	}
	if l.UserShader = (&UserShader{Source: source}); l.Shader.Image != nil {
		l.UserShader.Image = atlases.atlasFor(atlas.Source{Sprite: l.Shader.Image, Columns: 1, Rows: 1})
	}
	return nil
}

func (l *Layer) shaderError(index int, err error) error {
	reason := err.Error()
	if fault := (*kagesource.Error)(nil); l.Shader.File != "" && errors.As(err, &fault) {
		if reason = fmt.Sprintf("%s: %s", l.Shader.File, fault.Reason); fault.Line > 0 {
			reason = fmt.Sprintf("%s:%d: %s", l.Shader.File, fault.Line, fault.Reason)
		}
	}
	return &particles.FieldError{Field: fmt.Sprintf("layers[%d].shader.source", index), Reason: reason}
}

// checkShaders has a compiler, which may be nil, try each of the effect's shaders.
func (e *Compiled) checkShaders(compiler func(*kagesource.Source) error) error {
	for i, l := range e.Layers {
		if l.UserShader == nil || compiler == nil {
			continue
		}
		if err := compiler(l.UserShader.Source); err != nil {
			return l.shaderError(i, err)
		}
	}
	return nil
}

// shaderAtlas is that of the layer's second image, or nil.
func (l *Layer) shaderAtlas() *atlas.Atlas {
	if l.UserShader == nil {
		return nil
	}
	return l.UserShader.Image
}
