package world

import (
	"errors"

	"github.com/hibana-go/hibana/particles"
)

// CheckAttractor refuses an attractor's first bad number, as a part of a field.
func CheckAttractor(field string, a *particles.Attractor) error {
	err := firstError(Numbers(".position", a.Position.X, a.Position.Y), Numbers(".strength", a.Strength), Numbers(".swirl", a.Swirl),
		Number(".radius", a.Radius, 0), Number(".absorb", a.Absorb, 0), Number(".group", float64(a.Group), 0))
	if err == nil {
		return nil
	}
	var refusal *particles.FieldError
	if errors.As(err, &refusal) {
		refusal.Field = field + refusal.Field
	}
	return err
}
