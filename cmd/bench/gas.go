package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// gasScene is the name of the scene that this file times.
const gasScene = "gas"

// gasPixels is the side of the gas on the target, whatever its cells.
const gasPixels = 1024

// gasCase is one row of the table.
type gasCase struct {
	backend       emitters.Backend
	cells, riders int // cells along a side
}

// gasCases is the table for some backends. The automatic choice alone stands for all.
func gasCases(backends []emitters.Backend, cells, riders int) (cases []gasCase) {
	if slices.Equal(backends, []emitters.Backend{emitters.BackendAuto}) {
		backends = []emitters.Backend{emitters.BackendAuto, emitters.BackendWebGPU, emitters.BackendKage, emitters.BackendCPU}
	}
	for _, b := range backends {
		cases = append(cases, gasCase{b, cells, 0})
		switch b {
		case emitters.BackendAuto:
			cases = append(cases, gasCase{b, cells, 100}, gasCase{b, cells, riders})
		case emitters.BackendWebGPU:
			cases = append(cases, gasCase{b, 2 * cells, 0}, gasCase{b, cells, riders}, gasCase{b, 4 * cells, riders})
		case emitters.BackendKage:
			cases = append(cases, gasCase{b, 2 * cells, 0})
		case emitters.BackendCPU:
		}
	}
	return cases
}

// timeGas times a wide fire under obstacles, one of which moves. The CPU gets one core.
func (s *settings) timeGas(g *game, emptyFrame float64, counts []int) (failures error) {
	riders := 1_000_000
	if len(counts) > 0 {
		riders = counts[0]
	}
	for _, c := range gasCases(s.backends, s.gasCells, riders) {
		if err := s.timeGasCase(g, c, emptyFrame); err != nil {
			failures = errors.Join(failures, fmt.Errorf("gas of %d cells a side with %d riders on %s: %w", c.cells, c.riders, c.backend, err))
		}
	}
	return failures
}

func (s *settings) timeGasCase(g *game, c gasCase, emptyFrame float64) (err error) {
	room := &gasRoom{}
	room.system, err = s.newSystem(&emitters.Options{Backend: c.backend, Seed: 1}, func(fx *emitters.System) error {
		fx.SetColliders(room)
		_, err := fx.Play(c.effect(), width/2, gasFloor)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, room.Close()) }()
	picture := image.NewRGBA(image.Rectangle{Max: g.size})
	err = errors.Join(g.show(&request{subject: room, frames: settlingTicks, budget: 10 * time.Second}),
		g.show(&request{subject: room, frames: 1, picture: picture}), s.savePicture(fmt.Sprintf("gas-%d-%d-%s", c.cells, c.riders, c.backend), picture))
	if c.backend == emitters.BackendCPU {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	}
	timings, timeErr := s.time(g, room)
	if err = errors.Join(err, timeErr); err != nil {
		return err
	}
	t, stats := timings[0], room.Stats()
	fmt.Printf("scene=gas asked=%s cells=%dx%[2]d fine_cells=%dx%[3]d cpu_gases=%d live=%d median_ms=%.2f added_ms=%.2f p99_ms=%.2f %s\n",
		c.backend, c.cells, 2*c.cells, stats.CPUGases, stats.Live, t.median, t.median-emptyFrame, t.p99, frameCosts(stats))
	return nil
}

const gasFloor = (height+gasPixels)/2 - 100

func (c gasCase) effect() *particles.Effect {
	effect := presets.GasFire()
	effect.Prewarm, effect.Layers = 0, effect.Layers[:1]
	fire := &effect.Layers[0]
	fire.Rate, fire.Shape.Radius, fire.Shape.Aspect, fire.Size, fire.Life = 900, 350, 0.02, particles.Between(16, 32), particles.Fixed(20)
	fire.Gas.Width, fire.Gas.Height, fire.Gas.CellSize = gasPixels, gasPixels, gasPixels/float64(c.cells)
	fire.Gas.Offset = particles.Vec2{Y: height/2 - gasFloor}
	if c.riders > 0 {
		const life = 2 // seconds
		effect.Layers = append(effect.Layers, particles.Layer{
			Rate: float64(c.riders) / life, Life: particles.Fixed(life), Ride: &particles.Ride{Gas: fire.Name},
			Shape: particles.Shape{Kind: particles.ShapeRectangle, Width: gasPixels, Height: gasPixels, Offset: fire.Gas.Offset},
			Size:  particles.Fixed(1.5), Blend: particles.BlendAdditive, Color: particles.Fade(particles.Hex(0x70b8ff, 0.15)),
		})
	}
	return effect
}

// gasRoom has a ceiling with a gap, a row of pillars, and a ball that swings through the fire.
type gasRoom struct {
	*system
	ticks     int
	colliders []particles.Collider
}

func (r *gasRoom) Colliders() []particles.Collider {
	const left, top = (width - gasPixels) / 2, 200
	if r.colliders == nil {
		add := func(radius float64, points ...particles.Vec2) {
			r.colliders = append(r.colliders, particles.Collider{ID: len(r.colliders), Points: points, Radius: radius})
		}
		add(50, particles.Vec2{})
		add(0, particles.Vec2{X: left, Y: top}, particles.Vec2{X: left + 600, Y: top})
		add(0, particles.Vec2{X: left + 720, Y: top}, particles.Vec2{X: left + gasPixels, Y: top + 60})
		for x := left + 150.0; x < left+gasPixels-100; x += 140 {
			add(0, particles.Vec2{X: x, Y: 420}, particles.Vec2{X: x + 50, Y: 400}, particles.Vec2{X: x + 40, Y: 470})
		}
	}
	r.ticks++
	r.colliders[0].Points[0] = particles.Vec2{X: width/2 + 350*math.Sin(float64(r.ticks)/60), Y: 680}
	return r.colliders
}
