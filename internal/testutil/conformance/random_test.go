package conformance_test

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
)

// dice makes random effects and worlds.
type dice struct {
	*rand.Rand
	// richness is the chance of each feature. Plain effects matter too, because
	// one force's slack in the bounds can hide another's fault.
	richness float64
}

func newDice(seed uint64) *dice {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 0x4869))}
	d.richness = pickOne(d, 0.05, 0.1, 0.2, 0.4)
	return d
}

func pickOne[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) chance(p float64) bool             { return d.Float64() < p }
func (d *dice) sometimes() bool                   { return d.chance(d.richness) }
func (d *dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
func (d *dice) around(limit float64) float64      { return d.between(-limit, limit) }
func (d *dice) vec(limit float64) particles.Vec2 {
	return particles.Vec2{X: d.around(limit), Y: d.around(limit)}
}

func (d *dice) vec3(limit float64) particles.Vec3 {
	return particles.Vec3{X: d.around(limit), Y: d.around(limit), Z: d.around(limit)}
}

// maybe is a value or, more often, the zero value.
func maybe[T any](d *dice, value T) (zero T) {
	if d.sometimes() {
		return value
	}
	return zero
}

func (d *dice) span(low, high float64) particles.Range {
	if d.chance(0.3) {
		return particles.Fixed(d.between(low, high))
	}
	return particles.Between(d.between(low, high), d.between(low, high))
}

func (d *dice) curve(low, high float64) particles.Curve {
	values := make([]float64, 1+d.IntN(4))
	for i := range values {
		values[i] = pickOne(d, 0, d.between(low, high), d.between(0, high))
	}
	return particles.Ramp(values...)
}

func (d *dice) tween(low, high float64) *particles.Tween {
	return &particles.Tween{To: d.span(low, high), Ease: maybe(d, d.curve(-0.5, 1.5))}
}

func (d *dice) color() particles.Color { return particles.Hex(d.Uint32(), d.between(0.3, 1)) }

var wideSheet = testutil.Blank(8, 2, color.White)

func (d *dice) birth(l *particles.Layer) {
	radius := d.between(0, 40)
	l.Shape = particles.Shape{
		Offset: maybe(d, d.vec(30)), Rotation: maybe(d, d.around(7)), Width: d.between(0, 60), Height: d.between(0, 60),
		Radius: radius, InnerRadius: maybe(d, d.between(0, radius)), Aspect: maybe(d, d.between(0.2, 3)), Arc: maybe(d, d.between(0, 6.28)),
		Clustered: d.sometimes(), Outward: d.sometimes(), Tinted: d.sometimes(), Even: d.sometimes(),
		Scatter: maybe(d, particles.Vec2{X: d.between(0, 50), Y: d.between(0, 50)}), Divisions: maybe(d, 1+d.IntN(9)),
	}
	if d.chance(0.6) {
		l.Shape.Kind = particles.ShapeKind(d.IntN(8))
	}
	if l.Shape.Kind == particles.ShapeImage {
		l.Shape.Image, l.Shape.EachPixel = wideSheet, l.Parent == nil && l.Space == particles.SpaceWorld && d.chance(0.5)
	}
	l.Life, l.Speed, l.Direction = d.span(0.02, 1.2), pickOne(d, d.span(-50, 300), d.span(0, 20), particles.Range{}), d.span(-4, 4)
	l.Z, l.ZSpeed, l.InheritVelocity = maybe(d, d.span(-20, 80)), maybe(d, d.span(-200, 200)), maybe(d, d.around(1.5))
	ending := d.span(-20, 80)
	if l.Shape.Kind != particles.ShapePath {
		l.EndRadius = maybe(d, &ending)
	}
}

func (d *dice) forces(l *particles.Layer) {
	l.Gravity, l.Drag, l.MaxSpeed = maybe(d, d.vec3(600)), maybe(d, pickOne(d, d.between(0, 5), 60)), maybe(d, d.between(1, 200))
	l.Turbulence = maybe(d, particles.Turbulence{Strength: d.between(0, 200), Scale: d.between(5, 400), Frequency: d.between(0, 3), OverLife: maybe(d, d.curve(-2, 2))})
	l.Radial, l.Tangential, l.Orbit = maybe(d, d.span(-400, 400)), maybe(d, d.span(-400, 400)), maybe(d, d.span(-9, 9))
	l.SpeedOverLife, l.DirectionTo = maybe(d, d.curve(-1, 3)), maybe(d, d.tween(-4, 4))
	l.Drift = maybe(d, particles.Drift{X: d.span(-90, 90), Y: d.span(-90, 90), XOverLife: maybe(d, d.curve(-2, 2)), YOverLife: maybe(d, d.curve(-2, 2))})
	if l.Space == particles.SpaceLocal {
		return
	}
	l.Wind, l.Attraction, l.AttractorGroup = maybe(d, d.between(0, 9)), maybe(d, d.around(2)), maybe(d, 1)
	if d.sometimes() || d.chance(0.2) {
		l.Gravity = pickOne(d, l.Gravity, d.vec3(600))
		l.Collision = particles.Collision{
			Response: particles.Response(1 + d.IntN(3)), Restitution: pickOne(d, 0, 1, d.Float64()), Friction: maybe(d, d.Float64()), Report: d.sometimes(),
		}
	}
}

func (d *dice) looks(l *particles.Layer) {
	l.Size, l.SizeTo, l.SizeOverLife = pickOne(d, d.span(0.1, 2), d.span(-2, 24)), maybe(d, d.tween(-5, 30)), maybe(d, d.curve(-1, 2))
	l.Size.Max = max(l.Size.Max, 0.1)
	l.Aspect, l.AspectOverLife = maybe(d, pickOne(d, 0.05, d.between(0.1, 3))), maybe(d, d.curve(-1, 2))
	l.Rotation, l.RotationTo, l.Spin = maybe(d, d.span(-4, 4)), maybe(d, d.tween(-4, 4)), maybe(d, d.span(-9, 9))
	l.Align, l.Stretch, l.Filter = maybe(d, particles.Align(d.IntN(3))), maybe(d, d.between(0, 0.3)), maybe(d, particles.FilterNearest)
	l.Color, l.AltColor, l.AlphaOverLife = particles.Fade(d.color(), d.color()), maybe(d, particles.Fade(d.color())), maybe(d, d.curve(0, 1))
	l.StartJitter, l.EndJitter, l.AdditiveOverLife = maybe(d, d.color()), maybe(d, d.color()), maybe(d, d.curve(0, 1))
	l.Blend, l.Softness, l.Order = maybe(d, particles.BlendAdditive), maybe(d, d.between(0, 20)), maybe(d, particles.OrderNewestFirst)
	l.ClampSize, l.ClampJitter = d.chance(0.5), d.chance(0.5)
	l.Sprite, l.Distortion = whiteSquare, maybe(d, maybe(d, d.between(0, 6)))
	if l.Ribbon = l.Rate > 0 && d.sometimes(); l.Ribbon {
		return
	}
	l.Order = max(l.Order, maybe(d, particles.OrderDepth))
	if d.sometimes() {
		l.Sprite, l.Flipbook = wideSheet, particles.Flipbook{
			Columns: 2, FPS: maybe(d, 9.0), RandomStart: d.sometimes(), Hold: d.sometimes(), CrossFade: d.sometimes(), MotionScale: maybe(d, 0.5),
		}
		if d.sometimes() {
			l.Flipbook.Motion = wideSheet
		}
	}
}

func (d *dice) timing(l *particles.Layer) {
	l.Rate, l.RatePerPixel, l.Delay = pickOne(d, 0, d.between(5, 60), 40), maybe(d, d.between(0, 0.2)), maybe(d, d.between(0, 0.3))
	l.Capacity = pickOne(d, 5, 40, 40, 80)
	if l.Rate == 0 || d.sometimes() {
		l.Bursts = []particles.Burst{{Count: 1 + d.IntN(30)}, {Time: d.between(0, 0.2), Count: d.IntN(9)}}
	}
	if d.sometimes() {
		l.Duration, l.Loop, l.RateOverTime = d.between(0.2, 1), d.chance(0.5), maybe(d, d.curve(0, 2))
	}
}

// lives is for a layer that is neither a sub-emitter nor a swarm.
func (d *dice) lives(l *particles.Layer) {
	l.MinLive = maybe(d, d.IntN(10))
	l.MaxLive, l.StartAge = maybe(d, l.MinLive+1+d.IntN(20)), maybe(d, d.span(0, 0.8))
	if l.Duration > 0 && d.chance(0.5) {
		l.LifeOverTime = d.curve(0, 1)
	}
}

func (d *dice) swarm() *particles.Swarm {
	return &particles.Swarm{
		Colors: []particles.Color{d.color()}, Attraction: [][]float64{{d.around(1)}}, MinRadius: [][]float64{{d.between(0, 5)}}, MaxRadius: [][]float64{{d.between(5, 30)}},
		Size: particles.Vec3{X: d.between(10, 80), Y: d.between(10, 80), Z: maybe(d, 50.0)}, Walls: particles.Walls(d.IntN(3)), Force: maybe(d, 300.0), Friction: maybe(d, 0.01),
	}
}

// effect draws on every field of a layer. Each layer after the first may be a
// sub-emitter of the one before.
func (d *dice) effect() *particles.Effect {
	effect := &particles.Effect{Prewarm: maybe(d, d.between(0, 0.5))}
	for i := range pickOne(d, 1, 1, 2, 2, 3) {
		l := particles.Layer{Name: fmt.Sprint("layer ", i), Space: pickOne(d, particles.SpaceWorld, particles.SpaceWorld, particles.SpaceLocal)}
		if i > 0 && effect.Layers[i-1].Swarm == nil && d.chance(0.7) {
			parent := effect.Layers[i-1]
			l.Space, l.Parent = parent.Space, &particles.Parent{Layer: parent.Name, On: particles.Trigger(d.IntN(3)), Count: d.IntN(3), InheritColor: d.sometimes()}
			if l.Parent.On == particles.TriggerCollision && parent.Collision.Response == particles.ResponseNone {
				l.Parent.On = particles.TriggerDeath
			}
			if l.Parent.On == particles.TriggerTrail {
				l.Rate = d.between(1, 6)
			}
		} else {
			d.timing(&l)
		}
		d.birth(&l)
		d.forces(&l)
		d.looks(&l)
		if l.Space == particles.SpaceLocal && l.Parent == nil && !l.Ribbon && d.chance(0.1) {
			l.Swarm = d.swarm()
		} else if l.Parent == nil {
			d.lives(&l)
		}
		d.gameplay(effect, &l)
		d.terrain(&l)
		effect.Layers = append(effect.Layers, l)
	}
	return effect
}

func (d *dice) particle(x, y float64) particles.Particle {
	at := d.vec3(pickOne(d, 0, 50.0))
	return particles.Particle{
		Position: particles.Vec3{X: x + at.X, Y: y + at.Y, Z: at.Z}, Velocity: d.vec3(pickOne(d, 0, 400.0)),
		Age: maybe(d, d.Float64()), Life: pickOne(d, 0, d.between(0, 2)), Scale: maybe(d, d.between(0, 4)), Rotation: maybe(d, d.around(9)),
		NewRibbon: d.sometimes(), UserData: d.IntN(3),
	}
}

func (d *dice) wind(x, y float64) particles.Wind {
	zones := []particles.Zone{{Center: particles.Vec2{X: x, Y: y}, Radius: d.between(10, 400), Velocity: d.vec(300)}}
	return particles.Wind{Velocity: d.vec(200), Gust: maybe(d, d.between(0, 2)), GustFrequency: d.between(0, 5), Zones: maybe(d, zones)}
}

func (d *dice) attractor(x, y float64) particles.Attractor {
	return particles.Attractor{
		Position: particles.Vec2{X: x + d.around(200), Y: y + d.around(200)}, Strength: d.around(900), Swirl: maybe(d, d.around(900)),
		Radius: maybe(d, 200.0), Absorb: maybe(d, 40.0), Group: maybe(d, 1),
	}
}

// obstacles is colliders that a test can move.
type obstacles []particles.Collider

func (s obstacles) Colliders() []particles.Collider { return s }

func (d *dice) obstacles(x, y float64) (s obstacles) {
	for id := range 12 {
		c, centre := particles.Collider{ID: id, Radius: d.between(2, 40), Tags: d.Uint64N(4)}, d.vec(130)
		corners, angle := 1+d.IntN(4), d.around(4)
		for i := range corners {
			sin, cos := math.Sincos(angle + 2*math.Pi*float64(i)/float64(corners))
			c.Points = append(c.Points, particles.Vec2{X: x + centre.X + 2*c.Radius*cos, Y: y + centre.Y + 2*c.Radius*sin})
		}
		s = append(s, c)
	}
	return s
}

func (d *dice) scale() (x, y float64) {
	x = d.between(0.3, 2)
	return pickOne(d, x, x, -x, d.around(2), 0), pickOne(d, x, x, x, d.around(2))
}

// camera looks at a position from the middle of a square target.
func (d *dice) camera(x, y float64, side int) *emitters.DrawOptions {
	options := lookingAt(x+d.around(120), y+d.around(120), pickOne(d, 1, d.between(0.1, 3)))
	options.GeoM.Scale(1, pickOne(d, 1, 1, -1, d.between(0.1, 2)))
	options.GeoM.Rotate(pickOne(d, 0, d.around(4)))
	options.GeoM.Translate(float64(side)/2, float64(side)/2)
	options.Lag, options.Perspective = pickOne(d, 0, 1, d.Float64()), pickOne(d, 0, 0, d.between(50, 500))
	return options
}
