package kage

import (
	"errors"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/effect/atlas"
)

func TestAPanicInEbitengineKeepsItsOwnCause(t *testing.T) {
	err := func() (err error) {
		defer catchNoGame(&err)
		panic("ebiten: width at NewImage must be positive but 0")
	}()
	if err == nil || errors.Is(err, atlas.ErrNoGame) || !strings.Contains(err.Error(), "must be positive") {
		t.Errorf("got %v", err)
	}
}
