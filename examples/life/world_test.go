package main

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAFileGoesOnAsItWouldWhereItWasSaved(t *testing.T) {
	fx := must(emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU}))
	defer func() { _ = fx.Close() }()
	swarm := must(fx.Play(newWorld(100, false, 1), 0, 0))
	step := func() *snapshot.Life {
		must(0, fx.Advance(1.0/60))
		return must(swarm.SaveLife())
	}
	var own bytes.Buffer
	must(0, snapshot.Write(&own, step()))
	unbroken := step()

	// Two particles half-way between the radii, where the pull is the matrix's.
	must(0, load(swarm, &snapshot.Life{
		Size: particles.Vec3{X: 200, Y: 200}, Colors: []particles.Color{{R: 1, A: 1}, {G: 1, A: 1}},
		Attraction: [][]float64{{0, 1}, {-0.5, 0}}, MinRadius: [][]float64{{10, 10}, {10, 10}}, MaxRadius: [][]float64{{50, 50}, {50, 50}},
		Particles: []float32{100, 100, 0, 0, 0, 130, 100, 0, 0, 1},
	}))
	pair := step().Particles
	if math.Abs(float64(pair[2])-0.7) > 1e-3 || math.Abs(float64(pair[7])-0.35) > 1e-3 || swarm.Effect().Layers[0].Swarm.Walls != particles.WallsNone {
		t.Errorf("the web app's pair moves at %g and %g, want 0.7 and 0.35 with no walls", pair[2], pair[7])
	}

	must(0, load(swarm, must(snapshot.Read(&own))))
	if !slices.Equal(step().Particles, unbroken.Particles) {
		t.Error("the example's own save goes on otherwise")
	}
}
