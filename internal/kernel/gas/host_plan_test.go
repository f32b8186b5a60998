package gas

import (
	"slices"
	"testing"
)

func TestAPlanSuitsFragmentShadersAndEndsInTheState(t *testing.T) {
	for _, grid := range []Grid{{MinSide, MinSide, 1}, {MinSide, MaxSide, 2}, {75, 101, 4}, {MaxSide, MaxSide, 2}} {
		p := NewPlanner(grid)
		commands := p.PlanStep(&Step{Dt: 0.01, ShiftX: 1, Vorticity: 1})
		written := map[Plane]bool{Amounts: true, Velocity: true, Pressure: true, Unused: true}
		for _, c := range commands {
			if slices.Contains(c.In[:], c.Out) || int(p.Shapes[c.Out].Lanes) != Signatures[c.Rule].Lanes {
				t.Errorf("%v: %+v reads what it writes, or writes a plane of the wrong shape", grid, c)
			}
			if slices.ContainsFunc(c.In[:], func(in Plane) bool { return !written[in] }) {
				t.Errorf("%v: %+v reads what an earlier step left, which no State has", grid, c)
			}
			written[c.Out] = true
		}
		if last := commands[len(commands)-1]; last.In[1] != Pressure || last.Out != Velocity || len(commands) > MaxCommands {
			t.Errorf("%v: the last of %d commands is %+v", grid, len(commands), last)
		}
	}
}
