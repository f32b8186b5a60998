package saves

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/hibana-go/hibana/examples/internal/demo"
)

// The cell of Ebitengine's debug font, and the gap round things, in pixels.
const (
	letterWidth  = 6
	letterHeight = 16
	gap          = 6
)

// A message is wrapped to lineLetters, and cut to mostLines.
const (
	lineLetters = 64
	mostLines   = 6
)

var (
	loadButton = image.Rect(demo.Width-60-gap, gap, demo.Width-gap, gap+24)
	saveButton = loadButton.Sub(image.Pt(loadButton.Dx()+gap, 0))
)

var (
	restingColor = color.RGBA{36, 40, 52, 220}
	hoveredColor = color.RGBA{66, 76, 100, 240}
	successColor = color.RGBA{16, 84, 48, 230}
	failureColor = color.RGBA{124, 28, 28, 240}
)

type message struct {
	lines     []string
	color     color.RGBA
	ticksLeft int
}

// Hovered says that the cursor is on a button, so that a click is not the example's.
func (p *Panel) Hovered() bool {
	return image.Pt(ebiten.CursorPosition()).In(saveButton.Union(loadButton))
}

func pressed(button image.Rectangle) bool {
	touched := func(id ebiten.TouchID) bool { return image.Pt(ebiten.TouchPosition(id)).In(button) }
	return (inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) && image.Pt(ebiten.CursorPosition()).In(button)) ||
		slices.ContainsFunc(inpututil.AppendJustPressedTouchIDs(nil), touched)
}

// report shows how something went, and prints it.
func (p *Panel) report(success, failure string, err error) {
	const successTicks, failureTicks = 180, 600
	text := success
	p.message = message{color: successColor, ticksLeft: successTicks}
	if err != nil {
		text, p.message = failure+": "+err.Error(), message{color: failureColor, ticksLeft: failureTicks}
	}
	p.message.lines = wrap(text)
	fmt.Println(text)
}

func wrap(text string) (lines []string) {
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

func (p *Panel) draw(screen *ebiten.Image) {
	drawButton(screen, saveButton, "Save")
	drawButton(screen, loadButton, "Load")
	if p.message.ticksLeft <= 0 {
		return
	}
	longest := 0
	for _, line := range p.message.lines {
		longest = max(longest, len([]rune(line)))
	}
	corner := loadButton.Max.Add(image.Pt(0, gap))
	box := image.Rect(corner.X-longest*letterWidth-2*gap, corner.Y, corner.X, corner.Y+len(p.message.lines)*letterHeight+gap)
	fill(screen, box, p.message.color)
	ebitenutil.DebugPrintAt(screen, strings.Join(p.message.lines, "\n"), box.Min.X+gap, box.Min.Y+gap/2)
}

func drawButton(screen *ebiten.Image, button image.Rectangle, label string) {
	shade := restingColor
	if image.Pt(ebiten.CursorPosition()).In(button) {
		shade = hoveredColor
	}
	fill(screen, button, shade)
	ebitenutil.DebugPrintAt(screen, label, button.Min.X+(button.Dx()-len(label)*letterWidth)/2, button.Min.Y+(button.Dy()-letterHeight)/2)
}

func fill(screen *ebiten.Image, box image.Rectangle, shade color.RGBA) {
	vector.FillRect(screen, float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy()), shade, false)
}
