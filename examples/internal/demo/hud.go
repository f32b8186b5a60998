package demo

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// The cell of Ebitengine's debug font, and the gap round things, in pixels.
const (
	letterWidth  = 6
	letterHeight = 16
	gap          = 4
	buttonHeight = letterHeight + 2*gap
)

// mouseID is the mouse's among the IDs of touches, which are never negative.
const mouseID = -1

var (
	shade        = color.RGBA{A: 140}
	restingColor = color.RGBA{36, 40, 52, 220}
	activeColor  = color.RGBA{140, 78, 14, 240}
	successColor = color.RGBA{16, 84, 48, 230}
	failureColor = color.RGBA{124, 28, 28, 240}

	gestureNames = map[Gesture]string{Drag: "Drag", Point: "Mouse", Tap: "Click", RightClick: "Right click", Zoom: "Wheel"}
)

// hud is the frontend of a window: it draws the controls over the picture, and takes Ebitengine's input.
type hud struct {
	demo    *Demo
	buttons []hudButton // one for each control
	help    string
	status  string
	cursor  image.Point
	// contacts has the index of the button on which each began, or -1 for the picture.
	contacts map[int]int
	events   []event
}

type hudButton struct {
	box     image.Rectangle
	text    string
	keyDown bool
}

// newHUD lays the buttons out in rows, from the foot of the picture up.
func newHUD(d *Demo) *hud {
	h := &hud{demo: d, contacts: map[int]int{}, cursor: image.Pt(ebiten.CursorPosition())}
	corner := image.Pt(gap, Height-gap-buttonHeight)
	for _, c := range d.controls {
		text := c.keyName() + ": " + c.Label
		size := image.Pt(len(text)*letterWidth+3*gap, buttonHeight)
		if corner.X+size.X > Width {
			corner = image.Pt(gap, corner.Y-gap-buttonHeight)
		}
		h.buttons = append(h.buttons, hudButton{box: image.Rectangle{corner, corner.Add(size)}, text: text})
		corner.X += size.X + gap
	}
	for _, g := range d.gestures {
		h.help += gestureNames[g.Gesture] + ": " + g.Label + "   "
	}
	return h
}

func (h *hud) input() []event {
	h.events = h.events[:0]
	for i, c := range h.demo.controls {
		b := &h.buttons[i]
		if inpututil.IsKeyJustPressed(c.Key) {
			if b.keyDown { // as with clicks in two ticks running
				h.events = append(h.events, event{Kind: controlReleased, ID: i})
			}
			b.keyDown, h.events = true, append(h.events, event{Kind: controlPressed, ID: i})
		}
		if b.keyDown && !ebiten.IsKeyPressed(c.Key) {
			b.keyDown, h.events = false, append(h.events, event{Kind: controlReleased, ID: i})
		}
	}
	h.readMouse()
	touches := ebiten.AppendTouchIDs(nil)
	for _, id := range touches {
		at := image.Pt(ebiten.TouchPosition(id))
		h.begin(int(id), at)
		h.add(event{Kind: pointerMoved, ID: int(id)}, at)
	}
	for id := range h.contacts {
		if id != mouseID && !slices.Contains(touches, ebiten.TouchID(id)) {
			h.end(id)
		}
	}
	return h.events
}

func (h *hud) readMouse() {
	if at := image.Pt(ebiten.CursorPosition()); at != h.cursor {
		h.cursor = at
		h.add(event{Kind: pointerMoved, ID: mouseID}, at)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		h.end(mouseID) // a click in the tick before has not yet been seen to end
		h.begin(mouseID, h.cursor)
	}
	if !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		h.end(mouseID)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		h.add(event{Kind: rightClicked}, h.cursor)
	}
	if _, turned := ebiten.Wheel(); turned != 0 {
		// Browsers report pixels where desktops report notches.
		h.add(event{Kind: wheelTurned, Factor: math.Pow(1.1, min(max(turned, -2), 2))}, h.cursor)
	}
}

func (h *hud) add(e event, at image.Point) {
	e.X, e.Y = float64(at.X), float64(at.Y)
	h.events = append(h.events, e)
}

// begin gives a new contact to the button under it, or else to the picture.
func (h *hud) begin(id int, at image.Point) {
	if _, begun := h.contacts[id]; begun {
		return
	}
	button := slices.IndexFunc(h.buttons, func(b hudButton) bool { return at.In(b.box) })
	if h.contacts[id] = button; button >= 0 {
		h.add(event{Kind: controlPressed, ID: button}, at)
		return
	}
	h.add(event{Kind: pointerDown, ID: id}, at)
}

func (h *hud) end(id int) {
	switch button, begun := h.contacts[id]; {
	case begun && button >= 0:
		h.events = append(h.events, event{Kind: controlReleased, ID: button})
	case begun:
		h.events = append(h.events, event{Kind: pointerUp, ID: id})
	}
	delete(h.contacts, id)
}

func (h *hud) show(status, _ string) { h.status = status }

func (h *hud) draw(screen *ebiten.Image) {
	for i, c := range h.demo.controls {
		b, fill := h.buttons[i], restingColor
		if (c.On == nil && c.Held()) || (c.On != nil && c.On()) {
			fill = activeColor
		}
		drawLabel(screen, b.text, b.box, fill)
	}
	drawLines(screen, []string{h.status, strings.TrimSpace(h.help)}, 0, shade)
	if m := h.demo.message; m.Text != "" {
		fill := successColor
		if m.Failed {
			fill = failureColor
		}
		drawLines(screen, wrap(m.Text), 2*letterHeight+3*gap, fill)
	}
}

// drawLines writes on a fill at the left of the picture, so that the text reads on any backdrop.
func drawLines(screen *ebiten.Image, lines []string, top int, fill color.RGBA) {
	longest := 0
	for _, line := range lines {
		longest = max(longest, len([]rune(line)))
	}
	drawLabel(screen, strings.Join(lines, "\n"), image.Rect(0, top, longest*letterWidth+3*gap, top+len(lines)*letterHeight+2*gap), fill)
}

func drawLabel(screen *ebiten.Image, text string, box image.Rectangle, fill color.RGBA) {
	vector.FillRect(screen, float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy()), fill, false)
	ebitenutil.DebugPrintAt(screen, text, box.Min.X+gap+1, box.Min.Y+gap)
}

// wrap breaks a message into a few short lines, and leaves out the rest.
func wrap(text string) (lines []string) {
	const lineLetters, mostLines = 80, 6
	var line []rune
	for word := range strings.FieldsSeq(text) {
		for piece := range slices.Chunk([]rune(word), lineLetters) {
			if len(line) > 0 && len(line)+1+len(piece) > lineLetters {
				lines, line = append(lines, string(line)), nil
			} else if len(line) > 0 {
				line = append(line, ' ')
			}
			line = append(line, piece...)
		}
	}
	lines = append(lines, string(line))
	return lines[:min(len(lines), mostLines)]
}
