package webtest

import (
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

func testTransports(s *stage) {
	s.byBothTransports("an unchanged scene", unchangedScene)
	s.byBothTransports("drawing between updates", drawingBetweenUpdates)
	s.byBothTransports("more layers than slots", manyLayers)
	s.byBothTransports("resizing", resizing)
	s.byBothTransports("blends", everyBlend)
	s.byBothTransports("art styles", artStyles)
	s.byBothTransports("glow and light", glowAndLight)
	s.byBothTransports("two moving cameras", movingCameras)
	s.byTransport(screen.Late, "a travelling emitter", travellingEmitter)
	s.byTransport(screen.Late, "moving until the last layer", movingUntilTheLastLayer)
	s.run("a browser that clamps colour", clampedColour)
}

// cloud is light and smoke whose particles stand still.
func cloud(radius float64, space particles.Space) *particles.Effect {
	smoke := particles.Layer{
		Bursts: burstOf(12), Life: particles.Fixed(particles.MaxLife), Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: radius},
		Size: particles.Fixed(radius), Color: cool, Space: space,
	}
	light := smoke
	light.Color, light.Blend = particles.Fade(particles.Hex(0xffa040, 0.5)), particles.BlendAdditive
	return effectOf(smoke, light)
}

func unchangedScene(s *stage) {
	s.play(cloud(25, particles.SpaceWorld), width/2, height/2)
	s.advance(1)
	before := s.surfacesPainted()
	for range 5 {
		s.expectPicture(nil)
	}
	if painted := s.surfacesPainted() - before; painted != 1 {
		s.t.Errorf("one scene was painted %d times", painted)
	}
}

// drawingBetweenUpdates queues several drawings before Ebitengine runs any, with
// the browser regaining control in between.
func drawingBetweenUpdates(s *stage) {
	sparks := s.play(effectOf(particles.Layer{
		Bursts: burstOf(40), Life: particles.Fixed(100), Speed: particles.Between(20, 100), Direction: allRound, Size: particles.Fixed(8), Color: warm,
	}), width/2, height/2)
	var got [3]*ebiten.Image
	var want [3]*image.RGBA
	for i := range got {
		s.advance(8)
		if s.transport() == screen.Late {
			s.settle(func() { s.fx.Draw(display, nil) })
		}
		got[i] = ebiten.NewImage(width, height)
		defer got[i].Deallocate()
		got[i].Fill(backdrop)
		s.fx.Draw(got[i], nil)
		want[i] = s.oraclePicture(got[i].Bounds(), nil)
		s.expectParticles(sparks, 0) // blocks
	}
	for i := range got {
		s.compare(pixelsOf(got[i]), want[i])
	}
}

// manyLayers draws each emitter by itself, as a game with its own scene graph does.
func manyLayers(s *stage) {
	const columns, rows = 8, 5
	for i := range columns * rows {
		s.play(cloud(7, particles.SpaceWorld), float64(10+i%columns*20), float64(12+i/columns*24))
	}
	// The scene never stands still, so no layer gives up its turn.
	framesUntil(s.t, "every emitter being seen", func() bool {
		s.advance(1)
		for _, both := range s.played {
			both[0].Draw(display, nil)
		}
		picture := pixelsOf(display)
		for _, both := range s.played {
			if x, y := both[0].Position(); picture.RGBAAt(int(x), int(y)) == backdrop {
				return false
			}
		}
		s.compare(picture, s.oraclePicture(display.Bounds(), nil))
		return true
	})
}

func resizing(s *stage) {
	s.play(cloud(25, particles.SpaceWorld), 0, 0)
	s.advance(1)
	for _, size := range []image.Point{{40, 30}, {300, 140}, {31, 57}, {140, 270}} {
		target := ebiten.NewImage(size.X, size.Y)
		defer target.Deallocate()
		view := camera(float64(max(size.X, size.Y))/80, float64(size.X/2), float64(size.Y/2))
		s.settle(func() {
			target.Fill(backdrop)
			s.fx.Draw(target, view)
		})
		s.compare(pixelsOf(target), s.oraclePicture(target.Bounds(), view))
	}
}

// movingCameras splits the screen. In every frame, each half must show the
// particles where its own camera now has them.
func movingCameras(s *stage) {
	const far = 1e6
	s.play(cloud(14, particles.SpaceWorld), far, -far)
	halves := [2]image.Rectangle{image.Rect(0, 0, width/2, height), image.Rect(width/2, 0, width, height)}
	views := func(frame float64) (views [2]emitters.DrawOptions) {
		for i := range views {
			views[i].GeoM.Translate(-far, far)
		}
		views[0].GeoM.Translate(28+2*frame, 25+6*frame)
		views[1].GeoM.Rotate(frame / 5)
		views[1].GeoM.Scale(1.2+frame/50, 1.2+frame/50)
		views[1].GeoM.Translate(120, 80-3.5*frame)
		return views
	}
	draw := func(frame float64) {
		for i, view := range views(frame) {
			s.fx.Draw(display.SubImage(halves[i]).(*ebiten.Image), &view)
		}
	}
	s.advance(1)
	s.settle(func() { draw(0) })
	for frame := 1.0; frame < 12; frame++ {
		nextFrame()
		s.advance(1)
		draw(frame)
		for i, view := range views(frame) {
			s.compare(pixelsOf(display.SubImage(halves[i]).(*ebiten.Image)), s.oraclePicture(halves[i], &view))
		}
	}
}

// travellingEmitter carries its particles, and the camera follows it, so the
// layer must not be shifted.
func travellingEmitter(s *stage) {
	ship := s.play(cloud(20, particles.SpaceLocal), 0, 0)
	s.advance(1)
	s.expectPicture(camera(1, width/2, height/2))
	for x := 30.0; x < 200; x += 30 {
		nextFrame()
		for _, e := range ship {
			s.must(e.SetPosition(x, 0))
		}
		s.advance(1)
		view := camera(1, width/2-x, height/2)
		s.fx.Draw(display, view)
		s.compare(pixelsOf(display), s.oraclePicture(display.Bounds(), view))
	}
}

// movingUntilTheLastLayer is a game that draws only while Moving says so.
func movingUntilTheLastLayer(s *stage) {
	still := s.play(cloud(25, particles.SpaceWorld), width/2, height/2)
	last := testutil.Blank(width, height, backdrop)
	framesUntil(s.t, "coming to rest", func() bool {
		s.advance(1)
		for _, e := range still {
			e.SetPaused(true)
		}
		if !s.fx.Moving() {
			return true
		}
		s.fx.Draw(display, nil)
		last = pixelsOf(display)
		return false
	})
	s.compare(last, s.oraclePicture(display.Bounds(), nil))
}

// clampedColour spoils the copy from the canvas, as a browser that goes through
// straight alpha would. It leaves the stage on the late transport.
func clampedColour(s *stage) {
	script(`const gl = WebGL2RenderingContext.prototype;
		spy.pixelStorei = gl.pixelStorei;
		gl.pixelStorei = function (name, value) { spy.pixelStorei.call(this, name, name !== this.UNPACK_PREMULTIPLY_ALPHA_WEBGL && value); };`)
	defer script(`WebGL2RenderingContext.prototype.pixelStorei = spy.pixelStorei`)
	s.play(cloud(25, particles.SpaceWorld), width/2, height/2)
	s.advance(1)
	s.expectPicture(nil)
	s.expectTransport(screen.Late)
	if _, refusal := probe.Screen(s.fx).Transport(); refusal == nil || !strings.Contains(refusal.Error(), "arrived as") {
		s.t.Errorf("the refusal is %v, want one about pixels", refusal)
	}
}

// loseWebGL draws between the loss of the context and Ebitengine's reloading of
// the page, which it prevents. There must be no panic, notice or wasted painting.
func loseWebGL(s *stage) {
	s.play(cloud(25, particles.SpaceWorld), width/2, height/2)
	s.advance(1)
	s.expectPicture(nil)
	script(`addEventListener("webglcontextlost", event => event.stopPropagation(), true);
		document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();`)
	before := s.surfacesPainted()
	for range 3 {
		s.advance(1)
		s.fx.Draw(display, nil)
		nextFrame()
	}
	if painted := s.surfacesPainted() - before; painted != 0 {
		s.t.Errorf("%d layers were painted for a lost context", painted)
	}
}
