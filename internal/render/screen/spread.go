package screen

import (
	"cmp"
	_ "embed"
	"image"
	"math/bits"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/render"
)

var (
	//go:embed levels.kage
	levelsSource string
	//go:embed shrink.kage
	shrinkSource string
	//go:embed enlarge.kage
	enlargeSource string
	//go:embed source.kage
	roundingSource string

	shrinkShader, enlargeShader          = compile(levelsSource + shrinkSource), compile(levelsSource + enlargeSource)
	sourcePlainShader, sourceMixedShader = compile(rounding(plainSource)), compile(rounding(mixedSource))
)

// rounding makes a quad shader suit a source.
func rounding(source string) string {
	return roundingSource + strings.ReplaceAll(source, "Ink(", "roundedInk(uv, ")
}

// pyramid is the images that make the maps. The emissions use them in turn, and only
// a spread's box of each means anything.
type pyramid struct {
	sources [render.Grades]*ebiten.Image
	// sized has every source, by grade and size. The last bits of a quad's uv depend on the size
	// of its target, and roundedInk magnifies them, so a source's size must not depend on the past.
	sized map[sourceKey]*ebiten.Image
	// These are by level, from 1. shrunk has the source blurred, and summed has that and all
	// coarser levels.
	shrunk, summed [render.MaxLevels + 1]*ebiten.Image
	maps           [effect.Emissions]*ebiten.Image
	// filled says which maps hold anything.
	filled [effect.Emissions]bool
}

type sourceKey struct {
	grade int
	size  image.Point
}

// sourceFor returns the image for a source. Its sides are powers of two, so that few are ever made.
func (p *pyramid) sourceFor(grade int, size image.Point) *ebiten.Image {
	const least = 128 // pixels
	side := func(length int) int { return max(1<<bits.Len(uint(max(length, 1)-1)), least) }
	key := sourceKey{grade, image.Pt(side(size.X), side(size.Y))}
	if p.sized == nil {
		p.sized = map[sourceKey]*ebiten.Image{}
	}
	if p.sized[key] == nil {
		p.sized[key] = newImage(key.size)
	}
	return p.sized[key]
}

// beginSource sends drawing to a clear source.
func (c *Canvas) beginSource(s *render.Spread, grade int) {
	c.sources[grade] = c.sourceFor(grade, s.Size)
	if !s.Box.Empty() {
		part := c.sources[grade].RecyclableSubImage(s.Box)
		part.Clear()
		part.Recycle()
	}
	c.outer, c.Target, c.inSource = c.Target, c.sources[grade], true
}

// blur makes an emission's map from its sources.
func (c *Canvas) blur(s *render.Spread, kind effect.Emission) error {
	if c.filled[kind] = false; len(s.Areas) == 0 {
		return nil
	}
	shrink, err := shrinkShader()
	if err != nil {
		return err
	}
	enlarge, err := enlargeShader()
	if err != nil {
		return err
	}
	from, factors := [2]*ebiten.Image(c.sources), [2]float32(s.Ranges)
	if factors[0] == 0 {
		from, factors = [2]*ebiten.Image{from[1]}, [2]float32{factors[1]}
	}
	for level := 1; level <= s.Levels; level++ {
		c.drawLevel(&c.shrunk[level], s, level, shrink, from, factors)
		from, factors = [2]*ebiten.Image{c.shrunk[level]}, [2]float32{}
	}
	weight := s.Weights[s.Levels-1]
	for level := s.Levels - 1; level > 0; level-- {
		c.drawLevel(&c.summed[level], s, level, enlarge, [2]*ebiten.Image{from[0], c.shrunk[level]}, [2]float32{weight, s.Weights[level-1]})
		from[0], weight = c.summed[level], 1
	}
	c.drawLevel(&c.maps[kind], s, 0, enlarge, from, [2]float32{weight})
	c.filled[kind] = true
	return nil
}

// drawLevel clears the spread's box of a level's image, and paints its areas, in one call.
func (c *Canvas) drawLevel(dst **ebiten.Image, s *render.Spread, level int, shader *ebiten.Shader, from [2]*ebiten.Image, factors [2]float32) {
	r, box := &c.rectangles, render.AtLevel(s.Box, level)
	r.reset()
	for i := range r.add(box, box.Min) {
		r.vertices[i].ColorA = 0
	}
	for _, cells := range s.Areas {
		area := render.AtLevel(cells, level)
		vertices := r.add(area, area.Min)
		for i := range vertices {
			vertices[i].Custom0, vertices[i].Custom1 = factors[0], factors[1]
		}
	}
	*dst = atLeast(*dst, s.Size.Div(1<<level))
	c.shade(*dst, shader, ebiten.BlendCopy, from)
}

// shade draws the rectangles that have been added with a shader.
func (c *Canvas) shade(dst *ebiten.Image, shader *ebiten.Shader, blend ebiten.Blend, from [2]*ebiten.Image) {
	if r := &c.rectangles; len(r.indices) > 0 {
		// A sampler with no image keeps its last texture, and WebGL refuses the draw if that is dst.
		images := [4]*ebiten.Image{from[0], cmp.Or(from[1], from[0])}
		dst.DrawTrianglesShader32(r.vertices, r.indices, shader, &ebiten.DrawTrianglesShaderOptions{Blend: blend, Images: images})
		c.Stats.DrawCalls++
	}
}
