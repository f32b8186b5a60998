package sim

import (
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel/gas"
)

// GasState is all of a gas. Its Cells are nil while it is clear.
type GasState struct {
	GasMotion
	Grid  gas.Grid
	Cells *gas.State
	// OnWebGPU says that the automatic choice had put it there.
	OnWebGPU bool
}

// saveGas adds a layer's gas to the state of its pool.
func (in *Instance) saveGas(layer int, saved *PoolState) error {
	g, choice := in.layers[layer].gas, in.engine.Backends
	if saved.GasLeft = in.layers[layer].gasLeft; g == nil {
		return nil
	}
	state := &GasState{GasMotion: g.GasMotion}
	if state.Puffs, saved.Gas = slices.Clone(g.Puffs), state; g.grid == nil {
		return nil
	}
	on := g.grid.backend
	state.Grid, state.Cells = g.grid.Grid, gas.NewState(g.grid.Grid)
	state.OnWebGPU = !choice.Forced() && choice.Kind == backend.WebGPU && on == choice.GPU()
	return in.engine.Check(on, g.grid.field.Read(state.Cells))
}

// restoreGas is the reverse of saveGas, for an instance that has no gas yet.
func (in *Instance) restoreGas(layer int, saved *PoolState) error {
	e, state := in.engine, saved.Gas
	if in.layers[layer].gasLeft = saved.GasLeft; state == nil {
		return nil
	}
	g := in.claimGas(layer)
	puffs := append(g.Puffs, state.Puffs...)
	g.GasMotion, g.tickStart = state.GasMotion, state.Now
	if g.Puffs = puffs; state.Cells == nil {
		return nil
	}
	if state.OnWebGPU {
		e.Backends.Choose()
	}
	on := e.Backends.ForGas(state.OnWebGPU && e.Backends.Kind == backend.WebGPU)
	return e.Check(on, e.fillGrid(g, on, state.Grid, state.Cells))
}
