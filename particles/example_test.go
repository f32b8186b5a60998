package particles_test

import (
	"errors"
	"fmt"
	"log"
	"math"

	"github.com/hibana-go/hibana/particles"
)

// An effect is plain data. This one is sparks over smoke.
func Example() {
	effect := &particles.Effect{Layers: []particles.Layer{{
		Name:         "smoke",
		Rate:         20,
		Life:         particles.Between(1, 2),
		Speed:        particles.Between(20, 40),
		Direction:    particles.Around(-math.Pi/2, 0.3),
		SizeOverLife: particles.Ramp(1, 4),
		Color:        particles.Fade(particles.Hex(0x555555, 0.6), particles.Hex(0x999999, 0)),
	}, {
		Name:      "sparks",
		Bursts:    []particles.Burst{{Count: 50}},
		Life:      particles.Between(0.3, 0.8),
		Speed:     particles.Between(100, 300),
		Direction: particles.Between(0, 2*math.Pi),
		Gravity:   particles.Vec3{Y: 400},
		Size:      particles.Fixed(3),
		Blend:     particles.BlendAdditive,
	}}}
	fmt.Println(effect.Validate())

	effect.Layers[1].Drag = -1
	fmt.Println(effect.Validate())
	// Output:
	// <nil>
	// layers[1].drag: is -1, but must be from 0 to 1000000000
}

func ExampleCurve_At() {
	swell := particles.Ramp(0, 1, 0.5)
	fmt.Println(swell.At(0.25), swell.At(0.75))
	// Output: 0.5 0.75
}

// A pool takes only so many particles between two updates, and counts the rest.
func ExamplePool_Emit() {
	pool, err := particles.NewPool(particles.Layer{Capacity: 100}, &particles.PoolOptions{Staging: 2})
	if err != nil {
		log.Fatal(err)
	}
	for x := range 3 {
		err := pool.Emit(particles.Particle{Position: particles.Vec3{X: float64(x)}})
		fmt.Println(errors.Is(err, particles.ErrStagingFull))
	}
	counts, _ := pool.Counts()
	fmt.Println(counts.Dropped, "dropped")
	// Output:
	// false
	// false
	// true
	// 1 dropped
}
