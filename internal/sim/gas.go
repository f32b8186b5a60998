package sim

import (
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/particles"
)

// Gas is one body of gas. It belongs to a layer of one instance, its owner, which
// gives it its rules and its time. If it is shared, other layers add puffs to it.
type Gas struct {
	owner *Instance
	layer int
	GasMotion
	// grid is nil while the gas is clear.
	grid *gasGrid

	// Times are in seconds on the owner's clock, from when the gas was last clear.
	tickStart float64 // Now at the latest flush
	tick      float64 // the owner's latest step
	due       bool    // it is in the engine's list of those to step
}

// GasMotion is what changes as a gas runs, apart from its cells.
type GasMotion struct {
	// Now is where the owner's time has got to, and Done the gas's, which takes whole steps.
	Now, Done float64
	// Clears is when the last of its smoke is gone.
	Clears float64
	// Cell is the side of a cell in the world, in pixels, and Scale that over the
	// layer's own. They are fixed from the first puff until the gas has cleared.
	Cell, Scale float64
	// CornerX and CornerY are the grid's in the world, in whole cells.
	CornerX, CornerY float64
	// Puffs wait for the step that they fall in.
	Puffs []Puff
}

// gases is the part of an engine that keeps its gases.
type gases struct {
	// TickSeconds is the game's latest tick, before any time scale.
	TickSeconds float64

	owned      []*Gas // in the order that they were claimed
	shared     []*Gas
	due        []*Gas
	spareGases []*Gas
	spareGrids []*gasGrid
	gasStep    gas.Step // scratch
	ride       gas.Ride // scratch
}

func (g *Gas) rules() *effect.GasRules { return g.owner.Effect.Layers[g.layer].GasRules }

// life is the seconds from the last puff until the gas has cleared.
func (g *Gas) life() float64 {
	return min(max(g.owner.layer(g.layer).Life.Max, particles.MaxStep), particles.MaxLife)
}

func (g *Gas) name() string { return g.owner.Effect.Layers[g.layer].Name }

// busy says that the gas has something in it, or about to be.
func (g *Gas) busy() bool { return g != nil && (g.grid != nil || len(g.Puffs) > 0) }

// box is where the grid is in the world, or empty if the gas is clear.
func (g *Gas) box() geom.Box {
	if g == nil || g.grid == nil {
		return geom.Empty
	}
	return geom.Box{
		X: geom.Span{Low: g.CornerX, High: g.CornerX + float64(g.grid.Columns)},
		Y: geom.Span{Low: g.CornerY, High: g.CornerY + float64(g.grid.Rows)},
	}.Scaled(g.Cell)
}

// sharedGas returns the shared gas with a name, or nil. While a scene is being loaded
// there may be two, and the later is the new scene's.
func (e *Engine) sharedGas(name string) *Gas {
	for _, g := range slices.Backward(e.shared) {
		if g.name() == name {
			return g
		}
	}
	return nil
}

// gasOf returns the gas that a gas layer feeds, or nil if there is none yet.
func (in *Instance) gasOf(layer int) *Gas {
	if l := in.Effect.Layers[layer]; in.layers[layer].gas == nil && l.Gas.Shared {
		return in.engine.sharedGas(l.Name)
	}
	return in.layers[layer].gas
}

// claimGas gives a layer a clear gas of its own.
func (in *Instance) claimGas(layer int) *Gas {
	e := in.engine
	var g *Gas
	if last := len(e.spareGases) - 1; last >= 0 {
		g, e.spareGases = e.spareGases[last], e.spareGases[:last]
	} else {
		g = new(Gas)
	}
	g.owner, g.layer, in.layers[layer].gas = in, layer, g
	if e.owned = append(e.owned, g); g.rules().Shared {
		e.shared = append(e.shared, g)
	}
	return g
}

// clearGas empties a gas, and gives up its grid.
func (e *Engine) clearGas(g *Gas) {
	if g.grid != nil {
		e.retireGrid(g.grid)
		g.owner.touch()
	}
	g.grid, g.GasMotion, g.tickStart = nil, GasMotion{Puffs: g.Puffs[:0]}, 0
}

// giveUpGas takes a gas from its owner. A shared one passes to the layer that has fed it
// most lately, if that one's smoke is still there.
func (e *Engine) giveUpGas(g *Gas) {
	former := g.owner
	heir, layer := e.heirOf(g)
	if former.layers[g.layer].gas = nil; heir != nil {
		g.owner, g.layer, heir.layers[layer].gas = heir, layer, g
		if g.grid != nil {
			e.changed(g)
		}
		heir.Wake()
		return
	}
	e.clearGas(g)
	is := func(other *Gas) bool { return other == g }
	e.owned, e.shared, e.due = slices.DeleteFunc(e.owned, is), slices.DeleteFunc(e.shared, is), slices.DeleteFunc(e.due, is)
	*g = Gas{GasMotion: g.GasMotion}
	e.spareGases = append(e.spareGases, g)
}

func (e *Engine) heirOf(g *Gas) (heir *Instance, layer int) {
	if !g.rules().Shared || !g.busy() {
		return nil, 0
	}
	name, longest := g.name(), 0.0
	if slices.ContainsFunc(e.shared, func(other *Gas) bool { return other != g && other.name() == name }) {
		return nil, 0 // a scene is being loaded, and the other gas has the feeders
	}
	for _, in := range e.playing {
		for i, l := range in.Effect.Layers {
			// The order of e.playing is not kept by snapshots, so seeds settle ties.
			left := in.layers[i].gasLeft
			if in != g.owner && in.Arriving == g.owner.Arriving && l.Gas != nil && l.Gas.Shared && l.Name == name && (left > longest || (left == longest && heir != nil && in.Seed < heir.Seed)) {
				heir, layer, longest = in, i, left
			}
		}
	}
	return heir, layer
}

// clearGases empties the gases that the instance owns.
func (in *Instance) clearGases() {
	for i := range in.layers {
		if in.layers[i].gasLeft = 0; in.layers[i].gas != nil {
			in.engine.clearGas(in.layers[i].gas)
		}
	}
}

// leaveGases comes before the instance is released.
func (in *Instance) leaveGases() {
	for i := range in.layers {
		if g := in.layers[i].gas; g != nil {
			in.engine.giveUpGas(g)
		}
	}
}

// dropChangedGases comes before a change of effect. It gives up the gases whose layers
// are gone, and those that would have another grid or be shared under another name.
func (in *Instance) dropChangedGases(changed *effect.Compiled, oldIndex []int) {
	for before := range in.layers {
		g, i := in.layers[before].gas, slices.Index(oldIndex, before)
		if g == nil {
			continue
		}
		if i < 0 {
			in.engine.giveUpGas(g)
			continue
		}
		old, l := g.rules(), changed.Layers[i]
		if l.Gas.Shared != old.Shared || (old.Shared && l.Name != g.name()) {
			in.engine.giveUpGas(g)
		} else if l.GasRules.Grid != old.Grid || l.Gas.CellSize != old.CellSize {
			in.engine.clearGas(g)
		}
	}
}

// renumberGases follows a change of effect, in which layers may have changed places.
func (in *Instance) renumberGases() {
	for i := range in.layers {
		if g := in.layers[i].gas; g != nil {
			if g.layer = i; g.grid != nil {
				in.engine.changed(g)
			}
		}
	}
}

// gasStatus says whether the instance has a gas to step, and whether any of its own
// smoke may be left.
func (in *Instance) gasStatus() (busy, alive bool) {
	if !in.Effect.HasGas {
		return false, false
	}
	for i := range in.layers {
		l := &in.layers[i]
		busy, alive = busy || l.gas.busy(), alive || l.gasLeft > 0 || (l.gas.busy() && !l.gas.rules().Shared)
	}
	return busy, alive
}

// GasView is what drawing needs of a gas.
type GasView struct {
	Picture *backend.GasPicture
	// ToWorld maps the picture's pixels to the world's.
	ToWorld geom.Affine
	// Opacity falls to 0 as the gas clears.
	Opacity float64
}

// GasView returns the gas that a layer owns, unless it has none or that is clear.
func (in *Instance) GasView(layer int) (view GasView, ok bool) {
	g := in.layers[layer].gas
	if g == nil || g.grid == nil {
		return view, false
	}
	// Thick smoke outlasts its decay, and must not vanish at once.
	const fading = 0.3 // of the life
	left, side := min(max((g.Clears-g.Done)/(fading*g.life()), 0), 1), g.Cell/float64(g.grid.Detail)
	return GasView{&g.grid.picture, geom.Affine{A: side, D: side, X: g.CornerX * g.Cell, Y: g.CornerY * g.Cell}, left * left * (3 - 2*left)}, true
}

// GasCounts is how many gases are moving, and how many of those are on the CPU.
func (e *Engine) GasCounts() (moving, onCPU int) {
	for _, g := range e.owned {
		if g.grid != nil {
			moving++
		}
		if g.grid != nil && g.grid.backend == e.Backends.CPU() {
			onCPU++
		}
	}
	return moving, onCPU
}
