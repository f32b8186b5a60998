package examples_test

import (
	"image/color"
	"regexp"
	"strconv"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil"
)

// reported is a number on an example's last line.
func (r result) reported(t *testing.T, name string) int {
	t.Helper()
	found := regexp.MustCompile(` ` + name + `=(\d+)`).FindStringSubmatch(r.output)
	if found == nil {
		t.Fatalf("%s is not reported in:\n%s", name, r.output)
	}
	number, _ := strconv.Atoi(found[1])
	return number
}

// By tick 275 the first enemy's coins are all in, the bank is dug, and the second enemy still stands.
func TestThePlatformerKeepsItsPaletteAndCountsEveryCoin(t *testing.T) {
	t.Parallel()
	testutil.EachBackend(t, func(t *testing.T, backend emitters.Backend) {
		r := shown(t, backend, "platformer")
		colors := map[color.RGBA]bool{}
		for y := range r.picture.Rect.Dy() {
			for x := range r.picture.Rect.Dx() {
				colors[r.picture.RGBAAt(x, y)] = true
				if r.picture.RGBAAt(x, y) != r.picture.RGBAAt(x-x%3, y-y%3) {
					t.Fatalf("the pixel at %d, %d differs from the rest of its art pixel", x, y)
				}
			}
		}
		if len(colors) < 16 || len(colors) > 32 {
			t.Errorf("the picture has %d colours, want from 16 to 32", len(colors))
		}
		if dropped, collected, dug := r.reported(t, "dropped"), r.reported(t, "collected"), r.reported(t, "dug"); dropped != 50 || collected != 50 || dug == 0 {
			t.Errorf("of %d coins %d were counted, and %d tiles were dug; want 50 of 50, and some", dropped, collected, dug)
		}
	})
}

func TestTheShooterFillsTheSkyAndCountsGems(t *testing.T) {
	t.Parallel()
	r := quick(t).on(emitters.BackendCPU, "shooter", "-frames 200")
	if bullets := r.reported(t, "bullets"); bullets < 480 {
		t.Errorf("%d bullets fly, want nearly 500", bullets)
	}
	if dropped, collected := r.reported(t, "dropped"), r.reported(t, "collected"); collected == 0 || collected > dropped {
		t.Errorf("of %d gems, %d were counted", dropped, collected)
	}
}
