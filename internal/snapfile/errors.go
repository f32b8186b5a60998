package snapfile

import (
	"errors"
	"fmt"
)

// Causes of a refused file. Package snapshot exports and describes them.
var (
	ErrVersion   = errors.New("the snapshot's version is unknown")
	ErrHeader    = errors.New("the snapshot's header is malformed")
	ErrLimit     = errors.New("the snapshot is past a limit")
	ErrCount     = errors.New("the snapshot's counts disagree")
	ErrNotFinite = errors.New("the snapshot holds a number that is not finite")
	ErrSpecies   = errors.New("the snapshot holds a species that is out of range")
)

// Limits of a scene. Package snapshot exports and describes them.
const (
	MaxHeader     = 1 << 26
	MaxNodes      = 1 << 18
	MaxDepth      = 1 << 10
	MaxLayers     = 1 << 14
	MaxPools      = 1 << 19
	MaxHits       = 1 << 20
	MaxEmptySlots = 1 << 26
	MaxPixels     = 1 << 26
)

// newerError is ErrVersion for a file of a known version that holds something unknown.
type newerError struct{ cause error }

func needsNewer(cause error) error { return newerError{cause} }

func (e newerError) Error() string {
	return "the snapshot needs a newer release of Hibana: " + e.cause.Error()
}

func (newerError) Unwrap() error { return ErrVersion }

// Within refuses a count that is past a limit.
func Within(what string, count, limit int64) error {
	if count > limit {
		return fmt.Errorf("%w: it has %d %s, and the limit is %d", ErrLimit, count, what, limit)
	}
	return nil
}
