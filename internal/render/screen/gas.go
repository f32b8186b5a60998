package screen

import (
	_ "embed"
	"fmt"
	"image"
	"slices"
	"sync"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/generated"
	"github.com/hibana-go/hibana/internal/render"
)

var (
	//go:embed gas.kage
	gasSource string

	gasShader = sync.OnceValues(func() (*ebiten.Shader, error) {
		shader, err := ebiten.NewShader(generated.Kage(slices.Concat(generated.Painting, []string{"gasink"}), sampleSource, gasSource))
		if err != nil {
			return nil, fmt.Errorf("compiling the shader of gases: %w", err)
		}
		return shader, nil
	})
)

// gases is what a canvas keeps for drawing gases.
type gases struct {
	// uploads hold the pictures of gases that are not in Kage.
	uploads     []gasUpload
	gasColors   kernel.GasColors
	gasRecolor  [1]kernel.Vec4
	gasUniforms map[string]any // slices of those two
}

type gasUpload struct {
	picture  *backend.GasPicture
	revision uint64
	image    *ebiten.Image
	unused   int // ticks
}

// AgeGases frees the images of gases that have not been drawn for a second or so.
func (c *Canvas) AgeGases() {
	const kept = 60 // ticks
	for i := range c.uploads {
		c.uploads[i].unused++
	}
	c.uploads = slices.DeleteFunc(c.uploads, func(u gasUpload) bool {
		if u.unused > kept {
			u.image.Deallocate()
		}
		return u.unused > kept
	})
}

// gasImage returns a gas's picture as Ebitengine's, or nil if none has arrived yet.
func (c *Canvas) gasImage(p *backend.GasPicture) (*ebiten.Image, error) {
	_, onWebGPU := p.Backend.(backend.Painter)
	late := onWebGPU && !backend.CanWait
	picture, err := p.Image(!late)
	pixels, onHost := picture.(*image.RGBA)
	if err != nil || !onHost {
		img, _ := picture.(*ebiten.Image)
		return img, err
	}
	i := slices.IndexFunc(c.uploads, func(u gasUpload) bool { return u.picture == p })
	if i < 0 {
		img, err := textures{}.NewTexture(p.Size)
		if err != nil {
			return nil, err
		}
		i, c.uploads = len(c.uploads), append(c.uploads, gasUpload{picture: p, image: img})
	}
	u := &c.uploads[i]
	if u.unused = 0; u.revision != p.Revision || late {
		u.image.WritePixels(pixels.Pix[:4*p.Size.X*p.Size.Y])
		if u.revision = p.Revision; onWebGPU {
			c.Stats.ReadbackPixels += p.Size.X * p.Size.Y
		}
	}
	return u.image, nil
}

func (c *Canvas) drawGas(e *render.Entry) error {
	shader, err := gasShader()
	if err != nil {
		return err
	}
	img, err := c.gasImage(e.Gas.Picture)
	bounds := c.Target.Bounds()
	area := e.Gas.Covered(bounds.Size())
	if img == nil || area.Empty() {
		return err
	}
	moved, same := e.Gas.Picture.Moved()
	if !same {
		return nil
	}
	if c.gasColors, c.gasRecolor[0] = e.Layer.GasRules.Colors, e.View.Recolor; c.gasUniforms == nil {
		floats := func(table []kernel.Vec4) []float32 { return unsafe.Slice(&table[0].X, 4*len(table)) }
		c.gasUniforms = map[string]any{"FlameColors": floats(c.gasColors.Flame[:]), "SmokeColors": floats(c.gasColors.Smoke[:]), "RecolorTo": floats(c.gasRecolor[:])}
	}
	c.rectangles.reset()
	vertices, toPicture := c.rectangles.add(area.Add(bounds.Min), area.Min), e.Gas.ToTarget.Inverse()
	tint, parts := e.View.Tint, e.Gas.Parts
	for i := range vertices {
		v := &vertices[i]
		x, y := toPicture.Apply(float64(v.SrcX), float64(v.SrcY))
		v.SrcX, v.SrcY = float32(x+float64(moved.X)), float32(y+float64(moved.Y))
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = tint.X*tint.W, tint.Y*tint.W, tint.Z*tint.W, min(tint.W, 1)
		v.Custom0, v.Custom1, v.Custom2 = parts.X, parts.Y, parts.Z
	}
	options := ebiten.DrawTrianglesShaderOptions{Uniforms: c.gasUniforms, Images: [4]*ebiten.Image{img}}
	c.Target.DrawTrianglesShader32(vertices, c.rectangles.indices, shader, &options)
	c.Stats.DrawCalls++
	return nil
}
