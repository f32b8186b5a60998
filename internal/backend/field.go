package backend

import (
	"fmt"
	"image"

	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// Fields is the part of a Backend that holds gases.
type Fields interface {
	// NewField returns clear, still air, or ErrTooLarge.
	NewField(grid gas.Grid) (Field, error)
}

// Field is the grid of one gas. It must not be used once its backend is closed, except
// to be freed.
type Field interface {
	// Step reads nothing back. The solids are of the field's grid, or nil for none.
	Step(step *gas.Step, solids *gas.Solids) error
	// Carry drags the particles of a pool on the same backend. It follows the
	// backend's Step, and takes that step's window.
	Carry(page int, ride *gas.Ride) error
	Clear() error
	// Read and Write copy the state exactly, after all earlier steps.
	Read(state *gas.State) error
	Write(state *gas.State) error

	// Shade starts to paint a picture, of at most gas.MaxFineSide pixels a side.
	Shade(look *gas.Look, size image.Point) error
	// Picture is what Shade painted, until Shade is next called. Under Kage it is an
	// *ebiten.Image, and nothing is read back. Elsewhere it is an *image.RGBA. Unless told to
	// wait, WebGPU returns the latest that has arrived, or nil.
	Picture(wait bool) (image.Image, error)
	// Painted is the look that Shade was given for the picture that Picture last returned.
	Painted() *gas.Look

	Free()
}

// CheckGrid returns ErrTooLarge for a grid that is past a limit.
func CheckGrid(grid gas.Grid) error {
	if err := grid.Check(); err != nil {
		return fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	return nil
}

// CheckPicture returns ErrTooLarge for a size that Shade cannot paint.
func CheckPicture(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > int(gas.MaxFineSide) {
		return fmt.Errorf("%w: a gas's picture is %d×%d, and each side must be from 1 to %d", ErrTooLarge, size.X, size.Y, gas.MaxFineSide)
	}
	return nil
}
