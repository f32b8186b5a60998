package screen

import (
	_ "embed"
	"image"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/render"
)

var (
	//go:embed glow.kage
	glowSource string
	//go:embed light.kage
	lightSource string

	glowShader, lightShader = compile(levelsSource + glowSource), compile(levelsSource + lightSource)
)

// lights is the state of glow and light.
type lights struct {
	pyramid
	outer    *ebiten.Image // the real target, while a source or lit entries are being drawn
	inSource bool
	// unlit holds lit entries until the light is put on them.
	unlit *ebiten.Image
}

// lightUse is what light.kage paints.
type lightUse int

const (
	// asFactor is the light in two parts, a colour and a grey, so that it can pass 1.
	asFactor lightUse = iota
	// onImage is image 1 under the light.
	onImage
	asMap
)

var lightBlends = [...]ebiten.Blend{
	asFactor: keepingAlpha(ebiten.BlendFactorDestinationColor, ebiten.BlendOperationAdd, ebiten.BlendFactorSourceAlpha),
	onImage:  ebiten.BlendSourceOver,
	asMap:    ebiten.BlendCopy,
}

// doLight takes a step of glow or light.
func (c *Canvas) doLight(plan *render.Plan, step render.Step) error {
	whole := [...]image.Rectangle{{Max: plan.Size}}
	switch step.Kind {
	case render.BeginSource:
		c.beginSource(&plan.Spreads[step.From], step.To)
	case render.EndSource:
		c.Target, c.outer, c.inSource = c.outer, nil, false
	case render.Blur:
		return c.blur(&plan.Spreads[step.From], effect.Emission(step.From))
	case render.BeginLit:
		c.beginLit(plan.Size, render.Part(plan.LitAreas, step.Range))
	case render.EndLit:
		c.Target, c.outer = c.outer, nil
		return c.drawLight(plan, render.Part(plan.LitAreas, step.Range), onImage)
	case render.LightTarget:
		return c.drawLight(plan, whole[:], asFactor)
	case render.WriteLight:
		return c.drawLight(plan, whole[:], asMap)
	case render.AddGlow:
		return c.drawGlow(plan)
	default:
	}
	return nil
}

// beginLit sends drawing to an image that is clear in some areas.
func (c *Canvas) beginLit(size image.Point, areas []image.Rectangle) {
	c.unlit = atLeast(c.unlit, size)
	c.rectangles.reset()
	for _, area := range areas {
		c.rectangles.add(area, image.Point{})
	}
	// Any image will do as the source, since the blend ignores it.
	c.maps[effect.Light] = atLeast(c.maps[effect.Light], image.Pt(1, 1))
	c.drawRectangles(c.unlit, c.maps[effect.Light], ebiten.BlendClear)
	c.outer, c.Target = c.Target, c.unlit
}

// addMapped adds an area of the target, with its place in a spread's map as the source.
// It returns the new vertices.
func (c *Canvas) addMapped(s *render.Spread, area image.Rectangle) []ebiten.Vertex {
	vertices := c.rectangles.add(area.Add(c.Target.Bounds().Min), area.Min)
	for i := range vertices {
		v := &vertices[i]
		x, y := s.FromTarget.Apply(float64(v.SrcX), float64(v.SrcY))
		v.SrcX, v.SrcY, v.Custom0, v.Custom1 = float32(x), float32(y), v.SrcX, v.SrcY
	}
	return vertices
}

func (c *Canvas) drawLight(plan *render.Plan, areas []image.Rectangle, use lightUse) error {
	shader, err := lightShader()
	if err != nil {
		return err
	}
	c.rectangles.reset()
	for _, area := range areas {
		vertices := c.addMapped(&plan.Spreads[effect.Light], area)
		for i := range vertices {
			v := &vertices[i]
			if v.ColorR, v.ColorG, v.ColorB, v.Custom2 = plan.Ambient.X, plan.Ambient.Y, plan.Ambient.Z, float32(use); !c.filled[effect.Light] {
				v.ColorA = 0
			}
		}
	}
	c.maps[effect.Light] = atLeast(c.maps[effect.Light], image.Pt(1, 1))
	c.shade(c.Target, shader, lightBlends[use], [2]*ebiten.Image{c.maps[effect.Light], c.unlit})
	return nil
}

func (c *Canvas) drawGlow(plan *render.Plan) error {
	shader, err := glowShader()
	if err != nil || !c.filled[effect.Glow] {
		return err
	}
	s := &plan.Spreads[effect.Glow]
	c.rectangles.reset()
	for _, cells := range s.Areas {
		if area := s.OnTarget(cells, plan.Size); !area.Empty() {
			c.addMapped(s, area)
		}
	}
	c.shade(c.Target, shader, blends[effect.Screen], [2]*ebiten.Image{c.maps[effect.Glow]})
	return nil
}

// lightShaders are those that a layer's glow and light need.
func lightShaders(l *effect.Layer) (shaders []func() (*ebiten.Shader, error)) {
	if l.Glow > 0 || l.Light > 0 {
		shaders = append(shaders, sourcePlainShader, sourceMixedShader, shrinkShader, enlargeShader)
	}
	if l.Glow > 0 {
		shaders = append(shaders, glowShader)
	}
	if l.Light > 0 || l.Lit {
		shaders = append(shaders, lightShader)
	}
	return shaders
}

func (l *lights) appendLightImages(images []*ebiten.Image) []*ebiten.Image {
	return append(slices.Concat(images, slices.Collect(maps.Values(l.sized)), l.shrunk[:], l.summed[:], l.maps[:]), l.unlit)
}
