package browser

import (
	"context"
	"fmt"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Finger is a place in the viewport, in CSS pixels.
type Finger struct {
	X  float64 `json:"x"`
	Y  float64 `json:"y"`
	ID int     `json:"id"`
}

// On returns a place on an element, as fractions of its width and height. It waits for the
// element to show, and scrolls to it.
func (p *Page) On(selector string, across, down float64) Finger {
	p.t.Helper()
	x, y := p.centre(selector)
	size := Eval[[2]float64](p, fmt.Sprintf("(e => [e.offsetWidth, e.offsetHeight])(document.querySelector(%q))", selector))
	return Finger{X: x + (across-0.5)*size[0], Y: y + (down-0.5)*size[1]}
}

// Touch puts fingers on the screen of a page that emulates touch. They stay until Lift.
func (p *Page) Touch(fingers ...Finger) {
	p.t.Helper()
	p.touch("touchStart", fingers)
}

// Slide moves the fingers that are on the screen, given in the order of Touch.
func (p *Page) Slide(fingers ...Finger) {
	p.t.Helper()
	p.touch("touchMove", fingers)
}

// Lift takes every finger off the screen.
func (p *Page) Lift() {
	p.t.Helper()
	p.touch("touchEnd", []Finger{})
}

// Tap touches the middle of an element, for no time at all.
func (p *Page) Tap(selector string) {
	p.t.Helper()
	p.check("tapping "+selector, chromedp.Do(p.ctx, chromedp.TapXY(p.centre(selector))))
}

func (p *Page) touch(kind string, fingers []Finger) {
	p.t.Helper()
	for i := range fingers {
		fingers[i].ID = i
	}
	p.send("Input.dispatchTouchEvent", map[string]any{"type": kind, "touchPoints": fingers})
}

// Wheel turns the mouse wheel over the middle of an element. Positive pixels scroll down.
func (p *Page) Wheel(selector string, pixels float64) {
	p.t.Helper()
	x, y := p.centre(selector)
	p.send("Input.dispatchMouseEvent", map[string]any{"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": pixels})
}

// Press presses and releases keys as a keyboard does. Unlike Type, it sends each key's text with
// the key, so a page that cancels the key also stops the text, and Space does not scroll.
func (p *Page) Press(keys string) {
	p.t.Helper()
	for _, r := range keys {
		key := kb.Keys[r]
		for _, kind := range []string{"keyDown", "keyUp"} {
			p.send("Input.dispatchKeyEvent", map[string]any{"type": kind, "key": key.Key, "code": key.Code, "text": key.Text, "windowsVirtualKeyCode": key.Windows})
		}
	}
}

// send runs a command of the DevTools protocol for which chromedp has no action.
func (p *Page) send(command string, parameters map[string]any) {
	p.t.Helper()
	p.check(command, chromedp.Do(p.ctx, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, command, parameters, nil)
	})))
}

// BeforeEachPage has a script run at the start of each page and frame that loads from now on.
func (p *Page) BeforeEachPage(script string) {
	p.t.Helper()
	p.send("Page.addScriptToEvaluateOnNewDocument", map[string]any{"source": script})
}
