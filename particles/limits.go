package particles

import (
	"errors"
	"fmt"
)

// Limits on effects and on the world. A value past one is refused with a
// [FieldError].
const (
	// MaxCapacity is the most particles in all of an effect's layers
	// together. A backend may hold fewer, and then says how many.
	MaxCapacity = 1 << 26
	// MaxLayers is the most layers in an effect.
	MaxLayers = 64
	// MaxGenerations is the longest chain of a layer and its sub-emitters.
	MaxGenerations = 4
	// MaxKeys is the most keys in a curve, keys in a gradient or bursts in a layer.
	MaxKeys = 1024
	// MaxLife is the longest life, in seconds.
	MaxLife = 3600
	// MaxImageSide is the most pixels along a side of any image.
	MaxImageSide = 2048
	// MaxMagnitude is the largest size of any number, positions included.
	MaxMagnitude = 1e9
	// MaxSpecies is the most species in a [Swarm].
	MaxSpecies = 64
	// MaxZones is the most zones in a [Wind].
	MaxZones = 16
	// MaxAttractors is the most attractors in a system.
	MaxAttractors = 16
	// MaxColliderPoints is the most points in all of a system's colliders.
	MaxColliderPoints = 1 << 16
	// MaxStep is the longest that one update advances, in seconds. The rest of
	// a longer one is dropped.
	MaxStep = 1.0 / 15
)

// ErrInvalid matches every [FieldError].
var ErrInvalid = errors.New("invalid value")

// A FieldError says which field or argument was refused, and why. It is always
// returned as a pointer.
type FieldError struct {
	// Field is a path in the words of effect files, such as "layers[1].life.max".
	Field string
	// Reason says what is wrong with the value.
	Reason string
}

// Error implements error.
func (e *FieldError) Error() string { return e.Field + ": " + e.Reason }

// Unwrap returns [ErrInvalid].
func (e *FieldError) Unwrap() error { return ErrInvalid }

func invalid(field, reason string) error { return &FieldError{field, reason} }

func outOfRange(field string, value, low, high float64) error {
	return invalid(field, fmt.Sprintf("is %.10g, but must be from %.10g to %.10g", value, low, high))
}

// within puts err's field under a parent field.
func within(parent string, err error) error {
	var field *FieldError
	if !errors.As(err, &field) {
		return err
	}
	if field.Field == "" || field.Field[0] == '[' {
		return invalid(parent+field.Field, field.Reason)
	}
	return invalid(parent+"."+field.Field, field.Reason)
}
