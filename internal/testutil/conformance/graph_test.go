package conformance_test

import (
	"image/color"
	"reflect"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// A tile is a game's own sprite: a square of one colour, from its node's position.
type tile struct {
	side             float64
	color            color.RGBA
	asked, drawn     int
	onBounds, onDraw func()
}

func (b *tile) Bounds() emitters.Bounds {
	if b.asked++; b.onBounds != nil {
		b.onBounds()
	}
	return emitters.Bounds{MaxX: b.side, MaxY: b.side}
}

func (b *tile) Draw(dst *ebiten.Image, geoM ebiten.GeoM, tint ebiten.ColorScale) {
	if b.drawn++; b.onDraw != nil {
		b.onDraw()
	}
	if b.color.A == 0 {
		return
	}
	pixel := ebiten.NewImageFromImage(testutil.Blank(1, 1, b.color))
	defer pixel.Deallocate()
	options := ebiten.DrawImageOptions{ColorScale: tint}
	options.GeoM.Scale(b.side, b.side)
	options.GeoM.Concat(geoM)
	dst.DrawImage(pixel, &options)
}

func (s *stage) addTile(parent emitters.Container, x, y float64, b *tile) emitters.Node {
	s.t.Helper()
	node, err := parent.NewSprite(b)
	s.must(err)
	s.must(node.SetPosition(x, y))
	s.remember(node.Node)
	return node.Node
}

func TestAncestorsBoundsFollowParticlesIntoView(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		inner := s.group(s.group(s.group(s.Root(), -100, 100), -100, 100), -100, 100)
		e := s.addIn(inner, 0, 0, effectOf(particles.Layer{
			Rate: 20, Bursts: burstOf(1), Life: particles.Fixed(2), Speed: particles.Fixed(400), Size: particles.Fixed(32), Sprite: whiteSquare,
		}), nil)
		for frame := 1; frame <= 30; frame++ {
			s.steps(1, 1.0/15)
			camera := lookingAt(0, 296, 1)
			culled := s.picture(800, 8, camera)
			// The first sprite's edge, at 400 t - 284, reaches the view at 0.71 s.
			if count, _ := lit(culled); (count > 0) != (frame > 10) || (frame < 10 && probe.Inspect(s.System).Drawn > 0) {
				t.Errorf("frame %d lights %d pixels, from %d pools", frame, count, probe.Inspect(s.System).Drawn)
			}
			camera.DisableCulling = true
			samePixels(t, "with culling on and off", culled, s.picture(800, 8, camera))
		}
		for node := e.Node; node.Valid(); node = node.Parent().Node {
			if b := node.Bounds(); b.MaxX < 516 {
				t.Errorf("an ancestor's bounds are %v", b)
			}
		}
	})
}

func TestOtherEmittersComingAndGoingDisturbNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		effect := effectOf(particles.Layer{Rate: 60})
		playAmong := func(others int) []particles.Particle {
			e := s.addIn(s.Root(), 0, 0, effect, &emitters.EmitterOptions{Seed: 5})
			defer removeAll(s.System)
			for range 20 {
				for i := range others {
					if other := s.addIn(s.Root(), 0, 0, effect, nil); i > 0 {
						other.Remove()
					}
				}
				s.steps(1, tick)
			}
			return s.read(e, 0)
		}
		if alone := playAmong(0); len(alone) != 20 || !reflect.DeepEqual(alone, playAmong(3)) {
			t.Errorf("the %d particles differ in company", len(alone))
		}
	})
}

type meddlingSource func()

func (meddle meddlingSource) Colliders() []particles.Collider {
	meddle()
	return nil
}

func TestAColliderSourceMayRemoveEmittersOrClose(t *testing.T) {
	onEachBackend(t, func(t *testing.T, s *stage) {
		layer := steady(60, 1)
		layer.Collision = particles.Collision{Response: particles.ResponseDie, Report: true}
		doomed, kept := s.add(0, 0, layer), s.add(0, 0, layer)
		var successor emitters.Emitter
		s.SetColliders(meddlingSource(func() {
			if doomed.Valid() {
				doomed.Remove()
				successor = s.add(50, 0, layer)
			}
		}))
		s.steps(3, tick)
		near(t, "births of the emitter that stayed", s.counts(kept).Live, 3, 0)
		s.allAt("the emitter that took the removed one's pools", successor, 50, 0)
		s.SetColliders(meddlingSource(func() { s.must(s.Close()) }))
		s.steps(1, tick)
	})
}
