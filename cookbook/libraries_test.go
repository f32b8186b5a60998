package cookbook

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
	"github.com/setanarut/kamera/v2"
	"github.com/yohamta/donburi"
)

func TestParticlesLandWhereKameraPutsTheWorld(t *testing.T) {
	s := newStage(t)
	s.emitter(s.fx.Play(block(4), 1020, 510))
	cam := kamera.NewCamera(1000, 500, viewWidth, viewHeight)
	cam.ZoomFactor, cam.Angle, cam.SmoothType, cam.ShakeEnabled = 1.5, 0.4, kamera.Lerp, true
	cam.AddTrauma(1)
	for tick := range 10 {
		var err error
		s.camera, err = follow(s.fx, cam, 1000+5*float64(tick), 500)
		s.ok(err)
		s.run(1)
		box := bright(s.over(black()))
		x, y := cam.ApplyCameraTransformToPoint(1020, 510)
		if math.Hypot(float64(box.Min.X+box.Max.X)/2-x, float64(box.Min.Y+box.Max.Y)/2-y) > 1.5 {
			t.Errorf("the particle covers %v, and kamera puts it at (%.1f, %.1f)", box, x, y)
		}
	}
	s.ok(startRain(s.fx))
	s.run(1)
	if box := bright(s.over(black())); !image.Rect(20, 20, viewWidth-20, viewHeight-20).In(box) {
		t.Errorf("rain covers only %v of kamera's view", box)
	}
}

func TestAnEmitterFollowsItsEntityAndEndsAfterIt(t *testing.T) {
	s, world := newStage(t), donburi.NewWorld()
	stopWithEntities(world)
	doomed, kept := s.spawn(world, presets.Torch(), 0, 0), s.spawn(world, presets.Torch(), 0, 0)
	ended, burning := emitter.GetValue(doomed), emitter.GetValue(kept)
	position.SetValue(kept, particles.Vec2{X: 30, Y: 40})
	s.run(10)
	doomed.Remove()
	world.Remove(world.Create(position)) // it has no emitter
	s.ok(moveEmitters(world))
	s.run(1)
	if x, y := burning.Position(); x != 30 || y != 40 {
		t.Errorf("the emitter of an entity at (30, 40) is at (%v, %v)", x, y)
	}
	s.live(ended, 2) // its smoke lingers
	s.run(240)
	if ended.Valid() || !burning.Valid() {
		t.Errorf("the removed entity's emitter is there: %v; the other's: %v", ended.Valid(), burning.Valid())
	}
}

func TestOnlyTheSolidLayerOfATiledMapStopsParticles(t *testing.T) {
	s := newStage(t)
	level := s.tiledLevel()
	blood := s.emitter(newBlood(s.fx))
	s.ok(bleed(blood, 40, 36, math.Pi/2))  // above a ledge
	s.ok(bleed(blood, 112, 52, math.Pi/2)) // between two posts, which are scenery
	s.run(120)
	drops := s.live(blood, 0)
	s.wantOnTiles(drops, func(column, row int) bool { return !level.Layers[1].Tiles[row*level.Width+column].IsNil() })
	for i, drop := range drops {
		if want := []float64{48, floor}[i/60]; math.Abs(drop.Position.Y-want) > 0.1 {
			t.Fatalf("drop %d is at %v, want a y of %v", i, drop.Position, want)
		}
	}
	level.Layers[1].Name = "walls"
	if err := setTiledLevel(s.fx, level); err == nil || !strings.Contains(err.Error(), "solid") {
		t.Errorf("a map with no such layer gives %v", err)
	}
}
