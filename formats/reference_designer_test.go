package formats_test

import (
	"fmt"
	"math/cmplx"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	plistNumber  = regexp.MustCompile(`<key>(\w+)</key>\s*<(?:real|integer)>([^<]*)`)
	pexElement   = regexp.MustCompile(`<(\w+)\s([^>]*)/?>`)
	pexAttribute = regexp.MustCompile(`(\w+)\s*=\s*"([^"]*)"`)
)

func designerSteppers(text string) func(*rand.Rand) []stepper {
	file := map[string]float64{} // by a .plist's keys, in lower case
	set := func(key, value string) { file[strings.ToLower(key)], _ = strconv.ParseFloat(value, 64) }
	for _, match := range plistNumber.FindAllStringSubmatch(text, -1) {
		set(match[1], match[2])
	}
	for _, element := range pexElement.FindAllStringSubmatch(text, -1) {
		for _, attribute := range pexAttribute.FindAllStringSubmatch(element[2], -1) {
			set(element[1]+strings.TrimSuffix(attribute[1], "value"), attribute[2])
		}
	}
	flipped, flagged := file["ycoordflipped"]
	cocos, screen := strings.Contains(text, "<plist"), func(p complex128) complex128 { return p }
	switch {
	case cocos && flipped < 0 && file["emittertype"] == 0:
		screen = func(p complex128) complex128 { return yUp(-p) }
	case cocos && flipped >= 0, flipped > 0:
		screen = yUp
	}
	return func(r *rand.Rand) []stepper {
		return []stepper{(&designerReference{Rand: r, file: file, starling: !cocos && !flagged, screen: screen}).step}
	}
}

// A designerReference is Particle Designer's model, as cocos2d or Starling plays it.
type designerReference struct {
	*rand.Rand
	file     map[string]float64
	starling bool
	screen   func(complex128) complex128

	live          []designerParticle
	elapsed, owed float64 // seconds
}

type designerParticle struct {
	left                        float64 // seconds
	position, velocity, outward complex128
	angle, turn, radius, growth float64
}

func (e *designerReference) step(into *cloud) {
	const dt = 1.0 / hertz
	most, span, duration := int(e.file["maxparticles"]), max(e.file["particlelifespan"], 0.01), e.file["duration"]
	emitting := duration < 0 || e.elapsed < duration-1e-9 || e.elapsed == 0
	e.elapsed += dt
	if e.starling {
		// It moves the old, and then gives each birth its own part of the frame.
		e.moveAll(dt)
		for e.owed += dt; emitting && e.owed > 0; e.owed -= span / float64(most-1) {
			if len(e.live) < most {
				if p := e.newParticle(span); p.left > 0 {
					e.move(&p, e.owed)
					e.live = append(e.live, p)
				}
			}
		}
	} else {
		if len(e.live) < most {
			e.owed += dt
		}
		for between := span / float64(most); emitting && len(e.live) < most && e.owed >= between-1e-9; e.owed -= between {
			e.live = append(e.live, e.newParticle(e.file["particlelifespan"]))
		}
		e.moveAll(dt)
	}
	for _, p := range e.live {
		into.add(e.screen(p.position))
	}
}

func (e *designerReference) vary(key string) float64 {
	return e.file[key] * (2*e.Float64() - 1)
}

func (e *designerReference) draw(key string) float64 { return e.file[key] + e.vary(key+"variance") }

func (e *designerReference) newParticle(span float64) designerParticle {
	p := designerParticle{left: span + e.vary("particlelifespanvariance"), angle: e.draw("angle"), turn: e.draw("rotatepersecond"), radius: e.draw("maxradius")}
	if e.file["minradius"] != -1 {
		p.growth = (e.draw("minradius") - p.radius) / p.left
	}
	p.position = complex(e.vary("sourcepositionvariancex"), e.vary("sourcepositionvariancey"))
	p.velocity = polar(e.draw("speed"), p.angle)
	p.outward = complex(e.file["radialacceleration"]+e.vary("radialaccelvariance"), e.file["tangentialacceleration"]+e.vary("tangentialaccelvariance"))
	return p
}

func (e *designerReference) moveAll(dt float64) {
	for i := range e.live {
		e.move(&e.live[i], dt)
	}
	e.live = slices.DeleteFunc(e.live, func(p designerParticle) bool { return p.left <= 1e-9 })
}

func (e *designerReference) move(p *designerParticle, dt float64) {
	if p.left -= dt; e.file["emittertype"] == 1 {
		p.angle, p.radius = p.angle+p.turn*dt, p.radius+p.growth*dt
		p.position = -polar(p.radius, p.angle)
		return
	}
	acceleration := complex(e.file["gravityx"], e.file["gravityy"])
	if p.position != 0 {
		acceleration += p.outward * p.position / complex(cmplx.Abs(p.position), 0)
	}
	p.velocity += acceleration * complex(dt, 0)
	p.position += p.velocity * complex(dt, 0)
}

// designer writes a cocos2d .plist, a Starling .pex or Particle Designer's own.
func (d dice) designer() string {
	values := []struct {
		key   string
		value float64
	}{
		{"maxParticles", d.whole(20, 300)}, {"particleLifespan", d.whole(3, 20) / 10}, {"particleLifespanVariance", d.maybe(1, 30) / 10},
		{"duration", []float64{-1, -1, d.whole(1, 200) / 100}[d.IntN(3)]}, {"emitterType", d.maybe(0, 1)},
		{"angle", d.whole(0, 360)}, {"angleVariance", d.maybe(-200, 200)}, {"speed", d.whole(20, 300)}, {"speedVariance", d.maybe(0, 100)},
		{"gravityx", d.maybe(-300, 300)}, {"gravityy", d.maybe(-300, 300)}, {"sourcePositionVariancex", d.maybe(0, 90)}, {"sourcePositionVariancey", d.maybe(0, 90)},
		{"radialAcceleration", d.maybe(-200, 200)}, {"radialAccelVariance", d.maybe(0, 90)},
		{"tangentialAcceleration", d.maybe(-200, 200)}, {"tangentialAccelVariance", d.maybe(0, 90)},
		{"maxRadius", d.whole(50, 200)}, {"maxRadiusVariance", d.maybe(0, 50)}, {"minRadius", d.maybe(0, 200)}, {"minRadiusVariance", d.maybe(0, 50)},
		{"rotatePerSecond", d.maybe(-360, 360)}, {"rotatePerSecondVariance", d.maybe(0, 90)}, {"yCoordFlipped", 1},
	}
	opening, line, closing := "<plist><dict>\n", "<key>%s</key><real>%g</real>\n", "</dict></plist>"
	if d.chance(0.6) {
		opening, line, closing = "<particleEmitterConfig>\n", "<%s value=\"%g\"/>\n", "</particleEmitterConfig>"
		values = values[:len(values)-d.IntN(2)]
	}
	for _, v := range values {
		opening += fmt.Sprintf(line, v.key, v.value)
	}
	return opening + closing
}
