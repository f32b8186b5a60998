package snapshot_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func Example() {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	if err != nil {
		log.Fatal(err)
	}
	jet, _ := fx.Play(&particles.Effect{Layers: []particles.Layer{{Rate: 600}}}, 100, 100)
	jet.SetName("jet")
	_ = fx.Update()

	var file bytes.Buffer
	scene, err := fx.Save()
	if err == nil {
		err = snapshot.Write(&file, scene)
	}
	if err != nil {
		log.Fatal(err)
	}
	jet.Remove()

	state, err := snapshot.Read(&file)
	if err == nil {
		err = fx.Load(state)
	}
	if err != nil {
		log.Fatal(err)
	}
	jet, _ = fx.Emitter("jet")
	fmt.Println(jet.Valid(), fx.Stats().Live)
	_ = fx.Close()
	// Output: true 10
}

func ExampleLife() {
	state, err := snapshot.ReadFile("testdata/pair.v1.sbxstate")
	if err != nil {
		log.Fatal(err)
	}
	if life, ok := state.(*snapshot.Life); ok {
		fmt.Printf("%d particles of %d species in %dD\n", life.Count(), len(life.Colors), life.Dimensions())
	}
	// Output: 2 particles of 2 species in 2D
}
