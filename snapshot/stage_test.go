package snapshot_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func TestMain(m *testing.M) { testutil.Main(m) }

const tick = 1.0 / 60

func check(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// must stops at an error that the test is not about.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encoded(t testing.TB, state snapshot.State) []byte {
	t.Helper()
	var file bytes.Buffer
	check(t, snapshot.Write(&file, state))
	return file.Bytes()
}

func decoded(file []byte) (snapshot.State, error) { return snapshot.Read(bytes.NewReader(file)) }

func saved(t testing.TB, fx *emitters.System) []byte {
	t.Helper()
	state, err := fx.Save()
	check(t, err)
	return encoded(t, state)
}

func newSystem(t testing.TB, backend emitters.Backend) *emitters.System {
	t.Helper()
	return testutil.NewSystem(t, emitters.Options{Backend: backend})
}

func advance(t testing.TB, fx *emitters.System, ticks int) {
	t.Helper()
	for range ticks {
		check(t, fx.Advance(tick))
	}
}

func named(t testing.TB, fx *emitters.System, name string) emitters.Emitter {
	t.Helper()
	e, found := fx.Emitter(name)
	if !found {
		t.Fatalf("there is no emitter %q", name)
	}
	return e
}

func picture(t testing.TB, fx *emitters.System) *image.RGBA {
	t.Helper()
	return testutil.Picture(t, fx, testutil.Blank(160, 120, color.Black), &emitters.DrawOptions{Lag: 0.25})
}

func samePictures(t testing.TB, when string, got, want *image.RGBA) {
	t.Helper()
	if _, brightest := testutil.Difference(want, testutil.Blank(want.Rect.Dx(), want.Rect.Dy(), color.Black)); brightest < 100 {
		t.Fatalf("%s: the picture is dark, so comparing it shows nothing", when)
	}
	if mean, greatest := testutil.Difference(got, want); greatest != 0 {
		t.Errorf("%s: the pictures differ by up to %g, and by %.5f on average", when, greatest, mean)
	}
}

func pattern(width, height int, alpha func(x, y int) uint8) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := i%width, i/width
		img.SetNRGBA(x, y, color.NRGBA{uint8(255 - 20*x), uint8(90 + 30*y), uint8(37 * i), alpha(x, y)})
	}
	return img
}

// linked is shells with a trail, a burst at death, and sparks where they land.
func linked() *particles.Effect {
	return &particles.Effect{Name: "linked", Layers: []particles.Layer{
		{
			Name: "shell", Rate: 9, Capacity: 12, Life: particles.Between(0.6, 0.9), Size: particles.Fixed(6), Wind: 0.5,
			Speed: particles.Between(60, 110), Direction: particles.Between(0, math.Pi), Gravity: particles.Vec3{Y: 200}, InheritVelocity: 0.5,
			Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.6, Report: true},
		},
		{
			Name: "trail", Parent: &particles.Parent{Layer: "shell", On: particles.TriggerTrail}, Rate: 25, Life: particles.Fixed(0.2),
			Size: particles.Fixed(3), Ribbon: true,
		},
		{
			Name: "burst", Parent: &particles.Parent{Layer: "shell", On: particles.TriggerDeath, Count: 5, InheritColor: true}, Life: particles.Fixed(0.4),
			Speed: particles.Between(20, 160), Direction: particles.Between(0, 2*math.Pi), Drag: 4, Size: particles.Fixed(3), Stretch: 0.1, Blend: particles.BlendAdditive,
		},
		{Name: "spark", Parent: &particles.Parent{Layer: "shell", On: particles.TriggerCollision, Count: 2}, Size: particles.Fixed(4)},
	}}
}

// A stage is a game that uses all that a snapshot holds. What it does in a tick
// depends only on the tick's number, and on nodes that it finds by name.
type stage struct {
	testing.TB
	fx   *emitters.System
	tick int
}

// Colliders is a floor that rises and falls.
func (s *stage) Colliders() []particles.Collider {
	y := 100 + 8*math.Sin(float64(s.tick)/7)
	return []particles.Collider{{ID: 7, Points: []particles.Vec2{{X: -200, Y: y}, {X: 400, Y: y}, {X: 400, Y: 200}, {X: -200, Y: 200}}}}
}

func newStage(t testing.TB, backend emitters.Backend) *stage {
	t.Helper()
	return newRiggedStage(t, backend, probe.Rig{})
}

func newRiggedStage(t testing.TB, backend emitters.Backend, rig probe.Rig) *stage {
	t.Helper()
	s := &stage{TB: t, fx: testutil.NewRiggedSystem(t, emitters.Options{Backend: backend, Seed: math.MaxUint64 - 5}, rig)}
	s.fx.SetColliders(s)
	check(t, s.fx.SetGround(-5), s.fx.SetAttractors(particles.Attractor{Position: particles.Vec2{X: 80, Y: 20}, Strength: 90, Swirl: 40}),
		s.fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: 30}, Gust: 0.8, GustFrequency: 3, Zones: []particles.Zone{{Radius: 90, Velocity: particles.Vec2{Y: -30}}}}))
	add := func(parent emitters.Container, name string, x, y float64, layer particles.Layer) emitters.Emitter {
		e := must(parent.NewEmitter(&particles.Effect{Layers: []particles.Layer{layer}}, nil))
		e.SetName(name)
		check(t, e.SetPosition(x, y))
		return e
	}
	root := s.fx.Root()
	must(root.NewEmitter(linked(), nil)).SetName("gun")
	add(root, "smoke", 40, 80, particles.Layer{
		Rate: 23, RatePerPixel: 0.2, Life: particles.Between(1, 2), Wind: 1, Attraction: 1, Turbulence: particles.Turbulence{Strength: 40, Scale: 30},
		Sprite:   pattern(8, 4, func(x, y int) uint8 { return uint8(40 + 20*x + 9*y) }),
		Flipbook: particles.Flipbook{Columns: 2, Motion: pattern(8, 4, func(_, _ int) uint8 { return 255 })},
		ZSpeed:   particles.Between(-20, 0), Softness: 4,
	}).SetOrder(-1)
	add(root, "hand", 0, 0, particles.Layer{Capacity: 40, Life: particles.Fixed(2), Size: particles.Fixed(5)})
	add(root, "frozen", 140, 20, particles.Layer{Rate: 30, Size: particles.Fixed(7)})
	add(root, "unseen", 80, 60, particles.Layer{Rate: 5, Size: particles.Fixed(60)}).SetVisible(false)

	wheel := must(root.NewContainer())
	wheel.SetName("wheel")
	check(t, wheel.SetPosition(110, 60), wheel.SetScale(1.5, 0.7), wheel.SetTimeScale(1.7), wheel.SetTint(particles.Hex(0x80ffc0, 0.8)))
	check(t, add(wheel, "rim", 15, 0, particles.Layer{
		Rate: 20, Space: particles.SpaceLocal, Size: particles.Fixed(5), Z: particles.Between(-9, 9), Order: particles.OrderDepth,
		Shape: particles.Shape{Kind: particles.ShapeImage, Image: pattern(4, 4, func(x, y int) uint8 { return uint8(255 * (x ^ y) & 255) }), Width: 20, Tinted: true},
	}).SetTilt(0.4, 0.2))
	add(wheel, "ribbon", -20, 0, particles.Layer{Rate: 30, Life: particles.Fixed(0.7), Size: particles.Fixed(3), Ribbon: true})
	return s
}

// resumed is a new game that has loaded a file saved before a tick.
func resumed(t testing.TB, backend emitters.Backend, file []byte, tick int) *stage {
	t.Helper()
	s := &stage{TB: t, fx: newSystem(t, backend), tick: tick}
	s.fx.SetColliders(s)
	check(t, s.fx.Load(must(decoded(file))))
	return s
}

// run passes ticks. It does the game's work after each update, so that some is
// always waiting when the scene is saved.
func (s *stage) run(ticks int) {
	s.Helper()
	for range ticks {
		check(s, s.fx.Advance(tick))
		s.tick++
		time := float64(s.tick) * tick
		wheel, _ := s.fx.Container("wheel")
		check(s, wheel.SetRotation(time), named(s, s.fx, "gun").SetPosition(80+50*math.Sin(2*time), 30),
			named(s, s.fx, "smoke").SetPosition(40+20*math.Cos(time), 80), named(s, s.fx, "smoke").SetIntensity(1+math.Sin(time)/2),
			named(s, s.fx, "hand").Pool(0).Emit(particles.Particle{
				Position: particles.Vec3{X: float64(s.tick * 37 % 160), Y: 10}, Velocity: particles.Vec3{Y: 30}, Tint: particles.Hex(0xff8020, 1), Scale: 1.3,
			}))
		named(s, s.fx, "frozen").SetPaused(s.tick > 30)
		if s.tick%20 == 0 {
			check(s, named(s, s.fx, "gun").Burst(2), named(s, s.fx, "ribbon").Teleport(float64(s.tick%3-20), 0))
			must(s.fx.Play(oneShot, float64(s.tick%160), 60))
		}
	}
}

var oneShot = &particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 6}}, Life: particles.Fixed(0.45), Speed: particles.Fixed(40), Direction: particles.Between(0, 6)}}}
