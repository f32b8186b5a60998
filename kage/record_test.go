package kage_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

func TestRecordsAreSmallAndPrecise(t *testing.T) {
	const count = 1024 // fills an image at every size of record
	for name, c := range map[string]struct {
		change func(*particles.Layer, *backend.Item, *image.Point)
		bytes  int
		// These are the fields that drawing the layer needs exactly.
		exact func(s backend.Sprite) [2]float64
	}{
		"plain": {bytes: 12},
		"zoomed": {bytes: 12, change: func(l *particles.Layer, item *backend.Item, _ *image.Point) {
			l.Size, item.View.Axes = particles.Between(0.0001, 0.06), kernel.Vec4{X: 1000, W: 1000}
		}},
		"large": {bytes: 16, change: func(l *particles.Layer, item *backend.Item, _ *image.Point) {
			l.Size, item.Largest = particles.Between(100, 700), 1000
		}},
		"huge": {bytes: 32, change: func(l *particles.Layer, item *backend.Item, _ *image.Point) {
			l.Size, item.Largest = particles.Between(2000, 9000), float32(math.Inf(1))
		}},
		"vast target": {bytes: 32, change: func(_ *particles.Layer, _ *backend.Item, target *image.Point) { target.X = 16384 }},
		"tinted": {
			bytes: 16, change: func(_ *particles.Layer, item *backend.Item, _ *image.Point) { item.Wide = true },
			exact: func(s backend.Sprite) [2]float64 { return [2]float64{float64(s.Tint)} },
		},
		"sorted": {
			bytes: 16, change: func(l *particles.Layer, _ *backend.Item, _ *image.Point) { l.Order = particles.OrderDepth },
			exact: func(s backend.Sprite) [2]float64 { return [2]float64{float64(s.Spot.Z)} },
		},
		"flipbook over life": {
			bytes: 16, change: func(l *particles.Layer, _ *backend.Item, _ *image.Point) { l.Flipbook.Columns = 2 },
			exact: func(s backend.Sprite) [2]float64 { return [2]float64{float64(s.Spot.W)} },
		},
		"flipbook by the clock": {
			bytes:  16,
			change: func(l *particles.Layer, _ *backend.Item, _ *image.Point) { l.Flipbook.Columns, l.Flipbook.FPS = 2, 12 },
			exact:  func(s backend.Sprite) [2]float64 { return [2]float64{float64(s.Form.W)} },
		},
		"ribbon": {
			bytes: 36, change: func(l *particles.Layer, _ *backend.Item, _ *image.Point) { l.Ribbon = true },
			exact: func(s backend.Sprite) [2]float64 { return [2]float64{float64(s.Form.W), float64(s.Pose)} },
		},
	} {
		t.Run(name, func(t *testing.T) {
			layer := particles.Layer{
				Capacity: count, Size: particles.Between(0.1, 80), Rotation: particles.Between(-9, 9), Sprite: image.NewRGBA(image.Rect(0, 0, 8, 4)), Aspect: 0.5,
			}
			item, target := backend.Item{Largest: 100, View: kernel.View{Axes: kernel.Vec4{X: 1, W: 1}}}, image.Pt(1920, 1080)
			if c.change != nil {
				c.change(&layer, &item, &target)
			}
			kage, reference := newBare(t, layer)
			zoom := float64(item.View.Axes.X)
			slots, traits := scattered(count, float32(zoom))
			got, want := kage.locate(t, item, target, slots, traits), reference.locate(t, item, target, slots, traits)
			if bytes := kage.Stats().ReadBytes; bytes > c.bytes*count*9/8 || bytes < c.bytes*count {
				t.Errorf("read back %d bytes for %d particles, want %d each", bytes, count, c.bytes)
			}
			drawn := 0
			for i := range want {
				g, w := got[i], want[i]
				if g.Spot.W < 0 && (w.Spot.W < 0 || !touches(w, zoom, target)) {
					continue
				}
				drawn++
				side := math.Hypot(float64(w.Form.X), float64(w.Form.Y)) * zoom
				turned := math.Abs(math.Remainder(float64(g.Form.Z-w.Form.Z), 2*math.Pi)) * side / 2
				resized := float64(g.Form.XY().Sub(w.Form.XY()).Length()) * zoom
				if g.Spot.XY().Sub(w.Spot.XY()).Length() > 1.0/256 || math.Abs(float64(g.Spot.W-w.Spot.W)) > 1.0/8000 ||
					turned > 0.05 || resized > min(0.05, side/100) || (c.exact != nil && c.exact(g) != c.exact(w)) {
					t.Fatalf("sprite %d is %+v, want %+v", i, g, w)
				}
				if !item.Wide && g.Tint != -1 {
					t.Fatalf("sprite %d has the tint %#x", i, g.Tint)
				}
			}
			if drawn < count/20 {
				t.Errorf("only %d sprites were compared", drawn)
			}
		})
	}
}

// scattered has particles on and far off a target, some dead and some mirrored.
func scattered(count int, zoom float32) ([]kernel.Slot, []kernel.Traits) {
	random := rand.New(rand.NewPCG(5, 6))
	slots, traits := make([]kernel.Slot, count), randomTraits(random, count)
	for i := range slots {
		across := func() float32 { return (random.Float32()*5000 - 1700) / zoom }
		slots[i] = kernel.Slot{PositionAge: kernel.Vec4{X: across(), Y: across(), Z: across(), W: random.Float32() * 2.2}, VelocityLife: kernel.Vec4{W: 2}}
		traits[i].Pose &= kernel.PoseLabel | kernel.PoseMirror
	}
	return slots, traits
}

func touches(s backend.Sprite, zoom float64, target image.Point) bool {
	reach := int(float64(s.Form.XY().Length())*zoom/2) + 2
	return image.Pt(int(s.Spot.X), int(s.Spot.Y)).In(image.Rectangle{Max: target}.Inset(-reach))
}

func (b bare) locate(t *testing.T, item backend.Item, target image.Point, slots []kernel.Slot, traits []kernel.Traits) []backend.Sprite {
	t.Helper()
	b.write(t, slots, traits)
	item.Page, item.Layer, item.View.Window = b.region.Page, b.layer, b.window(100, len(slots))
	locator, sprites := b.Backend.(backend.Locator), make([]backend.Sprite, len(slots))
	must(t, locator.Locate([]backend.Item{item}, target))
	locator.Sprites(0, 0, sprites[:33])
	locator.Sprites(0, 33, sprites[33:])
	return sprites
}
