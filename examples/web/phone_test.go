//go:build !js

package main

import (
	"fmt"

	"github.com/hibana-go/hibana/internal/testutil/browser"
)

// onAPhone plays each scene by touch alone.
func onAPhone(v visitor) {
	v.Emulate(390, 844, true)
	for _, address := range []string{"", "source/life/"} {
		v.Navigate(v.root + address)
		v.checkFitsAPhone()
	}
	plays := map[string]struct {
		query string
		play  func(visitor)
	}{
		"fire": {"", touchFire}, "smoke": {"", touchSmoke}, "gas": {"&cell=16", touchGas}, "rain": {"", touchRain},
		"rocket": {"", touchRocket}, "explosions": {"", touchExplosions}, "fireworks": {"", touchFireworks},
		"life": {"&n=200", touchLife}, "shooter": {"", touchShooter}, "platformer": {"", touchPlatformer},
	}
	for _, e := range discovered() {
		v.run(e.Name, func(v visitor) {
			c, listed := plays[e.Name]
			if !listed {
				v.t.Fatal("nothing tries this scene by touch")
			}
			v.open(e.Name + "/?backend=cpu" + c.query)
			v.checkFitsAPhone()
			if !v.is(`document.querySelector("#buttons").getBoundingClientRect().bottom < 660`) {
				v.t.Error("the picture and the controls do not fit between a phone browser's bars")
			}
			c.play(v)
			if v.is("scrollY > 0") {
				v.t.Error("playing scrolled the page")
			}
		})
	}
}

// checkFitsAPhone checks that the page is no wider than the screen, and that all that can be pressed can be read and hit.
func (v visitor) checkFitsAPhone() {
	v.t.Helper()
	faults := browser.Eval[[]string](v.Page, `[...document.querySelectorAll("a, button, input, summary")].filter(e => e.checkVisibility())
		.filter(e => e.offsetWidth < 44 || e.offsetHeight < 44 || e.scrollWidth > e.clientWidth + 1 && e.clientWidth || parseFloat(getComputedStyle(e).fontSize) < 14)
		.map(e => e.outerHTML)`)
	if len(faults) > 0 || v.is("document.documentElement.scrollWidth > 390") {
		v.t.Errorf("the page is too wide, or these are too small: %q", faults)
	}
}

// dragUntil drags across the picture, between fractions of its width, and stays until the scene reports a condition.
func (v visitor) dragUntil(from, to float64, condition string) {
	v.t.Helper()
	start, end := v.On("#stage", from, 0.7), v.On("#stage", to, 0.5)
	v.Touch(start)
	v.Slide(end)
	v.await(condition)
	v.Lift()
}

func (v visitor) holdUntil(label, condition string) {
	v.t.Helper()
	v.Touch(v.On(button(label), 0.5, 0.5))
	v.await(condition)
	v.Lift()
}

// pinch doubles the zoom.
func (v visitor) pinch() {
	v.t.Helper()
	before := v.number("zoom")
	v.Touch(v.On("#stage", 0.4, 0.5), v.On("#stage", 0.6, 0.5))
	v.Slide(v.On("#stage", 0.3, 0.5), v.On("#stage", 0.7, 0.5))
	v.Lift()
	v.await(fmt.Sprintf("Math.abs(r.zoom - %g) < 0.03", 2*before))
}

func (v visitor) tapSwitch(label string, to bool) {
	v.t.Helper()
	v.awaitSwitch(label, !to)
	v.Tap(button(label))
	v.awaitSwitch(label, to)
}

func touchFire(v visitor) {
	v.dragUntil(0.5, 0.8, "r.x > 600")
	v.holdUntil("wind left", "r.wind < 15")
	v.tapSwitch("pause", true)
	hasMotion := func(file []byte) bool {
		fire, _ := loadScene(v.t, file).Emitter("fire")
		return fire.Effect().Layer("flames").Flipbook.Motion != nil
	}
	save := func() []byte { return v.save("fire", func() { v.Tap(button("save")) }) }

	v.tapSwitch("textures", false)
	v.tapSwitch("night", false)
	byDay := save()
	v.tapSwitch("night", true)
	v.pick("day", byDay, func() { v.Tap(button("load")) })
	v.awaitMessage("Loaded day")
	v.awaitSwitch("night", false)

	// Motion goes with the textures and comes back with them, even after a load.
	v.tapSwitch("textures", true)
	v.awaitSwitch("motion", true)
	if without, with := hasMotion(byDay), hasMotion(save()); without || !with {
		v.t.Errorf("the flames have motion: %t without textures, and %t with them again", without, with)
	}
}

func touchSmoke(v visitor) {
	v.dragUntil(0.2, 0.6, "r.x > 400")
	v.tapSwitch("depth", false)
	v.tapSwitch("night", true)
}

func touchGas(v visitor) {
	v.dragUntil(0.5, 0.1, "r.x < 250") // the ghost never wanders so far
	v.Tap(button("fireball"))
	v.await("r.fireballs == 1")
	v.tapSwitch("door shut", true)
	v.tapSwitch("fan", false)
}

func touchRain(v visitor) {
	v.dragUntil(0.3, 0.9, "r.x > 600")
	v.holdUntil("wind right", "r.wind > 210")
}

func touchRocket(v visitor) {
	v.dragUntil(0.5, 0.1, "r.steering != 0")
	v.holdUntil("boost", "r.speed > 500")
	v.pinch()
}

func touchExplosions(v visitor) {
	v.Tap("#stage")
	v.await("r.tapped == 1")
	v.dragUntil(0.6, 0.3, "r.pan > 600")
	v.pinch()
	v.tapSwitch("bounds", true)
	if tapped := v.number("tapped"); tapped != 1 {
		v.t.Errorf("a tap, a drag and a pinch made %g explosions", tapped)
	}
}

func touchFireworks(v visitor) {
	v.Tap("#stage")
	v.await("r.tapped == 1")
}

func touchLife(v visitor) {
	v.dragUntil(0.25, 0.5, "r.pan == 240")
	v.pinch()
	v.Tap(button("new rules"))
	v.WaitFor(`document.querySelector("#status").textContent.includes("rules 2")`)
	v.tapSwitch("3D", true)
}

func touchShooter(v visitor) {
	v.Touch(v.On("#stage", 0.6, 0.5), v.On(button("beam"), 0.5, 0.5))
	v.await("r.x > 220 && r.beam == 'true'") // past where the autopilot goes
	v.Lift()
	v.await("r.beam == 'false'")
}

func touchPlatformer(v visitor) {
	// The autopilot neither turns back nor jumps at the start.
	v.Touch(v.On(button("left"), 0.5, 0.5), v.On(button("jump"), 0.5, 0.5))
	v.await("r.x < 36 && r.y < 145")
	v.Lift()
	v.dragUntil(0.5, 0.9, "r.x > 50")
}
