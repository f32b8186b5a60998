package sim

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// spareGridTicks is how long a grid is kept for the next gas of its size.
const spareGridTicks = 600

// gasGrid is the cells of a gas, on one backend.
type gasGrid struct {
	gas.Grid
	backend backend.Backend
	field   backend.Field
	picture backend.GasPicture
	walls   walls
	// mirrors have only the velocity, for riders on other backends. See fieldOn.
	mirrors  []mirror
	velocity gas.State
	unused   int // ticks, while it is spare
}

type mirror struct {
	backend  backend.Backend
	field    backend.Field
	revision uint64 // the picture's, when it was copied
}

// gasBackend chooses where an effect's gases run, given where its particles do. Only a
// loaded gas does not ask, because it goes on where it was saved.
func (e *Engine) gasBackend(compiled *effect.Compiled, particlesOn backend.Backend) backend.Backend {
	return e.Backends.ForGas(e.Backends.WebGPUSuitsGas() || compiled.HasRiders && particlesOn == e.Backends.GPU())
}

// newGrid returns a clear grid on a backend.
func (e *Engine) newGrid(on backend.Backend, size gas.Grid) (*gasGrid, error) {
	if i := slices.IndexFunc(e.spareGrids, func(s *gasGrid) bool { return s.backend == on && s.Grid == size }); i >= 0 {
		grid := e.spareGrids[i]
		if err := grid.field.Clear(); err != nil {
			return nil, err
		}
		e.spareGrids = slices.Delete(e.spareGrids, i, i+1)
		grid.walls.forget()
		grid.picture.Look.Use++
		return grid, nil
	}
	field, err := on.NewField(size)
	if err != nil {
		return nil, err
	}
	fine := image.Pt(int(size.Columns*size.Detail), int(size.Rows*size.Detail))
	return &gasGrid{Grid: size, backend: on, field: field, picture: backend.GasPicture{Backend: on, Field: field, Size: fine}}, nil
}

// prepareGases has the shaders of an effect's gases compiled, by using each once, and
// leaves a spare grid for each gas.
func (e *Engine) prepareGases(compiled *effect.Compiled) error {
	for _, l := range compiled.Layers {
		if l.Gas == nil {
			continue
		}
		on := e.gasBackend(compiled, e.Backends.For(compiled))
		grid, err := e.newGrid(on, l.GasRules.Grid)
		if err == nil {
			e.retireGrid(grid)
			e.gasStep = gas.Step{Dt: gasStep, Vorticity: 1}
			err = cmp.Or(grid.field.Step(&e.gasStep, nil), grid.field.Shade(&grid.picture.Look, grid.picture.Size))
		}
		if err := e.CheckGas(on, err); err != nil {
			return err
		}
	}
	return nil
}

// retireGrid keeps a grid for a while. It is not freed now, since a drawing may be using it.
func (e *Engine) retireGrid(grid *gasGrid) {
	grid.unused, e.spareGrids = 0, append(e.spareGrids, grid)
}

// ageSpareGrids starts a tick, by freeing the grids that nothing has wanted lately.
func (e *Engine) ageSpareGrids() {
	const mostSpare = 8
	excess := len(e.spareGrids) - mostSpare
	e.spareGrids = slices.DeleteFunc(e.spareGrids, func(grid *gasGrid) bool {
		grid.unused++
		if excess--; excess < 0 && grid.unused < spareGridTicks {
			return false
		}
		grid.free(nil)
		return true
	})
}

// free frees the grid's fields, but for any on a backend that is lost.
func (grid *gasGrid) free(lost backend.Backend) {
	if grid.backend != lost {
		grid.field.Free()
	}
	for _, m := range grid.mirrors {
		if m.backend != lost {
			m.field.Free()
		}
	}
}

// loseGases comes before a broken backend is closed. Its gases go on elsewhere, from clear.
func (e *Engine) loseGases(lost backend.Backend) {
	forgetMirror := func(grid *gasGrid) {
		grid.mirrors = slices.DeleteFunc(grid.mirrors, func(m mirror) bool { return m.backend == lost })
	}
	for _, g := range e.owned {
		if g.grid != nil && g.grid.backend == lost {
			e.clearGas(g)
			g.owner.Wake()
		} else if g.grid != nil {
			forgetMirror(g.grid)
		}
	}
	e.spareGrids = slices.DeleteFunc(e.spareGrids, func(grid *gasGrid) bool {
		if forgetMirror(grid); grid.backend == lost {
			grid.free(lost)
		}
		return grid.backend == lost
	})
}

// CheckGas is Check for an error from a gas's backend. It returns nil if the backend has
// been given up, which makes a notice of its own.
func (e *Engine) CheckGas(from backend.Backend, err error) error {
	switch {
	case err == nil:
		return nil
	case from == e.Backends.GasKage() && (!leavesBackendWhole(err) || errors.Is(err, atlas.ErrNoGame)):
		e.loseGases(from)
		e.Backends.CloseGasKage()
		e.Notices = append(e.Notices, fmt.Errorf("gases no longer run in Kage: %w", err))
		return nil
	case from != e.Backends.GasKage() && !errors.Is(err, backend.ErrOutOfMemory) && e.givesUp(from, err):
		return nil
	}
	return err
}

// gasFailed stops a gas's owner for good, unless the gas can go on with another backend.
func (e *Engine) gasFailed(g *Gas, from backend.Backend, err error) {
	if err = e.CheckGas(from, err); err != nil {
		g.owner.fail(fmt.Errorf("the gas of layers[%d]: %w", g.layer, err))
	}
}

// moveGas takes a gas that has a grid to another backend.
func (e *Engine) moveGas(g *Gas, to backend.Backend) {
	from, state := g.grid, gas.NewState(g.grid.Grid)
	if err := from.field.Read(state); err != nil {
		e.gasFailed(g, from.backend, err)
		return
	}
	if err := e.fillGrid(g, to, from.Grid, state); err != nil {
		e.gasFailed(g, to, err)
		return
	}
	e.retireGrid(from)
}

// fillGrid gives a gas a new grid, which holds a state.
func (e *Engine) fillGrid(g *Gas, on backend.Backend, size gas.Grid, state *gas.State) error {
	grid, err := e.newGrid(on, size)
	if err != nil {
		return err
	}
	if err := grid.field.Write(state); err != nil {
		e.retireGrid(grid)
		return err
	}
	g.grid = grid
	e.changed(g)
	return nil
}

// fieldOn returns a field on a backend that has the gas's velocity, or nil after a
// failure. If the gas is elsewhere, that takes a copy through the host, once a step.
func (e *Engine) fieldOn(g *Gas, on backend.Backend) backend.Field {
	grid := g.grid
	if grid.backend == on {
		return grid.field
	}
	coarse := gas.Grid{Columns: grid.Columns, Rows: grid.Rows, Detail: 1}
	i := slices.IndexFunc(grid.mirrors, func(m mirror) bool { return m.backend == on })
	if i < 0 {
		field, err := on.NewField(coarse)
		if err != nil {
			e.gasFailed(g, on, err)
			return nil
		}
		i, grid.mirrors = len(grid.mirrors), append(grid.mirrors, mirror{backend: on, field: field})
		grid.velocity.Velocity = gas.NewState(coarse).Velocity
	}
	m := &grid.mirrors[i]
	if m.revision != grid.picture.Revision {
		if err := grid.field.Read(&grid.velocity); err != nil {
			e.gasFailed(g, grid.backend, err)
			return nil
		}
		if err := m.field.Write(&grid.velocity); err != nil {
			e.gasFailed(g, on, err)
			return nil
		}
		m.revision = grid.picture.Revision
	}
	return m.field
}

// Serves says that a backend has not been given up.
func (e *Engine) Serves(b backend.Backend) bool {
	return b == e.Backends.CPU() || b == e.Backends.GPU() || b == e.Backends.GasKage()
}
