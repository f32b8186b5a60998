package browser

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
)

// WaitFor waits until a JavaScript expression is true. After three minutes it fails the test.
func (p *Page) WaitFor(condition string) {
	p.t.Helper()
	Eval[bool](p, fmt.Sprintf(`(async () => {
		for (const start = Date.now(); !(%s); await new Promise(resolve => setTimeout(resolve, 20))) {
			if (Date.now() - start > 180000) throw new Error("it is still false, and the page says: " + document.body.innerText.slice(0, 1000).replaceAll("\n", " "));
		}
		return true;
	})()`, condition))
}

// centre waits for an element to show, and scrolls to it.
func (p *Page) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	at := Eval[[2]float64](p, fmt.Sprintf(`(element => {
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		return [box.left + box.width / 2, box.top + box.height / 2];
	})(document.querySelector(%q))`, selector))
	return at[0], at[1]
}

// Click clicks the middle of the first element that matches a selector, with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.check("clicking "+selector, chromedp.Do(p.ctx, chromedp.MouseClickXY(p.centre(selector))))
}

// ClickAt clicks a place in the viewport, with the mouse.
func (p *Page) ClickAt(x, y float64) {
	p.t.Helper()
	p.check("clicking", chromedp.Do(p.ctx, chromedp.MouseClickXY(x, y)))
}

// Drag presses the middle of an element, and moves the mouse by some pixels in several steps.
func (p *Page) Drag(selector string, dx, dy float64) {
	p.t.Helper()
	const moves = 3
	x, y := p.centre(selector)
	steps := []chromedp.Action[chromedp.Void]{chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1))}
	for i := 1.0; i <= moves; i++ {
		steps = append(steps, chromedp.MouseEvent(chromedp.MouseMoved, x+dx*i/moves, y+dy*i/moves, chromedp.ButtonLeft))
	}
	steps = append(steps, chromedp.MouseEvent(chromedp.MouseReleased, x+dx, y+dy, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.check("dragging "+selector, chromedp.Do(p.ctx, steps...))
}

// The keys that have no letter, as Type takes them.
const (
	Tab        = "\t"
	Enter      = "\r"
	Escape     = "\u001b"
	ArrowRight = "\u0303"
	ArrowUp    = "\u0304"
)

// Type presses keys, wherever the focus is. With the prefix "Ctrl+", that key is held.
func (p *Page) Type(keys string) {
	p.t.Helper()
	var options []chromedp.KeyOption
	if rest, held := strings.CutPrefix(keys, "Ctrl+"); held {
		keys, options = rest, append(options, chromedp.KeyModifiers(chromedp.ModifierCtrl))
	}
	p.check("typing "+keys, chromedp.Do(p.ctx, chromedp.KeyEvent(keys, options...)))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.check("reloading", chromedp.Do(p.ctx, chromedp.Reload()))
}

// Navigate goes to another address, in the same browser and with the same storage.
func (p *Page) Navigate(url string) {
	p.t.Helper()
	p.check("loading "+url, chromedp.Do(p.ctx, chromedp.Navigate(url)))
}
