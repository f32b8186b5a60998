package conformance_test

import (
	"bytes"
	"fmt"
	"image/color"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// gasEffect is a random effect with a small gas among its layers, which some of them ride.
// The gas's settings go to the ends of their ranges.
func (d *dice) gasEffect() *particles.Effect {
	effect, l := d.effect(), particles.Layer{Name: "gas"}
	d.timing(&l)
	d.birth(&l)
	d.forces(&l)
	upTo := func(usual, most float64) float64 {
		return pickOne(d, 0, d.between(0.01, usual), d.between(0.01, usual), most)
	}
	cell := pickOne(d, 4, 8.0, 20)
	l.Collision.Report, l.Weather, l.Size, l.Color = false, false, d.span(1, 40), particles.Fade(d.color(), d.color())
	l.Gas = &particles.Gas{
		Width: cell * d.between(1, 16), Height: cell * d.between(1, 16), CellSize: cell, Offset: maybe(d, d.vec(40)), Shared: d.chance(0.6),
		Fuel: upTo(3, 16), Heat: upTo(1, 16), Smoke: upTo(1, 16), BurnRate: upTo(20, 1000), Soot: upTo(1, 16), Expansion: upTo(2, 16),
		Cooling: upTo(5, 1000), Buoyancy: upTo(900, 1e9), Updraft: upTo(200, -1e9), Vorticity: upTo(20, 50), Shadow: d.Float64(), LightAngle: d.around(4),
	}
	for i := range effect.Layers {
		if rider := &effect.Layers[i]; rider.Space == particles.SpaceWorld && d.chance(0.7) {
			rider.Ride, rider.MaxSpeed = &particles.Ride{Gas: "gas", Grip: upTo(30, 1e9)}, pickOne(d, 0, d.between(1, 200), 80)
		}
	}
	effect.Layers = append(effect.Layers, l)
	if last := len(effect.Layers) - 1; d.chance(0.5) {
		effect.Layers[0], effect.Layers[last] = effect.Layers[last], effect.Layers[0]
	}
	return effect
}

func TestRandomGasesStayInBoundsAndResume(t *testing.T) {
	for i := range uint64(*scenes / 6) {
		t.Run(fmt.Sprint("seed ", *firstSeed+i), func(t *testing.T) {
			r := newRandomScene(onCPU(t), *firstSeed+i)
			for range 2 {
				for _, e := range r.emitters {
					r.must(e.SetEffect(r.gasEffect()))
					e.Restart()
				}
				r.play()
			}
			scene, err := r.Save()
			r.must(err)
			var file bytes.Buffer
			r.must(snapshot.Write(&file, scene))
			state, err := snapshot.Read(&file)
			r.must(err)
			loaded := onCPU(t)
			loaded.SetColliders(r.obstacles)
			loaded.SetTileMap(r.tileMap)
			r.must(loaded.Load(state))
			loaded.steps(9, 1.0/50)
			r.steps(9, 1.0/50)
			camera := lookingAt(r.x-128, r.y-128, 0.25)
			samePixels(t, "the loaded scene", testutil.Rendering(t, loaded.System, testutil.Blank(64, 64, color.Black), camera),
				testutil.Rendering(t, r.System, testutil.Blank(64, 64, color.Black), camera))
		})
	}
}
