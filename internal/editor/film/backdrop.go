package film

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/particles"
)

// A Backdrop is squares of two colours, which are often the same.
type Backdrop struct {
	name      string
	even, odd color.RGBA
}

func plain(name string, r, g, b, a uint8) Backdrop {
	return Backdrop{name, color.RGBA{r, g, b, a}, color.RGBA{r, g, b, a}}
}

var (
	Dark    = plain("dark", 24, 26, 36, 255)
	Checker = Backdrop{"checker", color.RGBA{64, 64, 70, 255}, color.RGBA{112, 112, 120, 255}}
	None    = plain("none", 0, 0, 0, 0)
	// backdrops are those that the viewer goes through.
	Backdrops = []Backdrop{Dark, plain("black", 0, 0, 0, 255), plain("grey", 128, 128, 128, 255), plain("white", 255, 255, 255, 255), Checker}
)

const BackdropNames = "dark, black, grey, white, checker, none or #rrggbb"

// String implements flag.Value.
func (b *Backdrop) String() string { return b.name }

// Set implements flag.Value.
func (b *Backdrop) Set(name string) error {
	name = strings.Replace(strings.ToLower(name), "gray", "grey", 1)
	for _, known := range append([]Backdrop{None}, Backdrops...) {
		if known.name == name {
			*b = known
			return nil
		}
	}
	digits := strings.TrimPrefix(name, "#")
	rgb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 {
		return errors.New("must be " + BackdropNames)
	}
	*b = plain(name, uint8(rgb>>16), uint8(rgb>>8), uint8(rgb), 255)
	return nil
}

// OrDefault picks a backdrop if none was asked for. A haze shows only on a pattern.
func (b Backdrop) OrDefault(effect *particles.Effect) Backdrop {
	switch {
	case b.name != "":
		return b
	case effect != nil && !slices.ContainsFunc(effect.Layers, func(l particles.Layer) bool { return l.Distortion == 0 }):
		return Checker
	}
	return Dark
}

func (b Backdrop) Image(size image.Point) *image.RGBA {
	const square = 16 // pixels
	img := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			if (x/square+y/square)%2 == 0 {
				img.SetRGBA(x, y, b.even)
			} else {
				img.SetRGBA(x, y, b.odd)
			}
		}
	}
	return img
}
