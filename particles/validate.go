package particles

import (
	"encoding"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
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
	if err := checkValues(reflect.ValueOf(e)); err != nil {
		return err
	}
	if e.Prewarm < 0 {
		return outOfRange("prewarm", e.Prewarm, 0, MaxMagnitude)
	}
	checks := []func(*Layer) error{checkRanges, checkTiming, checkLooks, checkSpace, checkSwarm, e.checkParent, e.checkCapacity}
	for _, check := range checks {
		for i := range e.Layers {
			if err := check(&e.Layers[i]); err != nil {
				return within(fmt.Sprintf("layers[%d]", i), err)
			}
		}
	}
	return e.checkTotal()
}

// checkValues holds what is true of a type wherever it appears, so that a new
// field cannot go unchecked.
func checkValues(v reflect.Value) error {
	switch v.Kind() {
	case reflect.Float64:
		if !(math.Abs(v.Float()) <= MaxMagnitude) {
			return outOfRange("", v.Float(), -MaxMagnitude, MaxMagnitude)
		}
	case reflect.Int:
		if enum, ok := v.Interface().(encoding.TextMarshaler); ok {
			if _, err := enum.MarshalText(); err != nil {
				return invalid("", err.Error())
			}
		} else if v.Int() < 0 || v.Int() > MaxCapacity {
			return outOfRange("", float64(v.Int()), 0, MaxCapacity)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			return checkValues(v.Elem())
		}
	case reflect.Interface:
		if img, ok := v.Interface().(image.Image); ok {
			return checkImage(img)
		}
	case reflect.Slice:
		return checkList(v)
	case reflect.Struct:
		return checkStruct(v)
	}
	return nil
}

func checkList(v reflect.Value) error {
	if v.Len() > MaxKeys {
		return invalid("", fmt.Sprintf("has %d entries, but the limit is %d", v.Len(), MaxKeys))
	}
	keyed := v.Type() == reflect.TypeFor[Curve]() || v.Type() == reflect.TypeFor[Gradient]()
	previous := 0.0
	for i := range v.Len() {
		err := checkValues(v.Index(i))
		if err == nil && keyed {
			at := v.Index(i).FieldByName("At").Float()
			if at < previous || at > 1 {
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

func checkStruct(v reflect.Value) error {
	for i := range v.NumField() {
		if err := checkValues(v.Field(i)); err != nil {
			field := v.Type().Field(i)
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "-" {
				name = strings.ToLower(field.Name)
			}
			return within(name, err)
		}
	}
	if r, ok := v.Interface().(Range); ok && r.Min > r.Max {
		return invalid("", fmt.Sprintf("min %g is above max %g", r.Min, r.Max))
	}
	return nil
}

func checkImage(img image.Image) (err error) {
	// A nil pointer in the interface, or a disposed image, panics when measured.
	defer func() {
		if cause := recover(); cause != nil {
			err = invalid("", fmt.Sprint("cannot be measured: ", cause))
		}
	}()
	size := img.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxImageSide {
		return invalid("", fmt.Sprintf("is %d×%d, but a side must be from 1 to %d pixels", size.X, size.Y, MaxImageSide))
	}
	return nil
}

func checkRanges(l *Layer) error {
	const most = MaxMagnitude
	limits := []struct {
		field       string
		value, high float64
	}{
		{"rate", l.Rate, most}, {"ratePerPixel", l.RatePerPixel, most}, {"delay", l.Delay, most},
		{"duration", l.Duration, most}, {"life.max", l.Life.Max, MaxLife}, {"drag", l.Drag, most},
		{"wind", l.Wind, most}, {"maxSpeed", l.MaxSpeed, most}, {"size.max", l.Size.Max, most},
		{"aspect", l.Aspect, most}, {"stretch", l.Stretch, MaxLife}, {"distortion", l.Distortion, 256},
		{"softness", l.Softness, most}, {"shape.width", l.Shape.Width, most}, {"shape.height", l.Shape.Height, most},
		{"shape.radius", l.Shape.Radius, most}, {"shape.innerRadius", l.Shape.InnerRadius, l.Shape.Radius},
		{"shape.aspect", l.Shape.Aspect, most}, {"shape.arc", l.Shape.Arc, 6.2832},
		{"turbulence.strength", l.Turbulence.Strength, most}, {"turbulence.scale", l.Turbulence.Scale, most},
		{"turbulence.frequency", l.Turbulence.Frequency, 1000}, {"collision.restitution", l.Collision.Restitution, 1},
		{"collision.friction", l.Collision.Friction, most}, {"flipbook.fps", l.Flipbook.FPS, 1000},
		{"flipbook.motionScale", l.Flipbook.MotionScale, 1},
	}
	for _, limit := range limits {
		if limit.value < 0 || limit.value > limit.high {
			return outOfRange(limit.field, limit.value, 0, limit.high)
		}
	}
	if scale := l.Turbulence.Scale; scale > 0 && scale < 0.001 {
		return outOfRange("turbulence.scale", scale, 0.001, most)
	}
	return nil
}

func checkTiming(l *Layer) error {
	const shortestLoop = 0.001 // seconds; it bounds the cycles in one step
	if l.Loop && l.Duration < shortestLoop {
		return invalid("loop", fmt.Sprintf("needs a duration of at least %g s", shortestLoop))
	}
	if len(l.RateOverTime) > 0 && l.Duration == 0 {
		return invalid("rateOverTime", "needs a duration")
	}
	for i, key := range l.RateOverTime {
		if key.Value < 0 {
			return outOfRange(fmt.Sprintf("rateOverTime[%d].value", i), key.Value, 0, MaxMagnitude)
		}
	}
	for i, burst := range l.Bursts {
		if last := orDefault(l.Duration, MaxMagnitude); burst.Time < 0 || burst.Time > last {
			return outOfRange(fmt.Sprintf("bursts[%d].time", i), burst.Time, 0, last)
		}
	}
	return nil
}

func checkLooks(l *Layer) error {
	if l.Shape.Kind == ShapeImage && l.Shape.Image == nil {
		return invalid("shape.image", "is missing, and the shape's kind is image")
	}
	book := l.Flipbook
	columns, rows := max(book.Columns, 1), max(book.Rows, 1)
	if l.Sprite == nil && (columns > 1 || rows > 1 || book.Motion != nil) {
		return invalid("flipbook", "needs a sprite")
	}
	for _, sheet := range []image.Image{l.Sprite, book.Motion} {
		if sheet == nil {
			continue
		}
		if size := sheet.Bounds().Size(); size.X%columns != 0 || size.Y%rows != 0 {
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
	case s.Friction < 0 || s.Friction > 1:
		return outOfRange("swarm.friction", s.Friction, 0, 1)
	}
	for i, matrix := range [][][]float64{s.Attraction, s.MinRadius, s.MaxRadius} {
		field := []string{"swarm.attraction", "swarm.minRadius", "swarm.maxRadius"}[i]
		if len(matrix) != species || slices.ContainsFunc(matrix, func(row []float64) bool { return len(row) != species }) {
			return invalid(field, fmt.Sprintf("must be %d×%d, a row and a column for each colour", species, species))
		}
		if i > 0 && slices.ContainsFunc(matrix, func(row []float64) bool { return slices.Min(row) < 0 }) {
			return invalid(field, "holds a negative radius")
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
