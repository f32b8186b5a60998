package world

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// liveEdges is the edges that can be met, by ID, which replaces their collider's number.
func (w *World) liveEdges() (edges []kernel.Edge) {
	for _, edge := range w.Table.Edges {
		if edge.Tags != 0 {
			edge.Collider = int32(w.ids[edge.Collider])
			edges = append(edges, edge)
		}
	}
	slices.SortStableFunc(edges, func(a, b kernel.Edge) int { return cmp.Compare(a.Collider, b.Collider) })
	return edges
}

// checkCells looks for edges in the cells that they pass through during the tick.
func (w *World) checkCells(t *testing.T, random *rand.Rand, tries int) {
	t.Helper()
	table := &w.Table
	for i := 0; i < tries && len(table.Edges) > 0; i++ {
		number, moment := random.Int32N(int32(len(table.Edges))), random.Float32()
		edge := table.Edges[number]
		at := edge.FromA.Mix(edge.ToA, moment).Mix(edge.FromB.Mix(edge.ToB, moment), random.Float32())
		in, first, columns := at.Scale(table.CellsPerPixel), table.StillGrid, table.Columns
		if int(number) >= w.stillEdges {
			in, first, columns = at.Sub(table.MovingCorner).Scale(table.MovingCellsPerPixel), table.MovingGrid, table.MovingColumns
		}
		if cell := first + int32(in.Y)*columns + int32(in.X); !slices.Contains(table.Grid[table.Grid[cell]:table.Grid[cell+1]], number) {
			t.Fatalf("edge %d is missing from the cell at %v", number, at)
		}
	}
}

// gpuCopy is the table of a backend that is sent only what has changed.
type gpuCopy struct {
	table   []byte
	version int
}

// update returns the words that it was sent.
func (g *gpuCopy) update(t *testing.T, w *World) (sent int) {
	t.Helper()
	batch := backend.Batch{World: &w.Table, GridVersion: w.Patched.Count, Patches: w.Patched.Latest}
	if size := 4 * batch.WorldWords(); size > len(g.table) {
		g.table, g.version = make([]byte, size+4096), backend.NoGrid
	}
	batch.UploadWorld(g.version, func(word int, data []byte) { sent += copy(g.table[4*word:], data) / 4 })
	g.version = batch.GridVersion
	// The room after the second grid is never read.
	table, used := &w.Table, int(w.Table.MovingGrid)
	if table.Grids == 2 {
		used = int(table.Grid[table.MovingGrid+table.MovingColumns*table.MovingRows])
	}
	if !bytes.HasPrefix(g.table[4*kernel.WorldWords:], backend.Bytes(table.Grid[:used])) || !bytes.HasPrefix(g.table[4*table.EdgeTable:], backend.Bytes(table.Edges)) {
		t.Fatal("the patches did not bring a copy of the table up to date")
	}
	return sent
}

func box(id int, x, y, side float64) particles.Collider {
	return particles.Collider{ID: id, Points: []particles.Vec2{{X: x, Y: y}, {X: x + side, Y: y}, {X: x + side, Y: y + side}, {X: x, Y: y + side}}}
}

func newTiles(t testing.TB, grid particles.TileGrid) *TileMap {
	t.Helper()
	tiles, err := NewTileMap(grid)
	if err != nil {
		t.Fatal(err)
	}
	return &tiles
}

func TestAnyRunOfChangesGivesWhatAFreshWorldWould(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 3))
		w, made := New(), 0
		var shapes fixedShapes
		var eager, idle gpuCopy
		for tick := range 200 {
			earlier, current := w.Latest()
			for range random.IntN(4) {
				i := random.IntN(max(len(shapes), 1))
				switch choice := random.IntN(12); {
				case choice < 3 || len(shapes) == 0:
					made++
					shapes = slices.Insert(shapes, i, box(made, 900*random.Float64(), 900*random.Float64(), 30))
				case choice < 4:
					shapes = slices.Delete(shapes, i, i+1)
				case choice < 8:
					shapes[i] = box(shapes[i].ID, shapes[i].Points[0].X+40*random.NormFloat64(), shapes[i].Points[0].Y+3, 30)
				case choice < 9:
					shapes[i].Tags = random.Uint64N(4)
				case w.Tiles == nil || random.IntN(30) == 0:
					w.Tiles = newTiles(t, particles.TileGrid{Columns: 1 + random.IntN(200), Rows: 1 + random.IntN(400), TileWidth: 3, TileHeight: 2})
				default:
					w.Tiles.Fill(image.Rect(random.IntN(200), random.IntN(400), random.IntN(200), random.IntN(400)), random.IntN(2) == 0)
				}
			}
			w.see(t, shapes...)
			if eager.update(t, w); tick%37 == 0 {
				idle.update(t, w)
			}
			w.checkCells(t, random, 20)

			fresh := New()
			fresh.Tiles = w.Tiles
			if err := fresh.SetLatest(earlier, current); err != nil {
				t.Fatal(err)
			}
			fresh.see(t, shapes...)
			if got, want := w.liveEdges(), fresh.liveEdges(); !slices.Equal(got, want) || w.Moved != fresh.Moved || w.Table.Skin != fresh.Table.Skin {
				t.Fatalf("seed %d, tick %d: the edges are\n%v, want\n%v", seed, tick, got, want)
			}
			if w.Tiles != nil && !slices.Equal(w.Table.Grid[:w.Table.StillGrid], w.Tiles.bits) {
				t.Fatalf("seed %d, tick %d: the table's tiles are not the map's", seed, tick)
			}
		}
	}
}

// largeLevel is 1,000 × 1,000 tiles, and boxes of which the first is the player.
func largeLevel(t testing.TB, boxes int) (*World, fixedShapes) {
	w := New()
	w.Tiles = newTiles(t, particles.TileGrid{Columns: 1000, Rows: 1000, TileWidth: 16, TileHeight: 16})
	w.Tiles.Fill(image.Rect(0, 500, 1000, 1000), true)
	shapes := fixedShapes{box(0, 500, 500, 16)}
	for i := range boxes {
		shapes = append(shapes, box(i+1, float64(i%128*16), float64(i/128*16), 16))
	}
	w.Source = shapes
	if err := w.UpdateColliders(); err != nil {
		t.Fatal(err)
	}
	return w, shapes
}

func pace(player particles.Collider, tick int) {
	for i := range player.Points {
		player.Points[i].X += float64(3 - tick/50%2*6)
	}
}

func TestAChangeUploadsOnlyItself(t *testing.T) {
	w, shapes := largeLevel(t, 16000)
	var gpu gpuCopy
	gpu.update(t, w)
	seen := w.Changed.Count
	w.Tiles.Set(70, 600, false)
	w.see(t, shapes...)
	if sent := gpu.update(t, w); sent != 1 {
		t.Errorf("one tile sent %d words", sent)
	}
	want := geom.Box{X: geom.Span{Low: 70 * 16, High: 71 * 16}, Y: geom.Span{Low: 600 * 16, High: 601 * 16}}
	if boxes, known := w.Changed.Since(seen); !known || !slices.Equal(boxes, []geom.Box{want}) {
		t.Errorf("the changes are %v, want %v", boxes, want)
	}
	if w.SolidSquare(70.5*16, 600.5*16, 16, 0) || !w.SolidSquare(71.5*16, 600.5*16, 16, 0) {
		t.Error("SolidSquare does not see the hole")
	}
	for tick := range 30 {
		pace(shapes[0], tick)
		w.see(t, shapes...)
		// Four edges struck out, four added, and a grid of a few cells.
		if sent := gpu.update(t, w); sent > 8*edgeWords+64 {
			t.Fatalf("one moving box among 16,000 sent %d words", sent)
		}
	}
	tick := 0
	if allocations := testing.AllocsPerRun(20, func() {
		tick++
		pace(shapes[0], tick)
		w.Tiles.Set(tick, 700, false)
		_ = w.UpdateColliders()
	}); allocations > 0 {
		t.Errorf("a tick with changes allocates %v times", allocations)
	}
}

func BenchmarkUpdateColliders(b *testing.B) {
	for _, boxes := range []int{1000, 16000} {
		for _, change := range []string{"still", "tile", "player"} {
			b.Run(fmt.Sprint(change, "/", boxes), func(b *testing.B) {
				w, shapes := largeLevel(b, boxes)
				for tick := 0; b.Loop(); tick++ {
					switch change {
					case "tile":
						w.Tiles.Set(tick/2%1000, 700, tick%2 == 1)
					case "player":
						pace(shapes[0], tick)
					}
					_ = w.UpdateColliders()
				}
			})
		}
	}
}
