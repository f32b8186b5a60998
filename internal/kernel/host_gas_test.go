package kernel

import "testing"

func TestGasCells(t *testing.T) {
	for _, c := range []struct {
		length, cellSize float64
		want             int
	}{{256, 4, 64}, {1, 4, 8}, {100, 4, 32}, {307.2, 0.3, 1024}, {2.4, 0.3, 8}, {1e9, 0.01, 1 << 15}} {
		if got := GasCells(c.length, c.cellSize); got != c.want {
			t.Errorf("%g px in cells of %g is %d, want %d", c.length, c.cellSize, got, c.want)
		}
	}
}
