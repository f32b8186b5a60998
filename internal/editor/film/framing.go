package film

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// An emitter's own bounds cover all that it could draw, which is often many
// times what it does. So an effect is framed by playing it: once to see where
// its particles go, and again to see where their light falls.

// A Framing is where and when an effect is best seen.
type Framing struct {
	Box     emitters.Bounds
	fullest float64 // the moment at which it shows most
	last    float64 // the last moment at which more than a trace shows
	Visible bool
}

// Frame looks at the effect at each of the moments, which are in order.
func Frame(effect *particles.Effect, seed uint64, moments []float64, progress func(float64)) (Framing, error) {
	effect = withoutShaders(effect)
	rough, area, err := particleBox(effect, seed, moments, func(done float64) { progress(done / 2) })
	result := Framing{Box: rough, fullest: moments[len(moments)-1]}
	if err != nil {
		return result, err
	}
	// Particles that cover one another many times over are drawn smaller, or
	// framing them would take far longer than the picture does.
	const mostFill, leastSide, mostSide = 1 << 28, 32, 256 // pixels
	longest := max(rough.MaxX-rough.MinX, rough.MaxY-rough.MinY)
	side := int(min(max(longest*math.Sqrt(mostFill/area), leastSide), mostSide))
	var (
		probe         = image.NewRGBA(image.Rect(0, 0, side, side))
		options       = emitters.DrawOptions{GeoM: Camera(rough, min(Fit(rough, probe.Rect.Max), 1), probe.Rect.Max)}
		columns, rows = make(profile, side), make(profile, side)
		most          float64
	)
	err = Play(effect, seed, moments, func(done float64) { progress(0.5 + done/2) }, func(s *Stage, i int) error {
		clear(probe.Pix)
		err := s.System.Render(probe, &options)
		fullness := measure(probe, columns, rows)
		if fullness > most {
			most, result.fullest, result.Visible = fullness, moments[i], true
		}
		if fullness > most/200 {
			result.last = moments[i]
		}
		return err
	})
	hazy := slices.ContainsFunc(effect.Layers, func(l particles.Layer) bool { return l.Distortion > 0 })
	if result.Visible {
		options.GeoM.Invert()
		left, right := columns.extent(options.GeoM.Element(0, 0))
		top, bottom := rows.extent(options.GeoM.Element(1, 1))
		result.Box.MinX, result.Box.MinY = options.GeoM.Apply(left, top)
		result.Box.MaxX, result.Box.MaxY = options.GeoM.Apply(right, bottom)
	}
	result.Visible = result.Visible || hazy
	return result, err
}

// withoutShaders lets Render draw every layer, as its plain sprite.
func withoutShaders(effect *particles.Effect) *particles.Effect {
	plain := *effect
	plain.Layers = slices.Clone(effect.Layers)
	for i := range plain.Layers {
		plain.Layers[i].Shader = particles.Shader{}
	}
	return &plain
}

// particleBox covers the particles at each of the moments. area is about
// how many pixels they draw in all, at a zoom of 1.
func particleBox(effect *particles.Effect, seed uint64, moments []float64, progress func(float64)) (box emitters.Bounds, area float64, err error) {
	far := math.Inf(1)
	box = emitters.Bounds{MinX: far, MinY: far, MaxX: -far, MaxY: -far}
	var live []particles.Particle
	err = Play(effect, seed, moments, progress, func(s *Stage, _ int) (err error) {
		for i, l := range effect.Layers {
			if live, err = s.Emitter.Pool(i).Read(live[:0]); err != nil {
				return err
			}
			var origin particles.Vec2
			if l.Space == particles.SpaceLocal {
				origin.X, origin.Y = s.Emitter.Position()
			}
			radius := max(spriteRadius(l), 1)
			area += 2 * radius * radius * float64(len(live))
			for _, p := range live {
				x, y := origin.X+p.Position.X, origin.Y+p.Position.Y
				extent := radius + math.Hypot(p.Velocity.X, p.Velocity.Y)*min(l.Stretch, p.Age)
				box.MinX, box.MaxX = min(box.MinX, x-extent), max(box.MaxX, x+extent)
				box.MinY, box.MaxY = min(box.MinY, y-extent), max(box.MaxY, y+extent)
			}
		}
		return nil
	})
	if box.Empty() { // there were no particles
		box = emitters.Bounds{MinX: -1, MinY: -1, MaxX: 1, MaxY: 1}
	}
	return box, area, err
}

// spriteRadius is about how far a layer's largest particle reaches from its centre.
func spriteRadius(l particles.Layer) float64 {
	peak := func(c particles.Curve) float64 {
		most := c.At(0)
		for _, key := range c {
			most = max(most, key.Value)
		}
		return most
	}
	width, aspect := cmp.Or(l.Size.Max, 16), 1.0
	if l.SizeTo != nil {
		width = max(width, width+(l.SizeTo.To.Max-width)*peak(l.SizeTo.Ease))
	}
	if l.Sprite != nil {
		size := fields.BoundsOf(l.Sprite).Size()
		aspect = float64(size.Y*max(l.Flipbook.Columns, 1)) / float64(size.X*max(l.Flipbook.Rows, 1))
	}
	return max(width*peak(l.SizeOverLife), 0) * math.Hypot(1, cmp.Or(l.Aspect, aspect)*peak(l.AspectOverLife)) / 2
}

// A profile is the light in each column, or each row, of an image.
type profile []float64

// measure adds an image's light and cover to the profiles, and returns how full
// of detail the image is, so that a flash counts for less than its sparks.
func measure(img *image.RGBA, columns, rows profile) (fullness float64) {
	for y := range rows {
		last := 0.0
		for x := range columns {
			c := img.RGBAAt(x, y)
			light := float64(max(c.R, c.G, c.B, c.A))
			columns[x], rows[y] = columns[x]+light, rows[y]+light
			fullness, last = fullness+math.Abs(light-last), light
		}
	}
	return fullness
}

// extent returns the cells that hold all but a trace of the light, given how
// many of the world's pixels a cell is. Fitting an effect that is wider than a
// screen would leave nothing large enough to see, so its brightest part is taken.
func (p profile) extent(cell float64) (from, to float64) {
	const trace, widest, cropped = 0.0005, 2048, 1024 // a fraction at each side; pixels
	before := make([]float64, len(p)+1)
	for i, light := range p {
		before[i+1] = before[i] + light
	}
	total := before[len(p)]
	first := slices.IndexFunc(before, func(sum float64) bool { return sum > trace*total }) - 1
	end := slices.IndexFunc(before, func(sum float64) bool { return sum >= (1-trace)*total })
	if float64(end-first)*cell > widest {
		span, best := int(math.Ceil(cropped/cell)), first
		for i := first; i+span <= end; i++ {
			if before[i+span]-before[i] > before[best+span]-before[best] {
				best = i
			}
		}
		first, end = best, best+span
	}
	return float64(first - 1), float64(end + 1)
}

// Fit returns the zoom at which the box fills an image, but for a margin.
func Fit(box emitters.Bounds, size image.Point) float64 {
	const filled = 0.92
	return filled * min(float64(size.X)/(box.MaxX-box.MinX), float64(size.Y)/(box.MaxY-box.MinY))
}

// Camera puts the middle of the box in the middle of an image.
func Camera(box emitters.Bounds, zoom float64, size image.Point) (geoM ebiten.GeoM) {
	geoM.Translate(-(box.MinX+box.MaxX)/2, -(box.MinY+box.MaxY)/2)
	geoM.Scale(zoom, zoom)
	geoM.Translate(float64(size.X)/2, float64(size.Y)/2)
	return geoM
}
