package conformance_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/arbitrary"
	"github.com/hibana-go/hibana/particles"
)

// The child is aimed up and to the right, and flies (10, -20) px in its first half second.
func TestAChildIsMirroredWithItsParent(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, ribbon := range []bool{false, true} {
			for _, scale := range [][2]float64{{1, 1}, {-1, 1}, {1, -1}} {
				e := s.add(0, 0, particles.Layer{Name: "parent", Bursts: burstOf(1), Life: particles.Fixed(0.25), Ribbon: ribbon}, particles.Layer{
					Parent: &particles.Parent{Layer: "parent"}, Life: particles.Fixed(1),
					Speed: particles.Fixed(math.Hypot(20, 40)), Direction: particles.Fixed(math.Atan2(-2, 1)),
				})
				s.must(e.SetScale(scale[0], scale[1]))
				s.run(0.75, 20)
				s.nearXY(fmt.Sprint("the child at scale ", scale, ", of a ribbon: ", ribbon), s.onlyIn(e, 1).Position, 10*scale[0], -20*scale[1], 0.01)
				e.Remove()
			}
		}
	})
}

// onlyIn returns the one live particle of a layer.
func (s *stage) onlyIn(e emitters.Emitter, layer int) particles.Particle {
	s.t.Helper()
	live := s.read(e, layer)
	if len(live) != 1 {
		s.t.Fatalf("%d particles are alive in layer %d, want 1", len(live), layer)
	}
	return live[0]
}

// mirrorable is a random effect in world space, with no force that is fixed to the world.
func (d *dice) mirrorable() *particles.Effect {
	d.Richness = 0.4
	effect := d.Effect()
	for i := range effect.Layers {
		l := &effect.Layers[i]
		l.Space, l.Swarm, l.Gas, l.Ride, l.Distortion, l.Softness, l.ZLift = particles.SpaceWorld, nil, nil, nil, 0, 0, 0
		l.Gravity.X, l.Gravity.Y, l.Wind, l.Attraction, l.Report.Absorption = 0, 0, 0, 0, false
		l.Drift, l.Turbulence, l.Collision.Report = particles.Drift{}, particles.Turbulence{}, false
		// A ribbon keeps no angle for its children, so that only an upright one has a
		// mirror image. Radial forces have no direction at the centre, and magnify rounding near it.
		l.Ribbon = l.Ribbon && (l.Parent == nil || i == len(effect.Layers)-1)
		l.Shape.Offset.X += 100
	}
	return effect
}

func TestAMirroredEmitterGivesTheMirrorImage(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		count, compared := uint64(*scenes), 0
		if s.backend != emitters.BackendCPU {
			count = max(count/50, 1)
		}
		s.must(s.SetGround(-30))
		for seed := *firstSeed; seed < *firstSeed+count; seed++ {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				compared += compareWithMirror(&stage{s.System, t, s.backend}, newDice(seed))
			})
		}
		if compared < 10*int(count) {
			t.Errorf("%d corners in %d effects are too few to show anything", compared, count)
		}
	})
}

// compareWithMirror plays an effect twice, once in a mirrored container, and holds
// each corner of each sprite to its twin's. It returns how many there were.
func compareWithMirror(s *stage, d *dice) (compared int) {
	effect, options := d.mirrorable(), &emitters.EmitterOptions{Seed: d.Uint64()}
	flip := pickOne(d, particles.Vec2{X: -1, Y: 1}, particles.Vec2{X: 1, Y: -1})
	mirror := s.group(s.Root(), 0, 0)
	s.must(mirror.SetScale(flip.X, flip.Y))
	twins := [2]emitters.Emitter{s.addIn(s.Root(), 0, 0, effect, options), s.addIn(mirror, 0, 0, effect, options)}
	velocity, spin, scale, lag := d.vec(pickOne(d, 0, 100.0)), d.around(pickOne(d, 0, 1.0)), d.between(0.5, 2), pickOne(d, 0, 0.5)
	for step := range 20 {
		seconds := float64(step) / 30
		for _, e := range twins {
			s.must(e.SetPosition(velocity.X*seconds, velocity.Y*seconds))
			s.must(e.SetRotation(spin * seconds))
			s.must(e.SetScale(scale, scale))
		}
		s.steps(1, 1.0/30)
	}
	for layer, l := range effect.Layers {
		var corners [2][]particles.Vec3
		for i, e := range twins {
			eachCorner(s, e, layer, lag, func(at particles.Vec3) { corners[i] = append(corners[i], at) })
		}
		if len(corners[0]) != len(corners[1]) {
			s.t.Fatalf("layer %d has %d corners, and %d when mirrored:\n%s", layer, len(corners[0]), len(corners[1]), arbitrary.Describe(effect))
		}
		for i, want := range corners[0] {
			got := corners[1][i]
			if l.Ribbon { // it has centres, and no corners
				opposite, twin := corners[0][i^3], corners[1][i^3]
				want.X, want.Y, got.X, got.Y = (want.X+opposite.X)/2, (want.Y+opposite.Y)/2, (got.X+twin.X)/2, (got.Y+twin.Y)/2
			}
			if math.Hypot(math.Hypot(got.X*flip.X-want.X, got.Y*flip.Y-want.Y), got.Z-want.Z) > 0.05+1e-3*math.Hypot(want.X, want.Y) {
				s.t.Fatalf("corner %d of layer %d is at %v, and at %v when scaled by %v:\n%s", i, layer, want, got, flip, arbitrary.Describe(effect))
			}
		}
		compared += len(corners[0])
	}
	return compared
}

// The ribbon's sprite is red above and green below.
func TestAMirroredRibbonSwapsItsEdges(t *testing.T) {
	sprite := painted(8, 8, func(_, y int) color.RGBA { return [2]color.RGBA{pureRed, pureGreen}[y/4] })
	onEachBackend(t, func(t *testing.T, s *stage) {
		for _, space := range []particles.Space{particles.SpaceWorld, particles.SpaceLocal} {
			var pictures [2]*image.RGBA
			for i, scale := range []float64{1, -1} {
				e := s.add(32, 16, particles.Layer{
					Space: space, Ribbon: true, Rate: 60, Life: particles.Fixed(2), Speed: particles.Fixed(60), Size: particles.Fixed(16), Sprite: sprite,
				})
				s.must(e.SetScale(scale, 1))
				s.run(0.5, 20)
				pictures[i] = s.picture(64, 32, nil)
				e.Remove()
			}
			mirrored := painted(64, 32, func(x, y int) color.RGBA { return pictures[1].RGBAAt(63-x, y) })
			mean, _ := testutil.Difference(pictures[0], mirrored)
			count, _ := lit(mirrored)
			near(t, "the ribbon's pixels", count, 29*16, 60)
			near(t, fmt.Sprint("the mean difference in ", space, " space"), mean, 0, 0.5)
		}
	})
}
