// Life is Particle Life: species that attract and repel one another by a random
// matrix, and gather into cells, worms and swarms. It saves and loads the
// Sandbox Science web app's .sbxstate files.
package main

import (
	"flag"
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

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
	rules uint64 // the seed of the matrices
	size  particles.Vec3
	zoom  float64
	yaw   float64        // radians
	pan   particles.Vec2 // in the picture's pixels
	// cursor is where the mouse was a tick ago.
	cursor particles.Vec2
}

func setup(d *demo.Demo) error {
	if *count < 0 || *count > particles.MaxCapacity {
		return fmt.Errorf("-n is %d, but must be from 0 to %d", *count, particles.MaxCapacity)
	}
	if *count == 0 {
		*count = d.Count(4000, 24_000) // Kage takes up to 4,096
	}
	l := &life{Demo: d, rules: d.Seed}
	d.Help = "Space: new rules   R: scatter   Drag: pan   Wheel: zoom   Drop a .sbxstate file to load it"
	d.Status = func() string { return fmt.Sprintf("rules %d", l.rules) }
	d.Tick, d.Behind = l.aim, l.drawWorld
	d.Add(demo.Hooks{Input: l.input})
	saves.Add(d, &saves.Options{
		Save:   func() (snapshot.State, error) { return l.swarm.SaveLife() },
		Load:   func(state snapshot.State) error { return load(l.swarm, state) },
		Loaded: l.frame,
	})
	return l.scatter()
}

// scatter starts again, from particles anywhere in the world.
func (l *life) scatter() (err error) {
	l.swarm.Remove()
	if l.swarm, err = l.FX.Play(newWorld(*count, *deep, l.rules), 0, 0); err != nil {
		return err
	}
	return l.frame()
}

// newRules keeps the particles where they are.
func (l *life) newRules() error {
	l.rules++
	effect := l.swarm.Effect()
	deal(effect.Layers[0].Swarm, l.rules)
	return l.swarm.SetEffect(effect)
}

func (l *life) input() error {
	x, y := ebiten.CursorPosition()
	cursor := particles.Vec2{X: float64(x), Y: float64(y)}
	if inpututil.MouseButtonPressDuration(ebiten.MouseButtonLeft) > 1 {
		l.pan.X, l.pan.Y = l.pan.X+cursor.X-l.cursor.X, l.pan.Y+cursor.Y-l.cursor.Y
	}
	l.cursor = cursor
	_, wheel := ebiten.Wheel()
	zoom := min(max(l.zoom*math.Pow(1.1, min(max(wheel, -3), 3)), 0.5), 64)
	l.pan.X, l.pan.Y, l.zoom = l.pan.X*zoom/l.zoom, l.pan.Y*zoom/l.zoom, zoom
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeySpace):
		return l.newRules()
	case inpututil.IsKeyJustPressed(ebiten.KeyR):
		return l.scatter()
	}
	return nil
}
