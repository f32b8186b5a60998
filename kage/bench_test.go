package kage_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/testutil/probe"
	"github.com/hibana-go/hibana/particles"
)

// BenchmarkStepAndLocate is all of a frame that differs between the two
// backends that draw quads.
func BenchmarkStepAndLocate(b *testing.B) {
	for _, scene := range []struct{ pools, each int }{{1, 64000}, {500, 20}} {
		for _, kind := range []emitters.Backend{emitters.BackendKage, emitters.BackendCPU} {
			b.Run(fmt.Sprintf("%dx%d/%v", scene.pools, scene.each, kind), func(b *testing.B) {
				fx, items := newSystem(b, kind), make([]backend.Item, scene.pools)
				layer := cloud(scene.each)
				layer.Turbulence.Strength = 50
				var played []emitters.Emitter
				for range items {
					played = append(played, play(b, fx, 0, 0, layer))
				}
				sprites := make([]backend.Sprite, scene.each)
				frame := func() {
					run(b, fx, 1)
					for i, e := range played {
						probe.Instance(e).Item(0, geom.Identity, 0, &items[i])
					}
					locator := probe.Instance(played[0]).Backend().(backend.Locator)
					must(b, locator.Locate(items, image.Pt(640, 480)))
					for i := range items {
						locator.Sprites(i, 0, sprites)
					}
				}
				frame()
				for b.Loop() {
					frame()
				}
			})
		}
	}
}

// cloud is a burst that outlives any test.
func cloud(count int) particles.Layer {
	return particles.Layer{
		Bursts: []particles.Burst{{Count: count}}, Life: particles.Fixed(3000), Size: particles.Fixed(4),
		Shape: particles.Shape{Kind: particles.ShapeDisc, Radius: 20},
	}
}

func BenchmarkSwarm(b *testing.B) {
	fx := newSystem(b, emitters.BackendKage)
	play(b, fx, 0, 0, flock(500))
	run(b, fx, 1)
	fx.Stats() // waits for the GPU
	for b.Loop() {
		run(b, fx, 1)
		fx.Stats()
	}
}
