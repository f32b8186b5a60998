package formats_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

// These tests play imported effects, and compare them with each tool's own
// equations, worked in that tool's axes. A point is a complex number.

// playing returns a system that has played the effect at the origin.
func playing(t *testing.T, effect *particles.Effect, seconds float64) (*emitters.System, emitters.Emitter) {
	t.Helper()
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}))
	t.Cleanup(func() { _ = fx.Close() })
	e := must(fx.Root().NewEmitter(effect, nil))
	for range int(math.Round(seconds * 120)) {
		must(0, fx.Advance(1.0/120))
	}
	return fx, e
}

func liveAfter(t *testing.T, text string, seconds float64) []particles.Particle {
	t.Helper()
	effect, _ := load(t, text)
	_, e := playing(t, effect, seconds)
	return must(e.Pool(0).Read(nil))
}

func onScreen(p particles.Particle) complex128 { return complex(p.Position.X, p.Position.Y) }

func polar(length, degrees float64) complex128 { return cmplx.Rect(length, degrees*degree) }

var yUp = cmplx.Conj

// follows checks that each particle is where the path says for its age.
func follows(t *testing.T, live []particles.Particle, tolerance float64, path func(age float64) complex128) {
	t.Helper()
	if len(live) < 20 {
		t.Fatalf("only %d particles are alive", len(live))
	}
	for _, p := range live {
		if got, want := onScreen(p), path(p.Age); !(cmplx.Abs(got-want) <= tolerance) {
			t.Fatalf("at age %.3f a particle is at %.2f, want %.2f", p.Age, got, want)
		}
	}
}

// integrate adds up a velocity, in small steps, until an age.
func integrate(age float64, velocity func(p complex128, t, dt float64) complex128) (p complex128) {
	const steps = 2000
	dt := age / steps
	for i := range steps {
		p += velocity(p, (float64(i)+0.5)*dt, dt) * complex(dt, 0)
	}
	return p
}

func TestDesignerGravityMode(t *testing.T) {
	const radial, tangential = -20, 30
	// source is the fixtures' motion; each step moves by velocity times flip.
	source := func(age, flip float64) complex128 {
		v := polar(80, 60)
		return integrate(age, func(p complex128, _, dt float64) complex128 {
			var out complex128
			if p != 0 {
				out = p / complex(cmplx.Abs(p), 0)
			}
			v += (complex(10, -50.5) + radial*out + tangential*complex(-imag(out), real(out))) * complex(dt, 0)
			return v * complex(flip, 0)
		})
	}
	pex := fmt.Sprintf(`<radialAcceleration value="%d"/><tangentialAcceleration value="%d"/>`, radial, tangential)
	plist := func(flip float64) string {
		return plistWith(map[string]float64{"radialAcceleration": radial, "tangentialAcceleration": tangential, "yCoordFlipped": flip})
	}
	for name, c := range map[string]struct {
		text  string
		flipY bool
		path  func(age float64) complex128
	}{
		"Starling":          {pexWith(pex), false, func(age float64) complex128 { return source(age, 1) }},
		"Starling, flipped": {pexWith(pex), true, func(age float64) complex128 { return yUp(source(age, 1)) }},
		"Particle Designer": {pexWith(pex + `<yCoordFlipped value="1"/>`), false, func(age float64) complex128 { return yUp(source(age, 1)) }},
		"cocos2d":           {plist(1), false, func(age float64) complex128 { return yUp(source(age, 1)) }},
		"axmol's -1":        {plist(-1), false, func(age float64) complex128 { return yUp(source(age, -1)) }},
	} {
		t.Run(name, func(t *testing.T) {
			effect, _, err := formats.Load(folder(c.text), "effect", &formats.Options{FlipY: c.flipY})
			_, e := playing(t, must(effect, err), 1.9)
			follows(t, must(e.Pool(0).Read(nil)), 1, c.path)
		})
	}
}

func TestDesignerRadialMode(t *testing.T) {
	for _, c := range []struct{ start, end, reached float64 }{{100, 20, 20}, {0, 90, 90}, {70, -1, 70}} {
		text := plistWith(map[string]float64{"maxRadius": c.start, "minRadius": c.end, "rotatePerSecond": 100},
			"emitterType</key>\n\t<integer>0", "emitterType</key><integer>1")
		follows(t, liveAfter(t, text, 1.9), 0.1, func(age float64) complex128 {
			return yUp(-polar(c.start+(c.reached-c.start)*age/2, 60+100*age))
		})
	}
}

func TestGDXMotion(t *testing.T) {
	live := liveAfter(t, gdxWith(
		"Velocity", scaled(fixed(20), fixed(120), false, 1, 0.25, 0.5),
		"Angle", scaled(fixed(30), fixed(100), true, 0, 1),
		"Wind", scaled(fixed(-15), fixed(40), true, 0, 1),
		"Gravity", scaled(fixed(0), fixed(-90), false, 0, 1),
		"X Offset", constant(7), "Y Offset", constant(11)), 1.9)
	follows(t, live, 0.1, func(age float64) complex128 {
		return yUp(complex(7, 11) + integrate(age, func(_ complex128, seconds, _ float64) complex128 {
			fraction := seconds / 2
			speed := 20 + (120-20)*particles.Ramp(1, 0.25, 0.5).At(fraction)
			return polar(speed, 30+100*fraction) + complex(-15+40*fraction, -90*fraction)
		}))
	})
	still := gdxWith("Velocity", "active: false", "Wind", constant(50), "Gravity", constant(50))
	follows(t, liveAfter(t, still, 1), 0, func(float64) complex128 { return 0 })
}

func TestPixiMotion(t *testing.T) {
	follows(t, liveAfter(t, fixture("jet-v3.json"), 1.9), 0.05, func(age float64) complex128 {
		return 5 + polar(80*age-(80-20)/2*age*age/2, 300)
	})
	// Acceleration discards the speed curve.
	falling := fixture("jet-v1.json", `"pos"`, `"acceleration": {"x": -10, "y": 100}, "pos"`)
	follows(t, liveAfter(t, falling, 1.9), 0.05, func(age float64) complex128 {
		return 5 + polar(80*age, 300) + complex(-10, 100)*complex(age*age/2, 0)
	})
	equal(t, "the alignment", loadLayer(t, falling).Align, particles.AlignVelocity)

	limited := pixiWith("", behavior("moveAcceleration", `"accel": {"y": 100}, "maxSpeed": 50`))
	follows(t, liveAfter(t, limited, 1.9), 0.1, func(age float64) complex128 {
		return integrate(age, func(_ complex128, seconds, _ float64) complex128 { return complex(0, min(100*seconds, 50)) })
	})
}

func TestBirthplaces(t *testing.T) {
	gdx := func(shape string, more ...string) string {
		return gdxWith(append([]string{"Spawn Shape", "shape: " + shape, "Spawn Width", constant(80), "Spawn Height", constant(40),
			"Emission", constant(500)}, more...)...)
	}
	pixi := func(kind, data string) string {
		return pixiWith(`"frequency": 0.002,`, behavior("spawnShape", fmt.Sprintf(`"type": %q, "data": %s`, kind, data)))
	}
	for name, c := range map[string]struct {
		text string
		want [4]float64 // left, top, right, bottom
	}{
		"a variance is a half-extent": {pexWith(`<sourcePositionVariance x="-30" y="5"/>`, `"101"`, `"1000"`, `y="-50.50"`, `y="0"`, `x="10.00"`, `x="0"`), [4]float64{-30, -5, 30, 5}},
		"libGDX's square":             {gdx("square"), [4]float64{-40, -20, 40, 20}},
		"libGDX's line":               {gdx("line"), [4]float64{0, -40, 80, 0}},
		"libGDX's ellipse":            {gdx("ellipse"), [4]float64{-40, -20, 40, 20}},
		"libGDX's top edge":           {gdx("ellipse\nedges: true\nside: top"), [4]float64{-40, 0, 40, 20}},
		"libGDX's offsets":            {gdx("point", "X Offset", scaled(between(10, 30), fixed(0), false, 1), "Y Offset", constant(8)), [4]float64{10, -8, 30, -8}},
		"pixi's rect":                 {pixi("rect", `{"x": 10, "y": 20, "w": 30, "h": 40}`), [4]float64{10, 20, 40, 60}},
		"pixi's chain":                {pixi("polygonalChain", `[{"x": 10, "y": 20}, {"x": 50, "y": 20}, {"x": 50, "y": -5}]`), [4]float64{10, -5, 50, 20}},
	} {
		t.Run(name, func(t *testing.T) {
			var xs, ys []float64
			for _, p := range liveAfter(t, c.text, 1) {
				xs, ys = append(xs, p.Position.X-p.Velocity.X*p.Age), append(ys, p.Position.Y-p.Velocity.Y*p.Age)
			}
			for i, got := range []float64{slices.Min(xs), slices.Min(ys), slices.Max(xs), slices.Max(ys)} {
				near(t, fmt.Sprint("side ", i), got, c.want[i], 3)
			}
		})
	}

	for _, p := range liveAfter(t, gdx("ellipse\nedges: true\nside: bottom"), 0.2) {
		velocity := complex(p.Velocity.X, p.Velocity.Y)
		born := onScreen(p) - velocity*complex(p.Age, 0)
		near(t, "an edge's birthplace from that of its angle", cmplx.Abs(born-complex(real(velocity)/80*40, imag(velocity)/80*20)), 0, 0.01)
	}
	ring := pixiWith(`"frequency": 0.002,`, behavior("moveSpeedStatic", `"min": 50, "max": 50`),
		behavior("spawnShape", `"type": "torus", "data": {"radius": 30, "innerRadius": 10, "affectRotation": true}`))
	live, total := liveAfter(t, ring, 1.9), 0.0
	for _, p := range live {
		total += cmplx.Abs(onScreen(p)) - 50*p.Age
	}
	near(t, "a torus's mean radius, which is 21.7 if even by area", total/float64(len(live)), 20, 0.6)
}

func TestNumbersAlive(t *testing.T) {
	once := func(text string) string { return edit(text, "continuous: true", "continuous: false") }
	for name, c := range map[string]struct {
		text                  string
		seconds, want, within float64
	}{
		"maxParticles over lifespan":   {fixture("jet.plist"), 1, 50, 1},
		"Starling's one fewer":         {fixture("jet.pex", `"101"`, `"3"`), 1.9, 1.9, 1},
		"a .pex duration":              {fixture("jet.pex", "-1.00", "0.5"), 1, 25, 1},
		"a lifespan of 0":              {pexWith(`<particleLifespanVariance value="1"/>`, `"2.00"`, `"0"`, `"101"`, `"1000"`), 2, 1000, 80},
		"libGDX's first particle":      {once(gdxWith("Emission", constant(0))), 1, 1, 0},
		"libGDX's minimum":             {once(gdxWith("Emission", constant(0), "Count", "min: 30\nmax: 30")), 0.1, 30, 0},
		"libGDX's top-ups":             {once(gdxWith("Emission", constant(0), "Count", "min: 30\nmax: 30", "Life", constant(400))), 1.1, 30, 2},
		"libGDX's maximum, at once":    {once(gdxWith("Emission", constant(5000), "Count", "min: 0\nmax: 100")), 0.1, 100, 2},
		"libGDX's maximum, for ever":   {gdxWith("Count", "min: 0\nmax: 40"), 5, 40, 1},
		"libGDX's emission curve":      {once(gdxWith("Emission", scaled(fixed(0), fixed(120), false, 0, 1))), 1.5, 91, 1},
		"libGDX's delay in each cycle": {gdxWith("Delay", constant(1000), "Life", constant(9000)), 4, 75 + 25, 1},
		"pixi's frequency":             {pixiWith(`"spawnChance": 0.5,`), 1.6, 40, 1},
		"pixi's maximum":               {pixiWith(`"maxParticles": 20,`), 5, 20, 1},
		"pixi's emitter lifetime":      {pixiWith(`"frequency": 0.008, "emitterLifetime": 0.31,`), 1, 38, 1},
		"pixi's waves":                 {pixiWith(`"frequency": 0.5, "particlesPerWave": 8,`), 1.1, 24, 0},
		"pixi's one wave":              {pixiWith(`"frequency": 0.2, "particlesPerWave": 8, "emitterLifetime": 0.3,`), 1.1, 8, 0},
	} {
		near(t, name, float64(len(liveAfter(t, c.text, c.seconds))), c.want, c.within)
	}
}
