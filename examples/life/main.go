// Life is Particle Life: species that attract and repel one another by a random
// matrix, and gather into cells, worms and swarms. It saves and loads the
// Sandbox Science web app's .sbxstate files.
package main

import (
	"flag"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/examples/internal/demo"
	"github.com/hibana-go/hibana/examples/internal/saves"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

var (
	deep  = flag.Bool("3d", false, "a world in three dimensions, seen from an orbit")
	count = flag.Int("n", 0, "number of particles; 0 suits the backend")
)

func main() { demo.Main("life", setup) }

type life struct {
	*demo.Demo
	swarm emitters.Emitter
	count int
	// rules is the seed of the matrices, unless they are from a file.
	rules    uint64
	fromFile bool
	size     particles.Vec3
	zoom     float64
	yaw      float64        // radians
	pan      particles.Vec2 // in the picture's pixels
}

func setup(d *demo.Demo) error {
	if *count < 0 || *count > particles.MaxCapacity {
		return fmt.Errorf("-n is %d, but must be from 0 to %d", *count, particles.MaxCapacity)
	}
	l := &life{Demo: d, rules: d.Seed, count: *count}
	if l.count == 0 {
		l.count = d.Count(4000, 24_000) // Kage takes up to 4,096
	}
	d.Tick, d.Behind = l.aim, l.drawWorld
	d.On(demo.Drag, "pan", l.drag)
	d.On(demo.Zoom, "zoom", l.zoomAt)
	d.Button("new rules", ebiten.KeySpace, l.newRules)
	d.Button("scatter", ebiten.KeyR, l.scatter)
	d.Switch("3D", ebiten.KeyDigit3, l.deep, l.create)
	d.Status = func() string {
		if l.fromFile {
			return "rules from a file"
		}
		return fmt.Sprintf("rules %d", l.rules)
	}
	d.Add(demo.Hooks{Report: func() string { return fmt.Sprintf("pan=%.0f zoom=%.2f", l.pan.X, l.zoom) }})
	saves.Add(d, &saves.Options{Save: func() (snapshot.State, error) { return l.swarm.SaveLife() }, Load: l.load})
	return l.create(*deep)
}

func (l *life) deep() bool { return l.size.Z > 0 }

// create starts a new world, in two dimensions or three.
func (l *life) create(deep bool) error {
	swarm, err := l.FX.Play(newWorld(max(l.count, 1), deep, l.rules), 0, 0)
	if err != nil {
		return err
	}
	l.fromFile = false
	return l.replace(swarm)
}

// scatter starts the same world again, with its rules and count, from particles anywhere in it.
func (l *life) scatter() error {
	effect := l.swarm.Effect()
	effect.Layers[0].Capacity, effect.Layers[0].Bursts = max(l.count, 1), []particles.Burst{{Count: l.count}}
	swarm, err := l.FX.Play(effect, 0, 0)
	if err != nil {
		return err
	}
	return l.replace(swarm)
}

// load takes a file's world, whatever its dimensions. If it fails, the old world goes on.
func (l *life) load(state snapshot.State) error {
	world, isLife := state.(*snapshot.Life)
	if !isLife {
		return fmt.Errorf("%w: it is a scene, not a Particle Life world", snapshot.ErrKind)
	}
	swarm, err := l.FX.Play(withLooks(world.Effect()), 0, 0)
	if err != nil {
		return err
	}
	if err := load(swarm, world); err != nil {
		swarm.Remove()
		return err
	}
	l.count, l.fromFile = world.Count(), true
	return l.replace(swarm)
}

// replace removes the old world, and puts the whole of the new one in view.
func (l *life) replace(swarm emitters.Emitter) error {
	l.swarm.Remove()
	l.swarm, l.size, l.zoom, l.pan = swarm, swarm.Effect().Layers[0].Swarm.Size, 1, particles.Vec2{}
	return l.aim()
}

// newRules keeps the particles where they are.
func (l *life) newRules() error {
	effect := l.swarm.Effect()
	deal(effect.Layers[0].Swarm, l.rules+1)
	if err := l.swarm.SetEffect(effect); err != nil {
		return err
	}
	l.rules, l.fromFile = l.rules+1, false
	return nil
}
