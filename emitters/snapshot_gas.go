package emitters

import (
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
)

// savedGas returns a gas as a file holds it, or nil for nil.
func savedGas(g *sim.GasState) *snapfile.Gas {
	if g == nil {
		return nil
	}
	saved := &snapfile.Gas{
		Now: g.Now, Done: g.Done, Clears: g.Clears, Cell: g.Cell, Scale: g.Scale, Corner: particles.Vec2{X: g.CornerX, Y: g.CornerY},
		Columns: int(g.Grid.Columns), Rows: int(g.Grid.Rows), Detail: int(g.Grid.Detail), OnWebGPU: g.OnWebGPU,
	}
	for _, p := range g.Puffs {
		saved.Puffs = append(saved.Puffs, snapfile.Puff{p.At, p.X, p.Y, p.Radius, p.Grip, p.VelocityX, p.VelocityY, p.Fuel, p.Heat, p.Smoke})
	}
	if g.Cells != nil {
		saved.Velocity, saved.Pressure, saved.Amounts = g.Cells.Velocity, g.Cells.Pressure, g.Cells.Amounts
	}
	return saved
}

// loadedGas is the reverse of savedGas.
func loadedGas(saved *snapfile.Gas) *sim.GasState {
	if saved == nil {
		return nil
	}
	g := &sim.GasState{OnWebGPU: saved.OnWebGPU, GasMotion: sim.GasMotion{
		Now: saved.Now, Done: saved.Done, Clears: saved.Clears, Cell: saved.Cell, Scale: saved.Scale, CornerX: saved.Corner.X, CornerY: saved.Corner.Y,
	}}
	for _, p := range saved.Puffs {
		g.Puffs = append(g.Puffs, sim.Puff{At: p[0], X: p[1], Y: p[2], Radius: p[3], Grip: p[4], VelocityX: p[5], VelocityY: p[6], Fuel: p[7], Heat: p[8], Smoke: p[9]})
	}
	if saved.Columns != 0 {
		g.Grid = gas.Grid{Columns: int32(saved.Columns), Rows: int32(saved.Rows), Detail: int32(saved.Detail)}
		g.Cells = &gas.State{Velocity: saved.Velocity, Pressure: saved.Pressure, Amounts: saved.Amounts}
	}
	return g
}
