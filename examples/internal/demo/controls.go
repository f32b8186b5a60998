package demo

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Control is one thing that the player can do. An example declares it once, and gets
// its key, its button in the window, and its button on the gallery's page.
type Control struct {
	Label string
	Key   ebiten.Key
	// Press runs once for each press. If it fails the player is told, and the example
	// goes on. It is nil for a control that acts while it is held.
	Press func() error
	// On gives the state of a switch, and is nil for any other control. It is asked each
	// time that the button is shown, so the button cannot disagree with the scene.
	On func() bool
	// PicksFile has the gallery's page open its own file picker in place of Press: a
	// browser may refuse to open one as late as the next tick.
	PicksFile bool

	holders int  // keys and fingers that are on it
	pressed bool // in this tick, even if it has been let go again
}

// Held says that the control is down in this tick.
func (c *Control) Held() bool { return c.holders > 0 || c.pressed }

// keyName is what is written on the control's key.
func (c *Control) keyName() string {
	return strings.TrimPrefix(strings.TrimPrefix(c.Key.String(), "Digit"), "Arrow")
}

// AddControl adds a control, from the demo's setup.
func (d *Demo) AddControl(c Control) *Control {
	d.controls = append(d.controls, &c)
	return &c
}

// Button adds a control that acts once for each press.
func (d *Demo) Button(label string, key ebiten.Key, press func() error) {
	d.AddControl(Control{Label: label, Key: key, Press: press})
}

// Switch adds a control that is on or off.
func (d *Demo) Switch(label string, key ebiten.Key, on func() bool, set func(on bool) error) {
	d.AddControl(Control{Label: label, Key: key, On: on, Press: func() error { return set(!on()) }})
}

// SwitchVar adds a switch whose state is a variable.
func (d *Demo) SwitchVar(label string, key ebiten.Key, state *bool) {
	d.Switch(label, key, func() bool { return *state }, func(on bool) error {
		*state = on
		return nil
	})
}

// Hold adds a control that acts while it is down, and returns a function that says whether it is.
func (d *Demo) Hold(label string, key ebiten.Key) (held func() bool) {
	return d.AddControl(Control{Label: label, Key: key}).Held
}

// Axis adds two opposed controls to hold. The function that it returns gives -1, 0 or 1.
func (d *Demo) Axis(lessLabel string, lessKey ebiten.Key, moreLabel string, moreKey ebiten.Key) func() float64 {
	less, more := d.Hold(lessLabel, lessKey), d.Hold(moreLabel, moreKey)
	return func() (direction float64) {
		if less() {
			direction--
		}
		if more() {
			direction++
		}
		return direction
	}
}

// A message says how something that the player did went.
type message struct {
	Text    string `json:"text"`
	Failed  bool   `json:"failed"`
	updates int    // for which it is still shown
}

// Tell shows a line for a few seconds, and prints it. With an error it is shown for longer,
// with the error after it.
func (d *Demo) Tell(text string, err error) {
	d.message = message{Text: text, updates: 3 * ebiten.DefaultTPS}
	if err != nil {
		d.message = message{Text: text + ": " + err.Error(), Failed: true, updates: 10 * ebiten.DefaultTPS}
	}
	fmt.Println(d.message.Text)
}

// An event is one piece of input, from Ebitengine or from the gallery's page.
// Input in web/page/types.d.ts is the same type.
type event struct {
	Kind eventKind
	// ID is the index of a control, or tells fingers apart.
	ID int
	// X and Y are in the picture's pixels.
	X, Y float64
	// Factor is above 1 to zoom in.
	Factor float64
}

type eventKind string

const (
	controlPressed  eventKind = "press"
	controlReleased eventKind = "release"
	pointerDown     eventKind = "down"
	pointerMoved    eventKind = "move"
	pointerUp       eventKind = "up"
	pointerLost     eventKind = "cancel" // the browser took it, to scroll
	rightClicked    eventKind = "right click"
	wheelTurned     eventKind = "wheel"
)

// handle acts on a tick's input. No press is lost, however short it is and however slow the frames.
func (d *Demo) handle(events []event) error {
	d.pointer.startTick()
	for _, c := range d.controls {
		c.pressed = false
	}
	for _, e := range events {
		switch e.Kind {
		case controlPressed:
			d.press(d.controls[e.ID])
		case controlReleased:
			d.controls[e.ID].holders = max(d.controls[e.ID].holders-1, 0)
		default:
			d.pointer.apply(e)
		}
	}
	if d.paused {
		return nil
	}
	return d.performGestures()
}

func (d *Demo) press(c *Control) {
	c.holders, c.pressed = c.holders+1, true
	if c.Press == nil {
		return
	}
	if err := c.Press(); err != nil {
		d.Tell(c.Label+" failed", err)
	}
}
