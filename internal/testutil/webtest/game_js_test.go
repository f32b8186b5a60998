package webtest

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"syscall/js"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// The screen's size, in pixels. Software WebGPU is slow.
const width, height = 160, 120

var backdrop = color.RGBA{20, 30, 50, 255}

// game lends each of its Draws to the tests, so that they meet real frames.
type game struct {
	begun    chan *ebiten.Image
	ended    chan struct{}
	finished bool
}

var (
	theGame = &game{begun: make(chan *ebiten.Image), ended: make(chan struct{})}
	// display is the screen of the frame in progress.
	display *ebiten.Image
)

func (g *game) Layout(_, _ int) (int, int) { return width, height }

func (g *game) Update() error {
	if g.finished {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	if !g.finished {
		g.begun <- screen
		<-g.ended
	}
}

func TestMain(m *testing.M) {
	script(spySource)
	code := 1
	go func() {
		display = <-theGame.begun
		code = m.Run()
		theGame.finished = true
		close(theGame.ended)
	}()
	if err := ebiten.RunGame(theGame); err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

// nextFrame lets the browser show this frame, and starts another with the backdrop.
func nextFrame() {
	theGame.ended <- struct{}{}
	display = <-theGame.begun
	display.Fill(backdrop)
}

// patience bounds every wait for the browser.
const patience = 8 * time.Minute

// framesUntil calls done once a frame, and returns how many frames that took.
func framesUntil(t *testing.T, what string, done func() bool) (frames int) {
	t.Helper()
	for start := time.Now(); time.Since(start) < patience; {
		nextFrame()
		if frames++; done() {
			return frames
		}
	}
	t.Fatalf("%d frames passed without %s", frames, what)
	return frames
}

func pixelsOf(img *ebiten.Image) *image.RGBA {
	pixels := image.NewRGBA(img.Bounds())
	img.ReadPixels(pixels.Pix)
	return pixels
}

// script evaluates the body of a JavaScript function.
func script(body string) js.Value { return js.Global().Get("Function").New(body).Invoke() }

// spySource notes the latest WebGPU device, and each pipeline until it is used.
const spySource = `
	globalThis.spy = {made: 0, unused: new Set()};
	const after = (type, name, then) => {
		const original = globalThis[type]?.prototype[name];
		if (original) globalThis[type].prototype[name] = function (...args) { return then(original.apply(this, args), ...args); };
	};
	after("GPUAdapter", "requestDevice", async device => { spy.made = 0; spy.unused.clear(); return spy.device = await device; });
	for (const kind of ["Compute", "Render"]) {
		after("GPUDevice", "create" + kind + "PipelineAsync", async made => { spy.made++; spy.unused.add(await made); return made; });
		after("GPU" + kind + "PassEncoder", "setPipeline", (_, pipeline) => { spy.unused.delete(pipeline); });
	}`
