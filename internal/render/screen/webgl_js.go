package screen

import (
	"fmt"
	"image"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/effect/atlas"
)

// webGL is Ebitengine's own context. Nothing here is promised by Ebitengine, so
// testDirectTransport tries all of it first. Ebitengine remembers which texture it
// has bound, so that is always put back.
type webGL struct {
	context js.Value
	// dot is one pixel, which is read to make Ebitengine run its queue.
	dot   *ebiten.Image
	queue int
}

// gl is shared by all canvases, as the context is.
var gl webGL

// WebGL's constants.
const (
	glTexture2D          = 0x0DE1
	glUnsignedByte       = 0x1401
	glRGBA               = 0x1908
	glTextureBinding2D   = 0x8069
	glVertexArrayBinding = 0x85B5
	glPremultiplyAlpha   = 0x9241
)

// find returns atlas.ErrNoGame until the game is running. Asking a canvas for
// its context any sooner would make one, with the wrong settings.
func (g *webGL) find() error {
	if g.context.Truthy() {
		return nil
	}
	if g.dot == nil {
		g.dot = newImage(image.Pt(1, 1))
	}
	g.dot.Clear()
	if _, err := atlas.Read(g.dot); err != nil {
		return err
	}
	canvases := js.Global().Get("document").Call("querySelectorAll", `canvas[tabindex="1"][style*="outline"]`)
	if canvases.Length() != 1 {
		return fmt.Errorf("%w: %d of the page's canvases look like Ebitengine's", errNoDirectTransport, canvases.Length())
	}
	context := canvases.Index(0).Call("getContext", "webgl2")
	if !context.Truthy() {
		return fmt.Errorf("%w: the page's canvas is not WebGL2", errNoDirectTransport)
	}

	g.context = context
	vertices, before := context.Call("getParameter", glVertexArrayBinding), g.currentQueue()
	g.dot.Clear()
	g.readDot()
	if g.currentQueue() == before {
		context.Call("bindVertexArray", vertices)
		g.context = js.Undefined()
		return fmt.Errorf("%w: there is no telling when Ebitengine has drawn", errNoDirectTransport)
	}
	return nil
}

func (g *webGL) lost() bool { return g.context.Call("isContextLost").Bool() }

// currentQueue numbers the queue of commands that Ebitengine is filling. Neither
// ticks nor animation frames tell when it runs one, since a game may draw in
// Update, or block. But it binds its vertex array each time, so unbinding that
// leaves a mark, which costs no trip to the GPU to check.
func (g *webGL) currentQueue() int {
	if g.context.Call("getParameter", glVertexArrayBinding).Truthy() {
		g.context.Call("bindVertexArray", nil)
		g.queue++
	}
	return g.queue
}

// flush runs Ebitengine's queue, ending with a command that reads an image. It
// waits for the GPU.
func (g *webGL) flush(last *ebiten.Image) {
	g.dot.DrawImage(last, nil)
	g.readDot()
}

func (g *webGL) readDot() {
	var pixel [4]byte
	g.dot.ReadPixels(pixel[:])
}

// textureOf returns the texture behind an unmanaged image.
func (g *webGL) textureOf(img *ebiten.Image) js.Value {
	g.flush(img)
	return g.context.Call("getParameter", glTextureBinding2D)
}

// upload copies the top left of a canvas to that of a texture.
func (g *webGL) upload(texture, canvas js.Value, size image.Point) (err error) {
	c := g.context
	bound := c.Call("getParameter", glTextureBinding2D)
	defer func() {
		c.Call("pixelStorei", glPremultiplyAlpha, false)
		c.Call("bindTexture", glTexture2D, bound)
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = fmt.Errorf("%w: %w", errNoDirectTransport, thrown)
		default:
			panic(thrown)
		}
	}()
	c.Call("bindTexture", glTexture2D, texture)
	// The canvas is premultiplied already, so this asks for no conversion.
	c.Call("pixelStorei", glPremultiplyAlpha, true)
	c.Call("texSubImage2D", glTexture2D, 0, 0, 0, size.X, size.Y, glRGBA, glUnsignedByte, canvas)
	return nil
}
