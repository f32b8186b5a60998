package software

import (
	"image"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
)

// lights is the state of glow and light. It follows the shaders of package screen.
type lights struct {
	pyramid
	outer *image.RGBA // the real target, while a source or lit entries are being drawn
	// unlit holds lit entries until the light is put on them.
	unlit image.RGBA
	pass  lightPass
}

// cropOf is the pixels that are kept of an entry with an area, on whatever the target is now.
func (c *Canvas) cropOf(plan *render.Plan, area image.Rectangle) image.Rectangle {
	if plan.Unculled {
		return image.Rectangle{Max: c.Target.Rect.Size()}
	}
	return area
}

// doLight takes a step of glow or light.
func (c *Canvas) doLight(plan *render.Plan, step render.Step) {
	areas := c.pass.areas[:0]
	switch step.Kind {
	case render.BeginSource:
		blank(&c.sources[step.To], plan.Spreads[step.From].Size)
		c.outer, c.Target = c.Target, &c.sources[step.To]
	case render.EndSource:
		c.Target, c.outer = c.outer, nil
	case render.Blur:
		c.blur(&plan.Spreads[step.From], effect.Emission(step.From))
	case render.BeginLit:
		blank(&c.unlit, plan.Size)
		c.outer, c.Target = c.Target, &c.unlit
	case render.EndLit:
		c.Target, c.outer = c.outer, nil
		areas = append(areas, render.Part(plan.LitAreas, step.Range)...)
	case render.LightTarget, render.WriteLight:
		for y := 0; y < plan.Size.Y; y += bandHeight {
			areas = append(areas, image.Rect(0, y, plan.Size.X, min(y+bandHeight, plan.Size.Y)))
		}
	case render.AddGlow:
		for _, cells := range plan.Spreads[effect.Glow].Areas {
			if area := plan.Spreads[effect.Glow].OnTarget(cells, plan.Size); !area.Empty() {
				areas = append(areas, area)
			}
		}
	default:
	}
	if len(areas) > 0 {
		c.pass = lightPass{c, plan, step.Kind, areas}
		c.Sources.Workers.Run(&c.pass, len(areas))
	}
}

// lightPass puts glow or light on some areas of the target, on several cores.
type lightPass struct {
	canvas *Canvas
	plan   *render.Plan
	kind   render.StepKind
	areas  []image.Rectangle
}

// Do takes one area.
func (p *lightPass) Do(_, number int) {
	area := p.areas[number]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.canvas.row(area, y)
		for x := area.Min.X; x < area.Max.X; x++ {
			p.paint((*[4]byte)(row[4*(x-area.Min.X):]), x, y)
		}
	}
}

func (p *lightPass) paint(pixel *[4]byte, x, y int) {
	times := func(value byte, light int) int { return min((int(value)*light+127)/255, 255) }
	switch p.kind {
	case render.AddGlow:
		for i, glow := range dithered(p.canvas.maps[effect.Glow].at(&p.plan.Spreads[effect.Glow], x, y), x, y, 1) {
			glow = min(glow, 255)
			pixel[i] = byte(glow + less(pixel[i], byte(glow)))
		}
	case render.LightTarget:
		for i, light := range p.light(x, y) {
			pixel[i] = byte(times(pixel[i], light))
		}
	case render.EndLit:
		lit := [4]byte(p.canvas.unlit.Pix[p.canvas.unlit.PixOffset(x, y):])
		if lit == [4]byte{} {
			return
		}
		for i, light := range p.light(x, y) {
			pixel[i] = byte(min(times(lit[i], light)+less(pixel[i], lit[3]), 255))
		}
		pixel[3] = lit[3] + byte(less(pixel[3], lit[3]))
	default:
		light := p.light(x, y)
		*pixel = [4]byte{byte(min(light[0], 255)), byte(min(light[1], 255)), byte(min(light[2], 255)), 255}
	}
}

// light is that at a pixel, where 255 leaves a channel as it is.
func (p *lightPass) light(x, y int) [3]int {
	given := p.canvas.maps[effect.Light].at(&p.plan.Spreads[effect.Light], x, y)
	// Ambient light alone is flat, and stays so.
	return dithered(limited(p.plan.Ambient.Add(rolledOff(given))), x, y, min((given.X+given.Y+given.Z)*255, 1))
}

// rolledOff bends strong light toward a ceiling, and keeps its hue. The ceiling is 2 for
// white, and less for a colour, so that no channel is more than 1 above the least.
func rolledOff(light kernel.Vec3) kernel.Vec3 {
	if light.X <= 0.5 && light.Y <= 0.5 && light.Z <= 0.5 {
		return light
	}
	most := max(light.X, light.Y, light.Z)
	ceiling := 1 / max(1-min(light.X, light.Y, light.Z)/most, 0.5)
	knee := min(0.5*ceiling/most, 1)
	return light.Scale(knee * (2 - knee))
}

// limited is all that one blend of a GPU can multiply by.
func limited(light kernel.Vec3) kernel.Vec3 {
	if light.X <= 1 && light.Y <= 1 && light.Z <= 1 {
		return light
	}
	most := 1 + min(light.X, light.Y, light.Z, 1)
	return kernel.Vec3{X: min(light.X, most), Y: min(light.Y, most), Z: min(light.Z, most)}
}

// dithered rounds a colour to 255ths, up or down by a pattern of a pixel's position, so
// that a slow gradient has no bands. At an amount of 0 it rounds to the nearest.
func dithered(color kernel.Vec3, x, y int, amount float32) [3]int {
	threshold := 0.5 + amount*((float32((x*193+y*146)&255)+0.5)/256-0.5)
	return [3]int{int(color.X*255 + threshold), int(color.Y*255 + threshold), int(color.Z*255 + threshold)}
}
