package render

import (
	"image"
	"slices"
	"strings"
	"testing"
)

// routesOf has a letter for each entry of a list: o in an overlay, and q as quads.
func routesOf(routing Routing, entries []Entry) string {
	p, routes := planOf(fullHD, routing, listOf(entries...)), make([]byte, len(entries))
	for _, step := range p.Steps {
		for _, i := range drawnBy(p, step) {
			routes[i] = map[StepKind]byte{DrawOverlay: 'o', DrawQuads: 'q'}[step.Kind]
		}
	}
	return string(routes)
}

func TestEachRunTakesTheCheaperRouteOnItsMachine(t *testing.T) {
	// A desktop has a discrete GPU. Each other machine differs from it in one cost.
	desktop := Costs{Quad: 90, QuadFill: 0.05, OverlayFill: 0.02, Carry: 1.5}
	slowHost, slowCompute, sharedMemory := desktop, desktop, desktop
	slowHost.Quad, slowCompute.OverlayFill, sharedMemory.Carry = 1500, 1, 0.05

	screen, column := fullHD.bounds(), image.Rect(800, 200, 1100, 800)
	plume, smoke, rain := pool(column, 50_000, 4), pool(column, 10_000, 64), pool(screen, 4000, 12)
	onCPU, outOfView := plume, pool(screen, 30_000, 12)
	onCPU.Backend, outOfView.Seen, outOfView.Fill = cpu, 0.1, outOfView.Fill/10
	for _, c := range []struct {
		name    string
		costs   Costs
		entries []Entry
		want    string
	}{
		{"a dense plume", desktop, []Entry{plume}, "o"},
		{"a few sparks", desktop, []Entry{pool(column, 20, 4)}, "q"},
		{"thin rain", desktop, []Entry{rain}, "q"},
		{"thin rain on a slow host", slowHost, []Entry{rain}, "o"},
		{"thin rain where carrying is cheap", sharedMemory, []Entry{rain}, "o"},
		{"heavy rain", desktop, []Entry{pool(screen, 30_000, 12)}, "o"},
		{"heavy rain that is mostly out of view", desktop, []Entry{outOfView}, "q"},
		{"smoke", desktop, []Entry{smoke}, "o"},
		{"smoke where overlays fill slowly", slowCompute, []Entry{smoke}, "q"},
		{"a plume of small particles there", slowCompute, []Entry{plume}, "o"},
		{"a plume in thin rain", desktop, []Entry{rain, plume, rain}, "qoq"},
		{"sparks between two plumes", desktop, []Entry{plume, pool(column, 20, 4), plume}, "ooo"},
		{"layers of thin rain that share their tiles", desktop, slices.Repeat([]Entry{rain}, 20), strings.Repeat("o", 20)},
		{"a plume on the CPU", slowHost, []Entry{plume, onCPU, plume}, "oqo"},
	} {
		costs := c.costs
		if got := routesOf(Routing{Costs: &costs}, c.entries); got != c.want || costs != c.costs {
			t.Errorf("%s takes %q, want %q, and leaves the costs at %+v", c.name, got, c.want, costs)
		}
	}
	if got := routesOf(Routing{}, []Entry{rain, plume, onCPU}); got != "ooq" {
		t.Errorf("with no costs the routes are %q", got)
	}
	if got := routesOf(Routing{Costs: &slowHost, QuadsOnly: true}, []Entry{rain, plume}); got != "qq" {
		t.Errorf("with quads only the routes are %q", got)
	}
}

func TestADrawingFetchesNoMoreParticlesThanFit(t *testing.T) {
	third := pool(fullHD.bounds(), maxFetched/3, 1)
	small := pool(image.Rect(0, 0, 8, 8), maxFetched/3, 1)
	if got := routesOf(Routing{Costs: &Costs{Carry: 1}}, []Entry{third, third, third, small}); got != "qqqo" {
		t.Errorf("where quads are free, the routes are %q", got)
	}
}

// Each pool lights the whole target, and a sprite keeps it apart from the next.
func TestOverlaysPastOneRequestBecomeQuadsOrAnotherBatch(t *testing.T) {
	const fit = maxBatchTiles / (120 * 68)
	for _, c := range []struct {
		name              string
		routing           Routing
		count             int
		overlays, batches int
	}{
		{"small pools", Routing{}, maxSparePool, smallRunTiles / (120 * 68), 1},
		{"large pools", Routing{}, maxSparePool + 1, fit + 2, 2},
		{"pools that cannot be fetched", Routing{NoQuads: true}, 1, fit + 2, 2},
	} {
		p := planOf(fullHD, c.routing, listOf(slices.Repeat([]Entry{pool(fullHD.bounds(), c.count, 4), sprite(fullHD.bounds())}, fit+2)...))
		if batches := p.Batch(p.Overlays()-1) + 1; p.Overlays() != c.overlays || batches != c.batches || len(p.Quads) != fit+2-c.overlays {
			t.Errorf("%s: %d overlays in %d batches, and %d pools as quads", c.name, p.Overlays(), batches, len(p.Quads))
		}
		var r Request
		for batch := range c.batches {
			if p.Request(batch, &r); len(tilesOf(r.Strips)) > maxBatchTiles || !r.Holds(p, batch) {
				t.Errorf("%s: batch %d has %d tiles, and that it holds its overlays is %v", c.name, batch, len(tilesOf(r.Strips)), r.Holds(p, batch))
			}
		}
	}
}
