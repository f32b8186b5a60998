package screen

import (
	_ "embed"
	"fmt"
	"maps"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/kagesource"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
	"github.com/hibana-go/hibana/internal/render/mesh"
	"github.com/hibana-go/hibana/particles"
)

var (
	//go:embed user.kage
	userSource string

	// userLibrary is the code that a layer's own shader is joined to.
	userLibrary = sync.OnceValues(func() (string, error) {
		return kagesource.Hide(string(generated.Kage(generated.Painting, sampleSource, absorbSource, userSource)))
	})
)

// userShaders is the layers' own shaders that have been compiled, by their text.
type userShaders struct {
	programs map[string]*userProgram
	// compiled counts them all, the forgotten ones included.
	compiled     int
	userUniforms struct {
		look               look
		surface            kernel.Vec3
		depthAxes          kernel.Vec4
		depthOffset        kernel.Vec2
		recoloring, second kernel.Vec4
		multiplies         [1]float32
	}
}

type userProgram struct {
	shader *ebiten.Shader
	// The options' map holds slices of uniforms, so that setting one allocates nothing.
	options ebiten.DrawTrianglesShaderOptions
	// Each of the source's uniforms is in one of these, at its own index.
	floats [][]float32
	ints   [][]int32
	// used is userShaders.compiled as it was at the latest use.
	used int
}

// keptPrograms is how many others may be compiled before a shader that has not been used
// meanwhile is freed. Editing one makes a new text at every save.
const keptPrograms = 256

// CompileShader readies a layer's own shader for drawing. The error is a *kagesource.Error.
func (c *Canvas) CompileShader(source *kagesource.Source) error {
	_, err := c.programFor(source)
	return err
}

func (s *userShaders) programFor(source *kagesource.Source) (*userProgram, error) {
	p := s.programs[source.Text]
	if p != nil {
		p.used = s.compiled
		return p, nil
	}
	shader, err := compileUsers(source)
	if err != nil {
		return nil, source.Explain(err)
	}
	s.compiled++
	s.forgetPrograms(s.compiled - keptPrograms)
	u := &s.userUniforms
	p = &userProgram{shader: shader, floats: make([][]float32, len(source.Uniforms)), ints: make([][]int32, len(source.Uniforms)), used: s.compiled}
	p.options.Uniforms = map[string]any{
		kagesource.Prefix + "Look": floats(&u.look), kagesource.Prefix + "Surface": floats(&u.surface),
		kagesource.Prefix + "DepthAxes": floats(&u.depthAxes), kagesource.Prefix + "DepthOffset": floats(&u.depthOffset),
		kagesource.Prefix + "Recoloring": floats(&u.recoloring), kagesource.Prefix + "Second": floats(&u.second),
		kagesource.Prefix + "Multiplies": u.multiplies[:],
	}
	for i, uniform := range source.Uniforms {
		if uniform.Whole {
			p.ints[i] = make([]int32, uniform.Numbers)
			p.options.Uniforms[uniform.Name] = p.ints[i]
		} else {
			p.floats[i] = make([]float32, uniform.Numbers)
			p.options.Uniforms[uniform.Name] = p.floats[i]
		}
	}
	if s.programs == nil {
		s.programs = map[string]*userProgram{}
	}
	s.programs[source.Text] = p
	return p, nil
}

func compileUsers(source *kagesource.Source) (shader *ebiten.Shader, err error) {
	// Ebitengine's compiler panics at some Go that is not Kage.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("is not Kage: %v", cause)
		}
	}()
	library, err := userLibrary()
	if err != nil {
		return nil, err
	}
	return ebiten.NewShader(source.Join(library))
}

// forgetPrograms frees those whose latest use was before a count of compilations.
func (s *userShaders) forgetPrograms(before int) {
	maps.DeleteFunc(s.programs, func(_ string, p *userProgram) bool {
		if p.used < before {
			p.shader.Deallocate()
		}
		return p.used < before
	})
}

// set gives some uniforms their values. An emitter may have values that are for another
// layer's shader, or for one that it no longer plays.
func (p *userProgram) set(source *kagesource.Source, uniforms []particles.Uniform) {
	for _, u := range uniforms {
		at := source.Find(u.Name)
		for i := 0; at >= 0 && len(u.Value) == source.Uniforms[at].Numbers && i < len(u.Value); i++ {
			if source.Uniforms[at].Whole {
				p.ints[at][i] = int32(u.Value[i])
			} else {
				p.floats[at][i] = float32(u.Value[i])
			}
		}
	}
}

// loadSecondImage uploads the one that a layer's own shader reads, if any.
func (c *Canvas) loadSecondImage(l *effect.Layer) error {
	if l.UserShader == nil || l.UserShader.Image == nil {
		return nil
	}
	return c.pages.Add(textures{}, l.UserShader.Image)
}

// addUserPool is addPool for a layer with its own shader. Its batch is open only to the
// pools of emitters that have set no uniform.
func (c *Canvas) addUserPool(open *batch, pool *mesh.Pool) *batch {
	if open == nil || open.user == nil || !open.user.Item.PaintsLike(pool.Item) || len(open.user.Uniforms)+len(pool.Uniforms) > 0 {
		page := c.pages.Find(pool.Item.Layer.Atlas).Page
		c.batches = append(c.batches, batch{pieces: backend.Range{From: c.builder.Cut()}, page: page, user: pool})
		open = &c.batches[len(c.batches)-1]
	}
	pool.Encoding = mesh.User
	c.builder.Add(pool)
	open.pieces.To = c.builder.Pieces()
	return open
}

// drawUserBatch draws the pools of a layer with its own shader.
func (c *Canvas) drawUserBatch(b *batch, depth *ebiten.Image) error {
	item, u := b.user.Item, &c.userUniforms
	l := item.Layer
	p, err := c.programFor(l.UserShader.Source)
	if err != nil {
		return err
	}
	for i := range p.floats {
		clear(p.floats[i])
		clear(p.ints[i])
	}
	p.set(l.UserShader.Source, l.Shader.Uniforms)
	p.set(l.UserShader.Source, b.user.Uniforms)

	origin := c.pages.Find(l.Atlas).Origin
	u.look = look{
		origin: kernel.Vec2{X: float32(origin.X), Y: float32(origin.Y)}, cell: l.Rules.Cell, book: l.Rules.Book,
		flags: float32(item.Flags() & paintFlags), softness: l.Rules.Softness,
	}
	u.surface, u.depthAxes, u.depthOffset, u.recoloring, u.second = item.View.Surface, item.View.DepthAxes, item.View.DepthOffset, item.View.Recolor, kernel.Vec4{}
	if u.multiplies[0] = 0; l.Operator() == effect.Multiply {
		u.multiplies[0] = 1
	}
	p.options.Blend, p.options.Images = c.blend(l.Operator()), [4]*ebiten.Image{b.page.Texture, depth}
	if second := l.UserShader.Image; second != nil {
		at, size := c.pages.Find(second), second.Cell()
		u.second = kernel.Vec4{X: float32(at.Origin.X), Y: float32(at.Origin.Y), Z: float32(size.X), W: float32(size.Y)}
		p.options.Images[2] = at.Page.Texture
	}
	c.drawPieces(b.pieces, p.shader, &p.options)
	p.options.Images = [4]*ebiten.Image{}
	return nil
}

// moreShaders are those that a layer is drawn with besides the usual ones.
func (c *Canvas) moreShaders(l *effect.Layer, pixelArt bool) (shaders []func() (*ebiten.Shader, error)) {
	if pixelArt {
		shaders = append(shaders, pixelArtShader)
	}
	if l.Gas != nil {
		shaders = append(shaders, gasShader)
	}
	if l.UserShader != nil {
		shaders = append(shaders, func() (*ebiten.Shader, error) {
			p, err := c.programFor(l.UserShader.Source)
			if err != nil {
				return nil, err
			}
			return p.shader, nil
		})
	}
	return shaders
}
