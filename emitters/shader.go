package emitters

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect/kagesource"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// ErrShaderInRender means that [System.Render] has left out a layer with a
// [particles.Shader], which only Ebitengine can run.
var ErrShaderInRender = errors.New("a layer's own shader needs Ebitengine, and cannot be drawn by Render")

// SetUniform gives a value to a uniform variable of the effect's shaders, for this
// emitter alone, and in each layer that declares it. The value has one number for a
// float or an int, four for a vec4, and so on. It lasts through [Emitter.SetEffect], and
// setting it again allocates nothing.
func (e Emitter) SetUniform(name string, value ...float64) error {
	n, err := e.live(), world.Numbers("value", value...)
	if n == nil || err != nil {
		return err
	}
	if err := n.checkUniform(name, len(value)); err != nil {
		return err
	}
	at := slices.IndexFunc(n.uniforms, func(u particles.Uniform) bool { return u.Name == name })
	if at < 0 {
		// Those of earlier effects go, so that the list stays short.
		n.uniforms = slices.DeleteFunc(n.uniforms, func(u particles.Uniform) bool { return n.checkUniform(u.Name, len(u.Value)) != nil })
		// What is past its end is the memory of the node's last emitter.
		at, n.uniforms = len(n.uniforms), slices.Grow(n.uniforms, 1)[:len(n.uniforms)+1]
	}
	u := &n.uniforms[at]
	u.Name, u.Value, e.system.stir = name, append(u.Value[:0], value...), true
	return nil
}

// checkUniform refuses a value, with some numbers, that no layer's shader can take.
func (n *node) checkUniform(name string, numbers int) error {
	var declared *kagesource.Uniform
	for _, l := range n.instance.Effect.Layers {
		if l.UserShader == nil {
			continue
		}
		if at := l.UserShader.Find(name); at >= 0 {
			if declared = &l.UserShader.Uniforms[at]; declared.Numbers == numbers {
				return nil
			}
		}
	}
	if declared == nil {
		return &particles.FieldError{Field: "name", Reason: fmt.Sprintf("is %.40q, but no shader of the effect has such a uniform", name)}
	}
	return &particles.FieldError{Field: "value", Reason: declared.Refusal(numbers)}
}

// copyUniforms shares no memory with the original.
func copyUniforms(uniforms []particles.Uniform) (copied []particles.Uniform) {
	for _, u := range uniforms {
		copied = append(copied, particles.Uniform{Name: u.Name, Value: slices.Clone(u.Value)})
	}
	return copied
}

// admitShader says whether a pool with its own shader can be drawn, and otherwise gives
// the list the reason.
func (s *System) admitShader(list *drawList, n *node, layer int) bool {
	in, err := n.instance, error(nil)
	switch second := in.Effect.Layers[layer].UserShader.Image; {
	case s.screen.Target == nil:
		err = ErrShaderInRender
	case second != nil:
		_, err = second.Pixels()
	}
	if _, painted := in.Backend().(backend.Painter); painted && err == nil {
		if list.shaded += in.Count(layer); list.shaded > backend.MaxShaded {
			err = fmt.Errorf("%w: layers with their own shaders have more than %d particles on WebGPU", ErrTooLarge, backend.MaxShaded)
		}
	}
	if err != nil && list.failure == nil {
		list.failure = fmt.Errorf("an emitter%s of an effect%s leaves out layers[%d]%s: %w",
			quotedName(n.name), quotedName(in.Effect.Source.Name), layer, quotedName(in.Effect.Layers[layer].Name), err)
	}
	return err == nil
}

// quotedName is a name to follow a noun in a message, or nothing if there is none.
func quotedName(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf(" %q", name)
}
