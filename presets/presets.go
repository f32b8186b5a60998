// Package presets holds ready effects, whose textures are made by code.
//
// Each function returns a new effect, which a game may change before playing it.
// Every layer has a name. The images are made on the first call that needs them
// and shared from then on, so they must not be drawn on. Any goroutine may call
// any function.
//
// Under a drawing's Lighting, layers that burn cast light, and smoke, water and the
// like receive it.
//
// Sizes suit a view about 540 pixels high. For another size, give the emitter a
// [particles.Variation] with a Scale, or scale the camera.
package presets

import (
	"math"
	"strings"

	"github.com/hibana-go/hibana/particles"
)

type preset struct {
	name   string
	effect func() *particles.Effect
}

// catalogue is a function, so that the linker drops the presets of a game that
// never looks one up.
func catalogue() []preset {
	return []preset{
		{"campfire", Campfire}, {"torch", Torch}, {"smoke", Smoke}, {"explosion", Explosion}, {"sparks", Sparks},
		{"rain", Rain}, {"snow", Snow}, {"exhaust", Exhaust}, {"fireworks", Fireworks}, {"magic", Magic},
		{"dust", Dust}, {"hit", Hit}, {"muzzleflash", MuzzleFlash}, {"shockwave", Shockwave}, {"lightning", Lightning}, {"beam", Beam},
		{"splash", Splash}, {"leaves", Leaves}, {"bubbles", Bubbles}, {"confetti", Confetti}, {"heal", Heal},
		{"gasfire", GasFire}, {"gassmoke", GasSmoke}, {"fireball", Fireball},
	}
}

// Names returns the name of every preset, in lower case.
func Names() []string {
	var names []string
	for _, p := range catalogue() {
		names = append(names, p.name)
	}
	return names
}

// ByName returns a new effect for one of [Names], in any letter case.
func ByName(name string) (effect *particles.Effect, found bool) {
	for _, p := range catalogue() {
		if strings.EqualFold(p.name, name) {
			return p.effect(), true
		}
	}
	return nil, false
}

// Directions, in radians.
const (
	up   = -math.Pi / 2
	down = math.Pi / 2
)

// tick is the Stretch that joins one frame's streak to the next, in seconds.
const tick = 1.0 / 60

func anyAngle() particles.Range { return particles.Around(0, math.Pi) }

// swell rises from nothing to 1 at the fraction of life in, holds until out, and
// falls back to nothing.
func swell(in, out float64) particles.Curve {
	return particles.Curve{{At: 0, Value: 0}, {At: in, Value: 1}, {At: out, Value: 1}, {At: 1, Value: 0}}
}

// wave swings from high to low and back, some whole times.
func wave(cycles int, low, high float64) particles.Curve {
	const keysInCycle = 8
	values := make([]float64, cycles*keysInCycle+1)
	for i := range values {
		values[i] = low + (high-low)*(1+math.Cos(2*math.Pi*float64(i)/keysInCycle))/2
	}
	return particles.Ramp(values...)
}

// variants gives each particle one of a row of sprites.
func variants(count int) particles.Flipbook {
	return particles.Flipbook{Columns: count, RandomStart: true, Hold: true}
}

// bright is a colour whose channels may pass 1. The light parts of a sprite then
// run through yellow to white while its dark parts stay red, as hot things do.
func bright(r, g, b, alpha float64) particles.Color {
	return particles.Color{R: r, G: g, B: b, A: alpha}
}

func once(count int) []particles.Burst { return []particles.Burst{{Count: count}} }

// cooling is the colour of a spark over its life.
func cooling() particles.Gradient {
	return particles.Fade(bright(1.5, 1.2, 0.6, 1), bright(1.5, 0.85, 0.2, 1), bright(1.4, 0.62, 0.08, 1), bright(1.3, 0.38, 0.03, 0.9), bright(0.9, 0.1, 0, 0))
}
