package world

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

type fixedShapes []particles.Collider

func (s fixedShapes) Colliders() []particles.Collider { return s }

func line(id int, x0, y0, x1, y1 float64) particles.Collider {
	return particles.Collider{ID: id, Points: []particles.Vec2{{X: x0, Y: y0}, {X: x1, Y: y1}}}
}

func (w *World) see(t *testing.T, shapes ...particles.Collider) {
	t.Helper()
	w.Source = fixedShapes(shapes)
	if err := w.UpdateColliders(); err != nil {
		t.Fatal(err)
	}
}

func TestBadValuesAreRefusedByNameAndChangeNothing(t *testing.T) {
	w, nan := New(), math.NaN()
	for field, err := range map[string]error{
		"wind.velocity":       w.SetWind(particles.Wind{Velocity: particles.Vec2{Y: nan}}),
		"wind.gust":           w.SetWind(particles.Wind{Velocity: particles.Vec2{X: 5}, Gust: -1}),
		"wind.zones":          w.SetWind(particles.Wind{Zones: make([]particles.Zone, particles.MaxZones+1)}),
		"wind.zones.radius":   w.SetWind(particles.Wind{Zones: make([]particles.Zone, 1)}),
		"attractors":          w.SetAttractors(make([]particles.Attractor, particles.MaxAttractors+1)),
		"attractors.strength": w.SetAttractors([]particles.Attractor{{}, {Strength: math.Inf(1)}}),
		"ground":              w.SetGround(math.Inf(1)),
	} {
		var named *particles.FieldError
		if !errors.As(err, &named) || named.Field != field {
			t.Errorf("%s: the error is %v", field, err)
		}
	}
	if w.WindAt(0, 0) != (particles.Vec2{}) || w.Table.AttractorCount != 0 || w.Table.Ground != kernel.NoGround {
		t.Errorf("the world changed: %+v", w.State)
	}
}

func TestRefusedCollidersLeaveThoseThatThereWere(t *testing.T) {
	for want, bad := range map[string]particles.Collider{
		"colliders.points: is NaN": line(2, 0, math.NaN(), 1, 1),
		"colliders.radius: is -1":  {Points: make([]particles.Vec2, 1), Radius: -1},
		"the limit is 65536":       {Points: make([]particles.Vec2, particles.MaxColliderPoints)},
	} {
		w := New()
		w.see(t, line(1, 0, 0, 9, 9))
		w.see(t, line(1, 0, 1, 9, 10))
		w.Source = fixedShapes{line(1, 0, 5, 9, 14), bad}
		if err := w.UpdateColliders(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
		if edges := w.liveEdges(); len(edges) != 2 || w.Moved || w.Shape(0).Points[0].Y != 1 {
			t.Errorf("the edges are %v, want the line at rest where it last was", edges)
		}
	}
}

func TestShapesAreFollowedByIDAndAStillGridIsKept(t *testing.T) {
	w := New()
	w.see(t, line(1, 0, 0, 9, 0), line(2, 0, 20, 9, 20))
	w.see(t, line(3, 0, 5, 9, 5), line(1, 0, 0, 9, 0))
	if w.Moved {
		t.Error("a new shape, or a change of order, was taken for motion")
	}
	w.see(t, line(1, 0, 7, 9, 7))
	if edge := w.liveEdges()[0]; !w.Moved || edge.ToA.Sub(edge.FromA) != (kernel.Vec2{Y: 7}) {
		t.Errorf("the edge is %+v, want one that goes 7 px down", edge)
	}
	w.see(t, line(1, 0, 7, 9, 7))
	version := w.Patched.Count
	if edge := w.liveEdges()[0]; w.Moved || edge.ToA != edge.FromA {
		t.Errorf("the edge is %+v, want one that has stopped", edge)
	}
	if w.see(t, line(1, 0, 7, 9, 7)); w.Patched.Count != version {
		t.Error("a still grid was built again")
	}
}

func TestEachCellListsTheEdgesThatPassThroughIt(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	// The last level is so dense that its cells must grow.
	for _, level := range []struct {
		lines        int
		side, length float64
	}{{200, 900, 80}, {200, 1e5, 9e3}, {4000, 3000, 3000}} {
		shapes := func() (all []particles.Collider) {
			layout := rand.New(rand.NewPCG(1, 1))
			for id := range level.lines {
				x, y := level.side*layout.Float64()+30*random.Float64(), level.side*layout.Float64()+30*random.Float64()
				all = append(all, line(id, x, y, x+level.length*(layout.Float64()-0.5), y+level.length*(layout.Float64()-0.5)))
			}
			return all
		}
		w := New()
		w.see(t, shapes()...)
		w.see(t, shapes()...)
		table := &w.Table
		if cells := int(table.MovingColumns * table.MovingRows); cells > maxCells*maxCells || int(table.Grid[int(table.MovingGrid)+cells]-table.MovingGrid)-cells-1 > maxEntries {
			t.Errorf("%d cells and %d words are past the limits", cells, len(table.Grid))
		}
		w.checkCells(t, random, 5000)
	}
}
