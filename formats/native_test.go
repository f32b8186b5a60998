package formats_test

import (
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
)

func everyField() *particles.Effect {
	sheet, mask := image.NewNRGBA(image.Rect(0, 0, 4, 4)), image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i := range 16 {
		x, y := i%4, i/4
		sheet.Set(x, y, color.NRGBA{uint8(x * 60), uint8(y * 60), 200, 128})
		mask.Set(x, y, color.NRGBA{uint8(x * 255), uint8(y * 255), 0, 255})
	}
	ramp := particles.Ramp
	return &particles.Effect{Name: "every field", Prewarm: 0.5, Layers: []particles.Layer{{
		Name: "body", Capacity: 300, Rate: 40, RateOverTime: ramp(1, 0.5), RatePerPixel: 0.25,
		Bursts: []particles.Burst{{Time: 0.5, Count: 12}}, Delay: 0.125, Duration: 2, Loop: true,
		Shape: particles.Shape{
			Kind: particles.ShapeDisc, Offset: particles.Vec2{X: 1, Y: 2}, Rotation: 0.3, Radius: 20, InnerRadius: 5,
			Aspect: 0.5, Arc: 3, Clustered: true, Outward: true,
		},
		Life: between(1, 2), Speed: fixed(60), Direction: between(-0.1, 0.1), Z: between(0, 3), ZSpeed: between(4, 5),
		InheritVelocity: 0.6, Gravity: particles.Vec3{X: 1, Y: 90, Z: -3}, Drag: 0.7, Wind: 0.8,
		Turbulence: particles.Turbulence{Strength: 9, Scale: 50, Frequency: 2, OverLife: ramp(2)},
		Attraction: 1.5, AttractorGroup: 2, Radial: between(6, 7), Tangential: between(8, 9), Orbit: between(0.1, 0.2),
		SpeedOverLife: ramp(3), DirectionTo: &particles.Tween{To: between(1, 1.5), Ease: ramp(0, 1)},
		Drift: particles.Drift{X: fixed(2), Y: fixed(3), XOverLife: ramp(4), YOverLife: ramp(5)}, MaxSpeed: 400,
		Collision: particles.Collision{Response: particles.ResponseBounce, Restitution: 0.4, Friction: 0.2, Report: true},
		Sprite:    sheet, Filter: particles.FilterNearest,
		Flipbook: particles.Flipbook{
			Columns: 2, Rows: 2, Frames: 3, FPS: 12, RandomStart: true, Hold: true, CrossFade: true, Motion: mask, MotionScale: 0.1,
		},
		Size: between(8, 10), SizeTo: &particles.Tween{To: fixed(30)}, SizeOverLife: ramp(6), Aspect: 1.25, AspectOverLife: ramp(7),
		Rotation: between(0, 6), RotationTo: &particles.Tween{To: fixed(2)}, Spin: between(-1, 1), Align: particles.AlignVelocity,
		Color:       particles.Fade(particles.Color{R: 1, A: 1}, particles.Color{G: 0.5, B: 2}),
		AltColor:    particles.Fade(particles.Color{G: 1, A: 0.2}),
		StartJitter: particles.Color{R: 0.1}, EndJitter: particles.Color{G: 0.2}, AlphaOverLife: ramp(0.9),
		Blend: particles.BlendAdditive, AdditiveOverLife: ramp(0.5), Softness: 11, Order: particles.OrderDepth,
	}, {
		Parent:    &particles.Parent{Layer: "body", On: particles.TriggerCollision, Count: 3, InheritColor: true},
		Shape:     particles.Shape{Kind: particles.ShapeImage, Width: 40, Height: 30, Image: mask, Tinted: true},
		EndRadius: &particles.Range{}, Stretch: 0.05, Distortion: 4,
	}, {
		Rate: 60, Ribbon: true,
	}, {
		Space: particles.SpaceLocal, Bursts: []particles.Burst{{Count: 50}},
		Swarm: &particles.Swarm{
			Colors: []particles.Color{{R: 1, G: 1, B: 1, A: 1}}, Attraction: [][]float64{{0.5}},
			MinRadius: [][]float64{{10}}, MaxRadius: [][]float64{{40}},
			Size: particles.Vec3{X: 200, Y: 100}, Walls: particles.WallsWrap, Repel: 2, Friction: 0.25, Force: 3,
		},
	}}}
}

// The files in testdata/version1 stand for those that users already have.
// Never change them to make this pass.
func TestVersion1StillLoads(t *testing.T) {
	effect, warnings, err := formats.Load(os.DirFS("testdata"), "version1/every-field.json", nil)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	sameEffect(t, effect, everyField())
}

func TestSaveWritesEachImageOnce(t *testing.T) {
	loaded, path := saveAndLoad(t, everyField())
	sameEffect(t, loaded, everyField())
	var names []string
	for _, entry := range must(os.ReadDir(filepath.Dir(path))) {
		names = append(names, entry.Name())
	}
	equal(t, "the folder", names, []string{"saved.image1.png", "saved.image2.png", "saved.json"})
	if text := string(must(os.ReadFile(path))); !strings.Contains(text, "\n      \"life\": {\"min\": 1, \"max\": 2},\n") {
		t.Errorf("a range is not on one line:\n%s", text)
	}
}

func TestEveryPremultipliedPixelSurvives(t *testing.T) {
	atlas := image.NewRGBA(image.Rect(0, 0, 300, 300))
	for alpha := range 256 {
		for value := range alpha + 1 {
			atlas.SetRGBA(20+value, 10+alpha, color.RGBA{uint8(value), 0, uint8(alpha - value), uint8(alpha)})
		}
	}
	effect := &particles.Effect{Layers: []particles.Layer{{Sprite: atlas.SubImage(image.Rect(20, 10, 276, 266))}}}
	loaded, _ := saveAndLoad(t, effect)
	sameEffect(t, loaded, effect)
}

type unreadable struct{ *image.RGBA }

func (unreadable) RGBA64At(int, int) color.RGBA64 { panic("the game has not started") }
func (unreadable) At(int, int) color.Color        { panic("the game has not started") }

func TestFailedSaveLosesNothing(t *testing.T) {
	_, path := saveAndLoad(t, everyField())
	before := must(os.ReadFile(path))
	for field, layer := range map[string]particles.Layer{
		"layers[0].rate":   {Rate: -1},
		"layers[0].sprite": {Sprite: unreadable{image.NewRGBA(image.Rect(0, 0, 1, 1))}},
	} {
		var located *formats.Error
		err := formats.Save(path, &particles.Effect{Layers: []particles.Layer{layer}})
		if !errors.As(err, &located) || located.Field != field || !errors.Is(err, particles.ErrInvalid) {
			t.Errorf("got %v, want an invalid %s", err, field)
		}
	}
	equal(t, "the old file", must(os.ReadFile(path)), before)
	equal(t, "the files in the folder", len(must(os.ReadDir(filepath.Dir(path)))), 3)
	if err := formats.Save(filepath.Join(t.TempDir(), "absent", "a.json"), everyField()); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("saving into a missing folder: %v", err)
	}
	if err := formats.Save(path, nil); !errors.Is(err, particles.ErrInvalid) {
		t.Errorf("saving nil: %v", err)
	}
}
