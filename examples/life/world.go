package main

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

var species = []particles.Color{
	particles.Hex(0xff4d5e, 1), particles.Hex(0xff9a2e, 1), particles.Hex(0xffe24a, 1), particles.Hex(0x3fe07c, 1),
	particles.Hex(0x2fd4ff, 1), particles.Hex(0x5578ff, 1), particles.Hex(0xd45cff, 1),
}

// The room that each particle gets, in square and in cubic pixels.
const (
	areaEach   = 170
	volumeEach = 22_000
)

// newWorld returns a world that grows with its count, so that its creatures
// are the same size in any.
func newWorld(count int, deep bool, seed uint64) *particles.Effect {
	height := math.Ceil(math.Sqrt(float64(count) * areaEach * demo.Height / demo.Width))
	swarm := &particles.Swarm{Colors: species, Size: particles.Vec3{X: math.Ceil(height * demo.Width / demo.Height), Y: height}}
	if side := math.Ceil(math.Cbrt(float64(count) * volumeEach)); deep {
		swarm.Size = particles.Vec3{X: side, Y: side, Z: side}
	}
	deal(swarm, seed)
	setForceAndWalls(swarm)
	return withLooks(&particles.Effect{Layers: []particles.Layer{{
		Capacity: count, Bursts: []particles.Burst{{Count: count}}, Space: particles.SpaceLocal, Swarm: swarm,
	}}})
}

// withLooks makes a world's particles glow.
func withLooks(world *particles.Effect) *particles.Effect {
	l := &world.Layers[0]
	world.Name, l.Sprite, l.Size, l.Blend = "life", glow(), particles.Fixed(18), particles.BlendAdditive
	return world
}

// setForceAndWalls sets what a file does not hold. This example's own worlds,
// which are known by their colours, are livelier than the web app's and wrap
// round. Any other has the web app's defaults, which are the zero values.
func setForceAndWalls(swarm *particles.Swarm) {
	swarm.Force, swarm.Walls = 0, particles.WallsNone
	if slices.Equal(swarm.Colors, species) {
		swarm.Force, swarm.Walls = 4, particles.WallsWrap
	}
}

// load puts a file's world in the emitter, to go on as it would where it was saved.
func load(emitter emitters.Emitter, state snapshot.State) error {
	if err := emitter.LoadLife(state); err != nil {
		return err
	}
	effect := emitter.Effect()
	setForceAndWalls(effect.Layers[0].Swarm)
	return emitter.SetEffect(effect)
}

// deal gives a swarm random matrices.
func deal(swarm *particles.Swarm, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	matrix := func(low, high float64) [][]float64 {
		rows := make([][]float64, len(swarm.Colors))
		for a := range rows {
			for range rows {
				rows[a] = append(rows[a], math.Round(100*(low+(high-low)*random.Float64()))/100)
			}
		}
		return rows
	}
	scale := 1.0
	if swarm.Size.Z > 0 {
		scale = 1.6
	}
	swarm.Attraction, swarm.MinRadius, swarm.MaxRadius = matrix(-1, 1), matrix(12*scale, 20*scale), matrix(40*scale, 64*scale)
	// Each species keeps together and chases the next, so that any seed makes creatures.
	for a, row := range swarm.Attraction {
		row[(a+1)%len(row)] = math.Abs(row[(a+1)%len(row)])
		row[a] = 0.7 + 0.3*row[a]
	}
}

// glow is a bright core in a faint halo, so that crowds shine.
var glow = sync.OnceValue(func() *image.RGBA {
	const side = 64
	return demo.Paint(side, side, func(x, y float64) particles.Color {
		radius := math.Hypot(x-side/2, y-side/2) / (side / 2)
		core, halo := min(max((0.22-radius)/0.08, 0), 1), math.Pow(max(1-radius, 0), 2)
		return particles.Hex(0xffffff, 0.7*core+0.16*halo)
	})
})
