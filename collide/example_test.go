package collide_test

import (
	"fmt"
	"log"
	"math"

	"github.com/solarlune/resolv"

	"github.com/hibana-go/hibana/collide"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

func Example() {
	const solid resolv.Tags = 1
	roof, awning := resolv.NewRectangleFromTopLeft(0, 100, 200, 10), resolv.NewLine(0, 50, 200, 50)
	roof.Tags().Set(solid)
	roof.SetData("the roof")
	space := resolv.NewSpace(640, 480, 16, 16)
	space.Add(roof, awning)

	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	if err != nil {
		log.Fatal(err)
	}
	defer fx.Close()
	colliders := collide.FromSpace(space, solid) // the awning lets drops through
	fx.SetColliders(colliders)

	drop := &particles.Effect{Layers: []particles.Layer{{
		Bursts: []particles.Burst{{Count: 1}}, Speed: particles.Fixed(600), Direction: particles.Fixed(math.Pi / 2),
		Collision: particles.Collision{Response: particles.ResponseDie, Report: true},
	}}}
	_, err = fx.Play(drop, 80, 0)
	for tick := 0; tick < 30 && err == nil; tick++ {
		err = fx.Update()
		for _, hit := range fx.Hits() {
			if shape := colliders.Shape(hit.Hit); shape != nil {
				fmt.Printf("hit %s at (%.0f, %.0f)\n", shape.Data(), hit.Position.X, hit.Position.Y)
			}
		}
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output: hit the roof at (80, 100)
}
