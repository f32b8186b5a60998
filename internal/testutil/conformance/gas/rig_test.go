// Package gas_test holds the gas solver to physics, on every backend. It drives fields
// directly, in cells and seconds.
package gas_test

import (
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/backend/cpu"
	"github.com/hibana-go/hibana/internal/backend/webgpu"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/kage"
	"github.com/hibana-go/hibana/wgsl"
)

func TestMain(m *testing.M) { testutil.Main(m) }

const tick = 1.0 / 60

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// opened has each backend once it has been used, since WebGPU takes seconds to open.
var opened = map[emitters.Backend]backend.Backend{}

func open(t testing.TB, kind emitters.Backend) backend.Backend {
	t.Helper()
	if opened[kind] != nil {
		return opened[kind]
	}
	if kind != emitters.BackendCPU {
		testutil.SkipIfShort(t, "it needs a GPU backend")
	}
	config := backend.Config{Programs: &effect.Table{}, Workers: &parallel.Workers{}}
	var b backend.Backend
	var err error
	switch kind {
	case emitters.BackendWebGPU:
		b, err = wgsl.Open(config, webgpu.Open)
	case emitters.BackendKage:
		testutil.NeedGame(t)
		b, err = kage.Open(config)
	default:
		b, err = cpu.Open(config)
	}
	if err != nil {
		testutil.Skip(t, err)
	}
	opened[kind] = b
	return b
}

func eachBackend(t *testing.T, test func(t *testing.T, b backend.Backend)) {
	t.Helper()
	for _, kind := range testutil.Backends {
		t.Run(kind.String(), func(t *testing.T) { test(t, open(t, kind)) })
	}
}

// tank is a field with its solids.
type tank struct {
	t testing.TB
	gas.Grid
	backend.Field
	solids *gas.Solids
	steps  int
}

func newTank(t testing.TB, b backend.Backend, columns, rows, detail int32) *tank {
	t.Helper()
	grid := gas.Grid{Columns: columns, Rows: rows, Detail: detail}
	field, err := b.NewField(grid)
	must(t, err)
	t.Cleanup(field.Free)
	return &tank{t: t, Grid: grid, Field: field, solids: gas.NewSolids(grid)}
}

func at(x, y float32) gas.Vec2 { return gas.Vec2{X: x, Y: y} }

// wall joins some points with still lines.
func (k *tank) wall(points ...gas.Vec2) {
	for i := range points[1:] {
		k.solids.Line(points[i], points[i+1], gas.Vec2{}, gas.Vec2{})
	}
	k.solids.Commit()
}

// box walls in all but the outermost cells.
func (k *tank) box() {
	right, bottom := float32(k.Columns)-0.5, float32(k.Rows)-0.5
	k.wall(at(0.5, 0.5), at(right, 0.5), at(right, bottom), at(0.5, bottom), at(0.5, 0.5))
}

func (k *tank) run(step *gas.Step, times int) {
	k.t.Helper()
	for range times {
		must(k.t, k.Step(step, k.solids))
		if k.steps++; k.steps%32 == 0 {
			testutil.NextFrame() // or Ebitengine would queue every draw
		}
	}
}

// view is a state that can be looked at by cell.
type view struct {
	gas.Grid
	*gas.State
}

func (k *tank) blank() view { return view{k.Grid, gas.NewState(k.Grid)} }

func (k *tank) read() view {
	k.t.Helper()
	v := k.blank()
	must(k.t, k.Read(v.State))
	return v
}

func (k *tank) write(v view) {
	k.t.Helper()
	must(k.t, k.Write(v.State))
}

const (
	fuel = iota
	heat
	smoke
)

func (v view) face(x, y, axis int32) *float32 { return &v.Velocity[2*(y*(v.Columns+1)+x)+axis] }

func (v view) amount(x, y, lane int32) *float32 { return &v.Amounts[3*(y*v.Columns*v.Detail+x)+lane] }

// setFlow gives each face the velocity of a function at its centre.
func (v view) setFlow(flow func(x, y float64) (across, down float64)) {
	for y := range v.Rows + 1 {
		for x := range v.Columns + 1 {
			across, _ := flow(float64(x), float64(y)+0.5)
			_, down := flow(float64(x)+0.5, float64(y))
			*v.face(x, y, 0), *v.face(x, y, 1) = float32(across), float32(down)
		}
	}
}

// eachAmount visits the centre of each fine cell, with one of its amounts.
func (v view) eachAmount(lane int32, visit func(x, y float64, amount *float32)) {
	for y := range v.Rows * v.Detail {
		for x := range v.Columns * v.Detail {
			visit((float64(x)+0.5)/float64(v.Detail), (float64(y)+0.5)/float64(v.Detail), v.amount(x, y, lane))
		}
	}
}

// total is an amount's integral over the grid, and its centroid.
func (v view) total(lane int32) (total, centreX, centreY float64) {
	v.eachAmount(lane, func(x, y float64, amount *float32) {
		total, centreX, centreY = total+float64(*amount), centreX+x*float64(*amount), centreY+y*float64(*amount)
	})
	return total / float64(v.Detail*v.Detail), centreX / total, centreY / total
}

// divergence is the root of the sum of its squares, over the open cells.
func (v view) divergence(solids *gas.Solids) (norm float64) {
	for y := range v.Rows {
		for x := range v.Columns {
			if solids.Cells[y*v.Columns+x] == 0 {
				outflow := float64(*v.face(x+1, y, 0) - *v.face(x, y, 0) + *v.face(x, y+1, 1) - *v.face(x, y, 1))
				norm += outflow * outflow
			}
		}
	}
	return math.Sqrt(norm)
}

// fire is a step with a burning source at a place, and all the forces.
func fire(place gas.Vec2, dt float32) *gas.Step {
	return &gas.Step{
		Dt: dt, Lift: at(0, -60), Weight: at(0, 2), Drag: 0.2, Vorticity: 4, Turbulence: 30, TurbulenceSize: 8,
		BurnRate: 4, BurnHeat: 1.5, BurnSmoke: 0.5, Expansion: 0.5, Cooling: 1.5, SmokeDecay: 0.2,
		SourceCount: 1, Sources: [gas.MaxSources]gas.Source{{From: place, To: place, Radius: 4, Amount: gas.Vec3{X: 8 * dt}}},
	}
}

func expectNear(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	t.Logf("%s is %.5g, for %.5g", what, got, want)
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5g, want %.5g within %.3g", what, got, want, tolerance)
	}
}
