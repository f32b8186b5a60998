package formats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/particles"
)

// A gdxSection is the lines under one header.
type gdxSection struct {
	words map[string]string
	curve particles.Curve
}

func (s gdxSection) number(key string) float64 {
	value, _ := strconv.ParseFloat(s.words[key], 64)
	return value
}

func (s gdxSection) is(key string) bool { return s.words[key] == "true" }

func (s gdxSection) active() bool { return s.words["active"] != "false" }

// A gdxDraw is a value whose low and high have been drawn.
type gdxDraw struct {
	low, change float64
	curve       particles.Curve
}

func (s gdxSection) draw(r *rand.Rand) gdxDraw {
	within := func(name string) float64 {
		return s.number(name+"Min") + r.Float64()*(s.number(name+"Max")-s.number(name+"Min"))
	}
	if !s.active() {
		return gdxDraw{}
	}
	v := gdxDraw{within("low"), within("high"), s.curve}
	if !s.is("relative") {
		v.change -= v.low
	}
	return v
}

func (v gdxDraw) at(t float64) float64 { return v.low + v.change*v.curve.At(t) }

func gdxSteppers(text string) func(*rand.Rand) []stepper {
	var emitters []map[string]gdxSection
	var words map[string]string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if title := strings.Trim(line, "- "); strings.HasPrefix(line, "- ") {
			if title == "Delay" {
				emitters = append(emitters, map[string]gdxSection{})
			}
			words = map[string]string{}
			emitters[len(emitters)-1][title] = gdxSection{words: words}
		} else if key, value, ok := strings.Cut(line, ": "); ok && words != nil {
			words[key] = value
		}
	}
	for _, sections := range emitters {
		for title, s := range sections {
			for i := range int(s.number("scalingCount")) {
				s.curve = append(s.curve, particles.Key{At: s.number(fmt.Sprint("timeline", i)), Value: s.number(fmt.Sprint("scaling", i))})
			}
			sections[title] = s
		}
	}
	return func(r *rand.Rand) (steppers []stepper) {
		for _, sections := range emitters {
			e := &gdxReference{Rand: r, file: sections}
			e.startCycle()
			steppers = append(steppers, e.step)
		}
		return steppers
	}
}

// A gdxReference is a libGDX emitter. Its times are in milliseconds, and y is up.
type gdxReference struct {
	*rand.Rand
	file map[string]gdxSection
	live []gdxParticle

	frame                                 int
	begun                                 bool
	delay, duration, waited, played, owed float64
	emission, life, offset, width, height gdxDraw
}

type gdxParticle struct {
	position                    complex128
	age, life                   float64
	speed, angle, wind, gravity gdxDraw
}

func (e *gdxReference) draw(title string) gdxDraw { return e.file[title].draw(e.Rand) }

func (e *gdxReference) startCycle() {
	e.played -= e.duration
	e.waited, e.delay, e.duration = 0, e.draw("Delay").low, e.draw("Duration").low
	e.emission, e.life, e.offset = e.draw("Emission"), e.draw("Life"), e.draw("Life Offset")
	e.width, e.height = e.draw("Spawn Width"), e.draw("Spawn Height")
}

func (e *gdxReference) step(into *cloud) {
	e.frame++
	passed := float64(e.frame*1000/hertz - (e.frame-1)*1000/hertz) // whole milliseconds
	e.emit(passed)
	for i := range e.live {
		e.move(&e.live[i], passed)
	}
	e.live = slices.DeleteFunc(e.live, func(p gdxParticle) bool { return p.age >= p.life })
	for _, p := range e.live {
		into.add(yUp(p.position))
	}
}

func (e *gdxReference) emit(passed float64) {
	if e.waited < e.delay {
		e.waited += passed
		return
	}
	if !e.begun {
		e.begun = true
		e.bear(1)
	}
	switch {
	case e.played < e.duration:
		e.played += passed
	case e.file["Options"].is("continuous"):
		e.startCycle()
	default:
		return
	}
	e.owed += passed
	if rate := e.emission.at(e.played / e.duration); rate > 0 {
		e.bear(int(e.owed * rate / 1000))
		e.owed = math.Floor(math.Mod(e.owed, 1000/rate))
	}
	e.bear(int(e.file["Count"].number("min")) - len(e.live))
}

func (e *gdxReference) bear(count int) {
	progress := e.played / e.duration
	for range min(count, int(e.file["Count"].number("max"))-len(e.live)) {
		if e.file["Life"].is("independent") {
			e.life = e.draw("Life")
		}
		if e.file["Life Offset"].is("independent") {
			e.offset = e.draw("Life Offset")
		}
		p := gdxParticle{life: math.Trunc(e.life.at(progress)), speed: e.draw("Velocity"), angle: e.draw("Angle"), wind: e.draw("Wind"), gravity: e.draw("Gravity")}
		p.position = complex(e.draw("X Offset").low, e.draw("Y Offset").low) + e.inShape(&p, e.width.at(progress), e.height.at(progress))
		if offset := math.Trunc(e.offset.at(progress)); offset > 0 {
			e.move(&p, min(offset, p.life-1))
		}
		e.live = append(e.live, p)
	}
}

func (e *gdxReference) inShape(p *gdxParticle, width, height float64) complex128 {
	shape, u, v := e.file["Spawn Shape"], e.Float64(), e.Float64()
	switch kind := shape.words["shape"]; {
	case kind == "line":
		return complex(u*width, u*height)
	case kind == "square":
		return complex((u-0.5)*width, (v-0.5)*height)
	case kind != "ellipse" || width == 0 || height == 0:
		return 0
	}
	radius, angle := math.Sqrt(v), 360*u
	if shape.is("edges") {
		radius, angle = 1, u*map[string]float64{"both": 360, "top": -179, "bottom": 179}[shape.words["side"]]
		if len(p.angle.curve) < 2 {
			p.angle = gdxDraw{low: angle}
		}
	}
	at := polar(radius, angle)
	return complex(real(at)*width/2, imag(at)*height/2)
}

func (e *gdxReference) move(p *gdxParticle, passed float64) {
	p.age += passed
	if t := p.age / p.life; t < 1 && e.file["Velocity"].active() {
		p.position += (polar(p.speed.at(t), p.angle.at(t)) + complex(p.wind.at(t), p.gravity.at(t))) * complex(passed/1000, 0)
	}
}

// gdx writes a libGDX file, with few of the features that are known to be approximate.
func (d dice) gdx() string {
	span := func(low, high int) particles.Range {
		if d.chance(0.5) {
			return between(d.whole(low, high), d.whole(low, high))
		}
		return fixed(d.whole(low, high))
	}
	curve := func(least int) (values []float64) {
		for range 1 + int(d.maybe(1, 3)) {
			values = append(values, max(d.whole(least, 10), 0)/10)
		}
		values[d.IntN(len(values))] = 1
		return values
	}
	level := func(r particles.Range) string { return scaled(fixed(0), r, false, 1) }
	curved := func(r particles.Range, least int) string { return scaled(fixed(0), r, false, curve(least)...) }
	maybe := func(p float64, body string) string {
		if d.chance(p) {
			return body
		}
		return "active: false"
	}
	loops, least, delay := d.chance(0.5), d.maybe(0, 40), maybe(0.3, constant(d.whole(50, 600)))
	if loops && delay != "active: false" {
		least = 0
	}
	moving, offset := curved, "active: false"
	if d.chance(0.3) {
		moving, offset = func(r particles.Range, _ int) string { return level(r) }, level(span(0, 200))+"\nindependent: true"
	}
	shapes := []string{"point", "line", "square", "ellipse", "ellipse\nedges: true\nside: both", "ellipse\nedges: true\nside: top"}
	text := gdxWith(
		"Delay", delay, "Duration", constant(d.whole(100, 2000)), "Count", fmt.Sprintf("min: %g\nmax: %g", least, least+d.whole(10, 150)),
		"Emission", curved(fixed(d.whole(20, 400)), -6), "Life", curved(span(800, 1600), 5)+"\nindependent: true", "Life Offset", offset,
		"X Offset", maybe(0.4, scaled(span(-90, 90), fixed(0), false, 1)), "Y Offset", maybe(0.4, scaled(span(-90, 90), fixed(0), false, 1)),
		"Spawn Shape", "shape: "+shapes[d.IntN(len(shapes))], "Spawn Width", level(fixed(d.maybe(10, 200))), "Spawn Height", level(fixed(d.whole(10, 200))),
		"Velocity", maybe(0.9, moving(span(0, 300), 0)), "Angle", moving(span(-180, 360), 0),
		"Wind", maybe(0.4, moving(span(-99, 99), 0)), "Gravity", maybe(0.4, moving(span(-99, 99), 0)))
	return edit(text, "continuous: true", fmt.Sprint("continuous: ", loops))
}
