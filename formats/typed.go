package formats

import (
	"image"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// This file is Hibana's JSON as people type it: the short forms, and warnings
// of what is legal but seldom meant.

// decodeShort reads a value that is in a short form, and reports whether it was.
func (l *loader) decodeShort(n *document.Node, f *fields.Field, v reflect.Value) bool {
	switch target := v.Addr().Interface().(type) {
	case *particles.Range:
		switch {
		case n.Scalar():
			*target = particles.Fixed(l.number(n, f))
		case n.Kind == document.List && len(n.Items) == 2:
			*target = particles.Range{Min: l.number(given(n.Items[0]), f), Max: l.number(given(n.Items[1]), f)}
		case n.Kind == document.List:
			n.Fail("is a list of %d, but a range is two numbers, such as [0.5, 1], or %s", len(n.Items), objectOf(f))
		default:
			return false
		}
	case *particles.Color:
		if !n.Scalar() {
			return false
		}
		*target = cssColor(n)
	case *particles.Curve:
		list, stepped := stepsIn(n)
		items := evenItems(list, f, (*document.Node).Scalar)
		if items == nil {
			return false
		}
		values := make([]float64, len(items))
		for i, item := range items {
			values[i] = l.number(item, f)
		}
		if *target = particles.Ramp(values...); stepped {
			*target = particles.Steps(values...)
		}
	case *particles.Gradient:
		list, stepped := stepsIn(n)
		items := evenItems(list, f, isColor)
		if items == nil {
			return false
		}
		colors := make([]particles.Color, len(items))
		for i, item := range items {
			// The channels of [255, 128, 100] would each pass for three hex digits.
			if _, err := strconv.ParseFloat(item.Text, 64); err == nil && item.Kind == document.Bare {
				item.Expect(false, `a colour such as "#ff8800"`)
			}
			l.decode(item, f.Elem.Member("color"), reflect.ValueOf(&colors[i]).Elem())
		}
		if *target = particles.Fade(colors...); stepped {
			*target = particles.Bands(colors...)
		}
	default:
		return false
	}
	return true
}

// imageOrColor reads an image. A colour, unless a file has that name, is one pixel.
func (l *loader) imageOrColor(n *document.Node, name string) *image.NRGBA {
	if _, err := l.find(name); !isNotFound(err) || !hexColor.MatchString(name) {
		return l.image(n, name)
	}
	c := cssColor(n)
	channel := func(v float64) uint8 { return uint8(math.Round(255 * v)) }
	return &image.NRGBA{Pix: []byte{channel(c.R), channel(c.G), channel(c.B), channel(c.A)}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

var hexColor = regexp.MustCompile(`^#([[:xdigit:]]{3}|[[:xdigit:]]{6}|[[:xdigit:]]{8})$`)

func given(n *document.Node) *document.Node {
	if !n.Present() {
		n.Fail("is null, but must be a value")
	}
	return n
}

func isColor(n *document.Node) bool {
	return n.Scalar() || !n.Has("at") && !n.Has("color") && slices.ContainsFunc([]string{"r", "g", "b"}, n.Has)
}

// evenItems returns the items of a curve or a gradient that is a plain list of
// values, and nil for one of keys.
func evenItems(n *document.Node, f *fields.Field, isPlain func(*document.Node) bool) []*document.Node {
	if n.Kind != document.List || len(n.Items) == 0 || !isPlain(n.Items[0]) {
		return nil
	}
	items := n.List(f.MaxItems)
	for _, item := range items {
		if !isPlain(given(item)) && item.Kind == document.Object {
			item.Fail("is not a plain value, as the first is; give every entry as a plain value, or every one as %s", objectOf(f.Elem))
		}
	}
	return items
}

// objectOf describes a struct for an error.
func objectOf(f *fields.Field) string {
	const most = 16 // keys; only a layer has more
	var keys []string
	for _, member := range f.Fields[:min(len(f.Fields), most)] {
		keys = append(keys, strconv.Quote(member.Name)+": …")
	}
	if len(f.Fields) > most {
		keys = append(keys, "…")
	}
	return "an object such as {" + strings.Join(keys, ", ") + "}"
}

var angleUnit = regexp.MustCompile(`(?i)(deg(?:rees?|s)?|[°º]|rad(?:ians?|s)?)(/s)?$`)

// number reads a number. That of an angle may end in its unit.
func (l *loader) number(n *document.Node, f *fields.Field) float64 {
	if !f.IsAngle() {
		return n.Number()
	}
	unit := angleUnit.FindStringSubmatch(document.Trim(n.Text))
	switch {
	case unit == nil:
		value := n.Number()
		if looksLikeDegrees(value, f) {
			l.warn(WarnSuspect, n, `is %g %s, which is %.3g turns; write "%[1]gdeg" for degrees, or "%[1]grad" if it is meant`, value, f.Unit, math.Abs(value)/(2*math.Pi))
		}
		return value
	case unit[2] != "" && f.Unit == "rad":
		n.Fail("%s is a speed, but must be an angle", document.Quote(n.Text))
	case strings.HasPrefix(strings.ToLower(unit[1]), "rad"):
		return n.NumberBefore(unit[0])
	}
	return n.NumberBefore(unit[0]) / 180 * math.Pi
}

// looksLikeDegrees is true of a round number that is large for radians. One
// that was converted, or worked out from π, is not round.
func looksLikeDegrees(value float64, f *fields.Field) bool {
	least := 7.0 // past a full turn
	if f.Unit != "rad" {
		least = 45 // seven turns a second
	}
	return math.Abs(value) >= least && math.Abs(value*10-math.Round(value*10)) < 1e-9
}

// warnOfNull is for a null where something must be. For a pointer, an image or
// a list, null plainly means none.
func (l *loader) warnOfNull(n *document.Node, f *fields.Field) {
	if f.Kind != fields.Optional && f.Kind != fields.Image && f.Kind != fields.List {
		l.warn(WarnSuspect, n, "is null, so it has its default; give a value, or leave it out")
	}
}

// warnOfBytes is for a colour whose channels seem to run to 255.
func (l *loader) warnOfBytes(n *document.Node, c particles.Color) {
	const brightest = 32 // far past any use of a channel above 1
	if most := max(c.R, c.G, c.B, c.A); most >= brightest && most <= 255 && most == math.Trunc(most) {
		l.warn(WarnSuspect, n, `has a channel of %g, but channels run from 0 to 1; divide by 255, or write "#rrggbb"`, most)
	}
}
