package cookbook

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
	"github.com/setanarut/kamera/v2"
)

// In Update, in place of setView, with a camera from kamera.NewCamera(x, y, 320, 180).
// Keep the GeoM, and in Draw give it to drawByDay or drawByNight.
func follow(fx *emitters.System, cam *kamera.Camera, x, y float64) (ebiten.GeoM, error) {
	cam.LookAt(x, y)
	var camera ebiten.GeoM
	cam.ApplyCameraTransform(&camera)
	return camera, fx.SetView(camera, image.Rect(0, 0, int(cam.Width), int(cam.Height)))
}
