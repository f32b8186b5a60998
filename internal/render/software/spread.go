package software

import (
	"image"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
)

// level is one size of a blurred source.
type level struct {
	pixels []kernel.Vec3
	width  int
}

// reset makes the level a dark one of a size.
func (l *level) reset(size image.Point) {
	l.pixels, l.width = slices.Grow(l.pixels[:0], size.X*size.Y)[:size.X*size.Y], size.X
	clear(l.pixels)
}

func (l *level) row(y int) []kernel.Vec3 { return l.pixels[y*l.width:][:l.width] }

// pyramid makes the maps. The emissions use it in turn.
type pyramid struct {
	sources [render.Grades]image.RGBA
	// levels is indexed from 1. A map is level 0, and has no pixels if it is all dark.
	levels [render.MaxLevels + 1]level
	maps   [effect.Emissions]level
}

// blur makes an emission's map from its sources.
func (p *pyramid) blur(s *render.Spread, kind effect.Emission) {
	if p.maps[kind].reset(image.Point{}); len(s.Areas) == 0 {
		return
	}
	p.levels[0] = p.maps[kind]
	for n := range s.Levels + 1 {
		p.levels[n].reset(s.Size.Div(1 << n))
	}
	for _, cells := range s.Areas {
		p.readSources(s, cells)
	}
	for n := 1; n <= s.Levels; n++ {
		for _, cells := range s.Areas {
			shrink(&p.levels[n], &p.levels[n-1], render.AtLevel(cells, n))
		}
	}
	coarseWeight := s.Weights[s.Levels-1]
	for n := s.Levels - 1; n >= 0; n-- {
		weight := float32(0)
		if n > 0 {
			weight = s.Weights[n-1]
		}
		for _, cells := range s.Areas {
			enlarge(&p.levels[n], &p.levels[n+1], render.AtLevel(cells, n), weight, coarseWeight)
		}
		coarseWeight = 1
	}
	p.maps[kind], p.levels[0] = p.levels[0], level{}
}

// readSources sums the grades into level 0.
func (p *pyramid) readSources(s *render.Spread, area image.Rectangle) {
	for grade, full := range s.Ranges {
		for y := area.Min.Y; y < area.Max.Y && full > 0; y++ {
			row := p.levels[0].row(y)
			for x := area.Min.X; x < area.Max.X; x++ {
				c := p.sources[grade].RGBAAt(x, y)
				row[x] = row[x].Add(kernel.Vec3{X: float32(c.R), Y: float32(c.G), Z: float32(c.B)}.Scale(full / 255))
			}
		}
	}
}

// shrink makes an area of a level from one of twice its size.
func shrink(coarse, fine *level, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := coarse.row(y)
		for j, down := range render.BlurTaps {
			from := fine.row(2*y - 2 + j)
			for x := area.Min.X; x < area.Max.X; x++ {
				var sum kernel.Vec3
				for i, across := range render.BlurTaps {
					sum = sum.Add(from[2*x-2+i].Scale(across))
				}
				row[x] = row[x].Add(sum.Scale(down))
			}
		}
	}
}

// enlarge weighs an area of a level, and adds to it one of half its size.
func enlarge(fine, coarse *level, area image.Rectangle, fineWeight, coarseWeight float32) {
	// tap is the weight of one of the three nearest coarse pixels, along one axis.
	tap := func(at, nearest int) float32 { return 2 * render.BlurTaps[4+at&1-2*nearest] }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := fine.row(y)
		for x := area.Min.X; x < area.Max.X; x++ {
			row[x] = row[x].Scale(fineWeight)
		}
		for j := range 3 {
			from, down := coarse.row(y/2-1+j), tap(y, j)*coarseWeight
			for x := area.Min.X; x < area.Max.X; x++ {
				near := from[x/2-1:][:3]
				row[x] = row[x].Add(near[0].Scale(tap(x, 0)).Add(near[1].Scale(tap(x, 1))).Add(near[2].Scale(tap(x, 2))).Scale(down))
			}
		}
	}
}

// at filters a spread's map at a pixel of the target.
func (l *level) at(s *render.Spread, x, y int) kernel.Vec3 {
	if len(l.pixels) == 0 {
		return kernel.Vec3{}
	}
	u, v := s.FromTarget.Apply(float64(x)+0.5, float64(y)+0.5)
	left, top := math.Floor(u-0.5), math.Floor(v-0.5)
	mix := func(a, b kernel.Vec3, t float64) kernel.Vec3 { return a.Add(b.Sub(a).Scale(float32(t))) }
	upper, lower := l.row(int(top))[int(left):], l.row(int(top) + 1)[int(left):]
	return mix(mix(upper[0], upper[1], u-0.5-left), mix(lower[0], lower[1], u-0.5-left), v-0.5-top)
}
