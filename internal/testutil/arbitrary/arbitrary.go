// Package arbitrary makes random valid effects for tests. It walks the table of
// fields, and draws each by its kind, unit and range, so a new field is drawn with no
// edit here. It knows no rule that ties one field to another: whatever validation
// refuses is taken out again, so every combination that a game may use can come up.
package arbitrary

import (
	"cmp"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// A Source of effects repeats exactly from its seed.
type Source struct {
	*rand.Rand
	// Richness is the chance of each of a layer's fields. Plain effects matter too,
	// because one force's slack in the bounds can hide another's fault.
	Richness float64
	// Extremes is the chance that a number is at an end of its range, or next to zero,
	// unless the work of playing the effect grows with it.
	Extremes float64
	// Greatest cuts the size of those extremes, unless it is zero.
	Greatest float64
}

// New returns a source whose richness depends on the seed.
func New(seed uint64) *Source {
	s := &Source{Rand: rand.New(rand.NewPCG(seed, 0x4869))}
	s.Richness = pick(s, 0.05, 0.1, 0.2, 0.4)
	return s
}

func pick[T any](s *Source, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *Source) chance(p float64) bool { return s.Float64() < p }

var table = fields.Of[particles.Effect]()

// Effect returns a small effect that a system will play.
func (s *Source) Effect() *particles.Effect {
	for {
		effect := &particles.Effect{}
		if s.draw(table, reflect.ValueOf(effect).Elem(), hint{}); s.makeValid(effect) {
			return effect
		}
	}
}

// Changed returns a copy of a valid effect with a few fields drawn again, as an editor
// would make it. Now and then its layers change places.
func (s *Source) Changed(original *particles.Effect) *particles.Effect {
	layer := table.Member("layers").Elem
	for {
		effect, often := clone.Of(original), pick(s, 0.02, 0.1)
		for i := range effect.Layers {
			for j, f := range layer.Fields {
				if v := reflect.ValueOf(&effect.Layers[i]).Elem().Field(j); s.chance(often) {
					if v.SetZero(); s.chance(cmp.Or(hints[f.Path].chance, 0.6)) {
						s.draw(f, v, hint{})
					}
				}
			}
		}
		if s.chance(often) {
			slices.Reverse(effect.Layers)
		}
		if s.makeValid(effect) {
			return effect
		}
	}
}

// draw gives a field a value. h is the hint of the nearest field that it is within.
func (s *Source) draw(f *fields.Field, v reflect.Value, h hint) {
	if own := hints[f.Path]; own.high != 0 {
		h = own
	} else if f.Type == reflect.TypeFor[particles.Color]() {
		h = hint{high: pick(s, 1, 1, 1, 3.0), low: pick(s, 0, 0.3, 0.3, 0.3, -0.3)}
	}
	switch f.Kind {
	case fields.Number:
		v.SetFloat(s.number(f, h))
	case fields.Integer:
		fields.SetInteger(v, int(math.Ceil(s.number(f, h))))
	case fields.Choice:
		v.SetInt(int64(1 + s.IntN(len(f.Choices)-1)))
	case fields.Flag:
		v.SetBool(true)
	case fields.Text:
		v.SetString(pick(s, texts...))
	case fields.Image:
		*v.Addr().Interface().(*image.Image) = pick(s, images...)
	case fields.Optional:
		v.Set(reflect.New(f.Elem.Type))
		s.draw(f.Elem, v.Elem(), h)
	case fields.List:
		s.drawList(f, v, h, min(pick(s, 1, 1, 2, 2, 3, 4), f.MaxItems))
	case fields.Struct:
		s.drawStruct(f, v, h)
	default:
		panic("arbitrary: " + f.Path + " is of a kind that cannot be drawn")
	}
}

func (s *Source) drawList(f *fields.Field, v reflect.Value, h hint, length int) {
	v.Set(reflect.MakeSlice(f.Type, length, length))
	for i := range length {
		s.draw(f.Elem, v.Index(i), h)
	}
	if f.Elem.Member("at") == nil {
		return
	}
	// Keys are in order. They are often at the ends, or at one place, which is a jump.
	places := make([]float64, length)
	for i := range places {
		places[i] = pick(s, 0, 0.5, 1, s.Float64(), s.Float64())
	}
	slices.Sort(places)
	for i, at := range places {
		v.Index(i).FieldByName("At").SetFloat(at)
	}
}

func (s *Source) drawStruct(f *fields.Field, v reflect.Value, h hint) {
	if r, ok := v.Addr().Interface().(*particles.Range); ok {
		greatest := s.number(f.Member("max"), h)
		*r = particles.Between(pick(s, greatest, s.number(f.Member("min"), h), s.number(f.Member("min"), h)), greatest)
		return
	}
	// A feature's own settings are likelier than the feature, or few would ever meet.
	// In the richest effects, even what a hint makes rare is common.
	likely := s.Richness
	if strings.Contains(f.Path, ".") || f.Name != "" {
		likely += 0.3
	}
	for i, member := range f.Fields {
		if member.Required || s.chance(max(cmp.Or(hints[member.Path].chance, likely), s.Richness-0.4)) {
			s.draw(member, v.Field(i), h)
		}
	}
}

func (s *Source) number(f *fields.Field, h hint) float64 {
	if !h.costly && s.chance(s.Extremes) {
		greatest := cmp.Or(s.Greatest, math.Inf(1))
		return pick(s, max(f.Min, -greatest), min(f.Max, greatest), min(max(1e-30, f.Min), f.Max))
	}
	if h.high == 0 {
		h = cmp.Or(usual[f.Unit], usual[""])
	}
	low, high := max(h.low, f.Min), min(h.high, f.Max)
	if low > high { // nothing in its range is usual for its unit
		low, high = f.Min, f.Max
	}
	between := low + (high-low)*s.Float64()
	return pick(s, between, between, between, between, max(between/20, low), high, max(low, 0))
}

// makeValid mends what validation refuses, and reports whether that has worked. A refused
// field is cleared or, if it is clear already, drawn. If it is refused again and again,
// what it is within is cleared.
func (s *Source) makeValid(effect *particles.Effect) bool {
	s.link(effect)
	const patience = 2
	refusals := map[string]int{}
	for {
		var refusal *particles.FieldError
		if !errors.As(effect.Validate(), &refusal) {
			return isSmall(effect)
		}
		steps := strings.FieldsFunc(refusal.Field, func(r rune) bool { return strings.ContainsRune(".[]", r) })
		if refusals[refusal.Field]++; refusals[refusal.Field] > patience {
			steps = steps[:max(len(steps)-refusals[refusal.Field]+patience, 0)]
		}
		if len(steps) <= 2 { // it is a whole layer, or more
			return false
		}
		if f, v := locate(effect, steps); v.IsZero() {
			s.draw(f, v, hint{})
		} else {
			v.SetZero()
		}
	}
}

// isSmall is false of the few effects whose sub-emitters multiply into a crowd.
func isSmall(effect *particles.Effect) bool {
	const mostSlots = 1 << 16
	slots := 0
	for i := range effect.Layers {
		slots += effect.Capacity(i)
	}
	return slots <= mostSlots
}

func locate(effect *particles.Effect, steps []string) (*fields.Field, reflect.Value) {
	f, v := table, reflect.ValueOf(effect).Elem()
	for _, step := range steps {
		if f.Kind == fields.Optional {
			f, v = f.Elem, v.Elem()
		}
		if index, err := strconv.Atoi(step); err == nil {
			f, v = f.Elem, v.Index(index)
		} else {
			f, v = f.Member(step), v.Field(slices.Index(f.Fields, f.Member(step)))
		}
	}
	return f, v
}
