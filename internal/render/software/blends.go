package software

import (
	"image"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/render"
)

// screened adds a particle's ink to what has gathered at a pixel, for an operator
// that is Screened. The result has no alpha.
func screened(operator effect.Operator, gathered, ink kernel.Vec4) kernel.Vec4 {
	if operator == effect.Multiply {
		ink = kernel.Vec4{X: max(ink.W-ink.X, 0), Y: max(ink.W-ink.Y, 0), Z: max(ink.W-ink.Z, 0)}
	}
	return kernel.Vec4{X: ink.X + gathered.X*(1-ink.X), Y: ink.Y + gathered.Y*(1-ink.Y), Z: ink.Z + gathered.Z*(1-ink.Z)}
}

// composite lays gathered pixels on an area of the target, from rows that are a stride
// of bytes apart. It saturates, where image/draw overflows on light with no alpha.
func (c *Canvas) composite(operator effect.Operator, area image.Rectangle, pixels []byte, stride int) {
	if c.underGrid != nil {
		operator = render.Gathering(operator)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, source := c.row(area, y), pixels[(y-area.Min.Y)*stride:]
		// Only Over's source has alpha, so the others leave the target's as it is.
		switch operator {
		case effect.Over:
			for i := range row {
				row[i] = byte(min(int(source[i])+less(row[i], source[i|3]), 255))
			}
		case effect.Multiply:
			for i := range row {
				row[i] = byte(less(row[i], source[i]))
			}
		case effect.Screen:
			for i := range row {
				row[i] = source[i] + byte(less(row[i], source[i]))
			}
		case effect.Subtract:
			for i := range row {
				row[i] -= min(source[i], row[i])
			}
		}
	}
}

// less is what is left of a value when a fraction of it, out of 255, is taken away.
func less(value, fraction byte) int { return (int(value)*(255-int(fraction)) + 127) / 255 }
