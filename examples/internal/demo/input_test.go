package demo

import (
	"errors"
	"flag"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestGestures(t *testing.T) {
	at := func(kind eventKind, id int, x float64) event { return event{Kind: kind, ID: id, X: x, Y: 60} }
	type seen struct {
		taps, drags int
		moved, zoom float64
	}
	for name, c := range map[string]struct {
		ticks [][]event
		want  seen
	}{
		"a tap within one tick": {[][]event{{at(pointerDown, 1, 90), at(pointerUp, 1, 90)}, nil}, seen{1, 1, 0, 1}},
		"a tap that slips":      {[][]event{{at(pointerDown, 1, 80)}, {at(pointerMoved, 1, 90), at(pointerUp, 1, 90)}}, seen{1, 2, 10, 1}},
		"there and back":        {[][]event{{at(pointerDown, 1, 90), at(pointerMoved, 1, 190)}, nil, {at(pointerMoved, 1, 90), at(pointerUp, 1, 90)}}, seen{0, 3, 0, 1}},
		"taken for scrolling":   {[][]event{{at(pointerDown, 1, 90), at(pointerLost, 1, 0)}, nil}, seen{0, 1, 0, 1}},
		"hovering":              {[][]event{{at(pointerMoved, 1, 90), at(pointerUp, 1, 90)}}, seen{0, 0, 0, 1}},
		"the wheel":             {[][]event{{{Kind: wheelTurned, Factor: 1.5}, {Kind: wheelTurned, Factor: 2}}, nil}, seen{0, 0, 0, 3}},
		// Neither the second finger's coming nor the first's going moves anything.
		"a pinch": {[][]event{
			{at(pointerDown, 1, 100), at(pointerDown, 2, 200)}, {at(pointerMoved, 1, 50), at(pointerMoved, 2, 250)},
			{at(pointerUp, 1, 50), at(pointerMoved, 2, 255), at(pointerUp, 2, 255)}, nil,
		}, seen{0, 3, 5, 2}},
	} {
		d, got := &Demo{Enlarged: 3}, seen{zoom: 1}
		d.View.GeoM = Place(-100, 0, 1)
		d.OnZoom(&got.zoom)
		d.On(Drag, "", func(p Pointer) error {
			got.drags, got.moved = got.drags+1, got.moved+p.Moved.X
			return nil
		})
		d.On(Tap, "", func(p Pointer) error {
			if got.taps++; math.Hypot(p.X-130, p.Y-20) > 1e-9 {
				t.Errorf("%s is at %g, %g in the world, want 130, 20", name, p.X, p.Y)
			}
			return nil
		})
		for _, events := range c.ticks {
			if err := d.handle(events); err != nil {
				t.Fatal(err)
			}
		}
		if got.zoom = math.Round(got.zoom*1e9) / 1e9; got != c.want {
			t.Errorf("%s gave %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAControlIsHeldWhileAnythingIsOnItAndForAtLeastOneTick(t *testing.T) {
	d := &Demo{}
	held := d.Hold("jump", ebiten.KeyUp)
	press, release := event{Kind: controlPressed}, event{Kind: controlReleased}
	for i, tick := range []struct {
		events []event
		want   bool
	}{{[]event{press, release}, true}, {nil, false}, {[]event{press, press}, true}, {[]event{release}, true}, {[]event{release, release}, false}, {[]event{press}, true}, {nil, true}} {
		if err := d.handle(tick.events); err != nil || held() != tick.want {
			t.Errorf("in tick %d it is held: %t (%v)", i, held(), err)
		}
	}
}

func TestAButtonThatFailsSaysSoAndEndsNothing(t *testing.T) {
	d := &Demo{}
	d.Button("scatter", ebiten.KeyR, func() error { return errors.New("too many") })
	if err := d.handle([]event{{Kind: controlPressed}}); err != nil || d.message.Text != "scatter failed: too many" || !d.message.Failed {
		t.Errorf("the error is %v, and the message %+v", err, d.message)
	}
}

func TestABadFlagGetsOneLine(t *testing.T) {
	for argument, want := range map[string]string{
		"-n=1.5":    `-n is "1.5", but must be a whole number`,
		"-seed=-1":  `-seed is "-1", but must be a whole number from 0 to 18446744073709551615`,
		"-cell=2,5": `-cell is "2,5", but must be a number, such as 2.5`,
		"-3d=yes":   `-3d is "yes", but must be true or false`,
		"-n":        "flag needs an argument: -n; -help lists the flags",
		"-m=1":      "flag provided but not defined: -m; -help lists the flags",
	} {
		flags := flag.NewFlagSet("", flag.PanicOnError)
		flags.Int("n", 0, "")
		flags.Uint64("seed", 0, "")
		flags.Float64("cell", 0, "")
		flags.Bool("3d", false, "")
		if err := parse(flags, []string{"-3d", argument}); err == nil || err.Error() != want {
			t.Errorf("%s gives %v, want %s", argument, err, want)
		}
	}
}
