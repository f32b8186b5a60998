package snapshot_test

import (
	"errors"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func TestAGasIsStoredCellByCellAndChecked(t *testing.T) {
	fx := newSystem(t, emitters.BackendCPU)
	must(fx.Play(&particles.Effect{Layers: []particles.Layer{{Rate: 60, Gas: &particles.Gas{Width: 32, Height: 64}}}}, 0, 0))
	advance(t, fx, 3)
	file := saved(t, fx)
	_, sections := sectionsOf(file)
	want := map[string]int{"gasVelocity": 9 * 17 * 8, "gasPressure": 8 * 16 * 4, "gasAmounts": 16 * 32 * 12}
	for _, s := range sections {
		if s.Bytes == want[s.Tag] {
			delete(want, s.Tag)
		}
	}
	if len(want) > 0 {
		t.Errorf("the file lacks sections of the sizes %v", want)
	}

	notANumber := withSections(file, func(s []section) []section {
		last := &s[len(s)-1]
		last.content = append([]byte{0, 0, 0xc0, 0x7f}, last.content[4:]...)
		return s
	})
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"another size":         {edited(file, `"columns":8`, `"columns":16`), snapshot.ErrCount},
		"past the limit":       {edited(file, `"columns":8`, `"columns":2048`), snapshot.ErrHeader},
		"a cell of no size":    {edited(file, `"cell":4`, `"cell":0`), snapshot.ErrHeader},
		"a layer with no gas":  {edited(file, `,"gas":{"width":32,"height":64}`, ``), snapshot.ErrHeader},
		"a cell that is a NaN": {notANumber, snapshot.ErrNotFinite},
	} {
		if _, err := decoded(c.file); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
