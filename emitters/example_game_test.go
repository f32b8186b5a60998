package emitters_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/presets"
)

type game struct{ fx *emitters.System }

func (g *game) Update() error              { return g.fx.Update() }
func (g *game) Draw(screen *ebiten.Image)  { g.fx.Draw(screen, nil) }
func (g *game) Layout(_, _ int) (int, int) { return 640, 480 }

// A whole game, with a campfire in it.
func Example() {
	fx, err := emitters.NewSystem(nil) // before or after RunGame starts
	if err != nil {
		log.Fatal(err)
	}
	defer fx.Close()
	if _, err := fx.Play(presets.Campfire(), 320, 400); err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(&game{fx}); err != nil {
		log.Fatal(err)
	}
}
