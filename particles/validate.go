package particles

import (
	"fmt"
	"image"
	"reflect"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/fields"
)

// Validate returns a [FieldError] for the first thing wrong with the effect.
// Playing an effect validates it.
func (e *Effect) Validate() error {
	if e == nil {
		return invalid("effect", "is nil")
	}
	if len(e.Layers) < 1 || len(e.Layers) > MaxLayers {
		return invalid("layers", fmt.Sprintf("has %d, but must have from 1 to %d", len(e.Layers), MaxLayers))
	}
	if err := checkField(fields.Of[Effect](), reflect.ValueOf(e).Elem()); err != nil {
		return err
	}
	// What is left are the rules that tie one field to another.
	checks := []func(*Layer) error{checkShape, checkTiming, checkLives, checkLooks, checkLight, checkShader, checkSpace, checkWeather, checkOrderY, checkReports, checkChosenStart, checkSwarm, e.checkParent, e.checkGas, e.checkRide, e.checkCapacity}
	for _, check := range checks {
		for i := range e.Layers {
			if err := check(&e.Layers[i]); err != nil {
				return within(fmt.Sprintf("layers[%d]", i), err)
			}
		}
	}
	return e.checkTotal()
}

// checkField holds a value to what the table of fields says of it.
func checkField(f *fields.Field, v reflect.Value) error {
	switch f.Kind {
	case fields.Number:
		return checkNumber(f, v.Float())
	case fields.Integer:
		return checkNumber(f, fields.IntegerOf(v))
	case fields.Choice:
		if _, err := names(f.Choices).marshal(int(v.Int())); err != nil {
			return invalid("", err.Error())
		}
	case fields.Image:
		if !v.IsNil() {
			return checkImage(v.Interface().(image.Image))
		}
	case fields.Optional:
		if !v.IsNil() {
			return checkField(f.Elem, v.Elem())
		}
	case fields.List:
		return checkList(f, v)
	case fields.Struct:
		return checkStruct(f, v)
	}
	return nil
}

func checkNumber(f *fields.Field, value float64) error {
	if !f.Allows(value) {
		return outOfRange("", value, f.Min, f.Max)
	}
	return nil
}

func checkList(f *fields.Field, v reflect.Value) error {
	if v.Len() > f.MaxItems {
		return invalid("", fmt.Sprintf("has %d entries, but the limit is %d", v.Len(), f.MaxItems))
	}
	// The keys of a curve or a gradient are in order of At, their first field.
	keyed := f.Type == reflect.TypeFor[Curve]() || f.Type == reflect.TypeFor[Gradient]()
	previous := 0.0
	for i := range v.Len() {
		err := checkField(f.Elem, v.Index(i))
		if err == nil && keyed {
			at := v.Index(i).Field(0).Float()
			if at < previous {
				err = outOfRange("at", at, previous, 1)
			}
			previous = at
		}
		if err != nil {
			return within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

func checkStruct(f *fields.Field, v reflect.Value) error {
	// A range that is the wrong way round is told so, ahead of its ends' limits.
	if r, ok := v.Addr().Interface().(*Range); ok && r.Min > r.Max && max(r.Min, -r.Max) <= MaxMagnitude {
		return invalid("", fmt.Sprintf("min %g is above max %g", r.Min, r.Max))
	}
	for i, member := range f.Fields {
		if err := checkField(member, v.Field(i)); err != nil {
			return within(member.Name, err)
		}
	}
	return nil
}

func checkImage(img image.Image) (err error) {
	if v := reflect.ValueOf(img); v.Kind() == reflect.Pointer && v.IsNil() {
		return invalid("", fmt.Sprintf("is a nil %T, which cannot be measured", img))
	}
	// A disposed image panics when measured.
	defer func() {
		if cause := recover(); cause != nil {
			err = invalid("", fmt.Sprint("cannot be measured: ", cause))
		}
	}()
	size := fields.BoundsOf(img).Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxImageSide {
		return invalid("", fmt.Sprintf("is %d×%d, but a side must be from 1 to %d pixels", size.X, size.Y, MaxImageSide))
	}
	return nil
}

func checkShape(l *Layer) error {
	if l.Shape.InnerRadius > l.Shape.Radius {
		return outOfRange("shape.innerRadius", l.Shape.InnerRadius, 0, l.Shape.Radius)
	}
	if l.Shape.Kind == ShapeImage && l.Shape.Image == nil {
		return invalid("shape.image", "is missing, and the shape's kind is image")
	}
	return checkOrderedShape(l)
}

func checkTiming(l *Layer) error {
	const shortestLoop = 0.001 // seconds; it bounds the cycles in one step
	if l.Loop && l.Duration < shortestLoop {
		return invalid("loop", fmt.Sprintf("needs a duration of at least %g s", shortestLoop))
	}
	if len(l.RateOverTime) > 0 && l.Duration == 0 {
		return invalid("rateOverTime", "needs a duration")
	}
	for i, burst := range l.Bursts {
		if last := orDefault(l.Duration, MaxMagnitude); burst.Time > last {
			return outOfRange(fmt.Sprintf("bursts[%d].time", i), burst.Time, 0, last)
		}
	}
	return nil
}

func checkLives(l *Layer) error {
	const reason = "is for neither a sub-emitter nor a swarm"
	switch {
	case len(l.LifeOverTime) > 0 && l.Duration == 0:
		return invalid("lifeOverTime", "needs a duration")
	case l.MaxLive > 0 && l.MinLive > l.MaxLive:
		return outOfRange("minLive", float64(l.MinLive), 0, float64(l.MaxLive))
	case l.Parent == nil && l.Swarm == nil:
		return nil
	case l.MinLive != 0:
		return invalid("minLive", reason)
	case l.MaxLive != 0:
		return invalid("maxLive", reason)
	case len(l.LifeOverTime) > 0:
		return invalid("lifeOverTime", reason)
	case l.StartAge != Range{}:
		return invalid("startAge", reason)
	}
	return nil
}

func checkLooks(l *Layer) error {
	book := l.Flipbook
	columns, rows := max(book.Columns, 1), max(book.Rows, 1)
	if l.Sprite == nil && (columns > 1 || rows > 1 || book.Motion != nil) {
		return invalid("flipbook", "needs a sprite")
	}
	for _, sheet := range []image.Image{l.Sprite, book.Motion} {
		if sheet == nil {
			continue
		}
		if size := fields.BoundsOf(sheet).Size(); size.X%columns != 0 || size.Y%rows != 0 {
			return invalid("flipbook", fmt.Sprintf("a %d×%d sheet does not divide into %d columns and %d rows", size.X, size.Y, columns, rows))
		}
	}
	if book.Frames > columns*rows {
		return outOfRange("flipbook.frames", float64(book.Frames), 0, float64(columns*rows))
	}
	if l.Ribbon && l.Order == OrderDepth {
		return invalid("order", "a ribbon is drawn along its length, not by depth")
	}
	if l.Ribbon && columns*rows > 1 {
		return invalid("flipbook", "a ribbon has one frame")
	}
	return nil
}

func checkSpace(l *Layer) error {
	const reason = "acts in the world, but the layer's space is local"
	switch {
	case l.Collision.Report && l.Collision.Response == ResponseNone:
		return invalid("collision.report", "needs a response")
	case l.Space == SpaceWorld:
		return nil
	case l.Wind != 0:
		return invalid("wind", reason)
	case l.Attraction != 0:
		return invalid("attraction", reason)
	case l.Collision.Response != ResponseNone:
		return invalid("collision", reason)
	}
	return nil
}

func checkSwarm(l *Layer) error {
	s := l.Swarm
	if s == nil {
		return nil
	}
	species := len(s.Colors)
	switch {
	case l.Space != SpaceLocal:
		return invalid("space", "must be local for a swarm")
	case l.Parent != nil || l.Ribbon:
		return invalid("swarm", "can be neither a sub-emitter nor a ribbon")
	case l.Capacity == 0 && (l.Rate > 0 || l.RatePerPixel > 0 || l.Loop):
		return invalid("capacity", "is needed for a swarm that keeps emitting, because none of it dies")
	case species < 1 || species > MaxSpecies:
		return invalid("swarm.colors", fmt.Sprintf("has %d species, but must have from 1 to %d", species, MaxSpecies))
	case s.Size.X <= 0 || s.Size.Y <= 0 || s.Size.Z < 0:
		return invalid("swarm.size", "needs x and y above 0, and z of at least 0")
	}
	for i, matrix := range [][][]float64{s.Attraction, s.MinRadius, s.MaxRadius} {
		field := []string{"swarm.attraction", "swarm.minRadius", "swarm.maxRadius"}[i]
		if len(matrix) != species || slices.ContainsFunc(matrix, func(row []float64) bool { return len(row) != species }) {
			return invalid(field, fmt.Sprintf("must be %d×%d, a row and a column for each colour", species, species))
		}
	}
	return nil
}

func (e *Effect) checkParent(l *Layer) error {
	if l.Parent == nil {
		return nil
	}
	named := 0
	for i := range e.Layers {
		if e.Layers[i].Name == l.Parent.Layer {
			named++
		}
	}
	if named != 1 || l.Parent.Layer == "" {
		return invalid("parent.layer", fmt.Sprintf("must name exactly one layer, and %q does not", l.Parent.Layer))
	}
	generations := 1
	for up := e.parentOf(l); up != nil; up = e.parentOf(up) {
		if generations++; generations > MaxGenerations {
			return invalid("parent.layer", fmt.Sprintf("makes a cycle, or a chain of more than %d layers", MaxGenerations))
		}
	}
	parent, trail := e.parentOf(l), l.Parent.On == TriggerTrail
	switch {
	case parent.Swarm != nil:
		return invalid("parent.layer", "is a swarm, which has no sub-emitters")
	case parent.Space != l.Space:
		return invalid("space", "must be the same as the parent's")
	case l.Parent.On == TriggerCollision && parent.Collision.Response == ResponseNone:
		return invalid("parent.on", "is collision, but the parent does not collide")
	case l.Capacity != 0:
		return invalid("capacity", "follows from the parent's for a sub-emitter")
	case trail != (l.Rate > 0):
		return invalid("rate", "is needed by a trail, and by no other sub-emitter")
	case len(l.Bursts) > 0 || l.RatePerPixel != 0 || l.Delay != 0 || l.Duration != 0:
		return invalid("parent", "a sub-emitter has no bursts, ratePerPixel, delay or duration")
	case l.Ribbon && !trail:
		return invalid("ribbon", "needs births in a row, which among sub-emitters only a trail has")
	}
	return nil
}

func (e *Effect) parentOf(l *Layer) *Layer {
	for i := range e.Layers {
		if l.Parent != nil && e.Layers[i].Name == l.Parent.Layer {
			return &e.Layers[i]
		}
	}
	return nil
}

func orDefault(value, fallback float64) float64 {
	if value == 0 {
		return fallback
	}
	return value
}
