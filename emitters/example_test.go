package emitters_test

import (
	"fmt"
	"image"
	"log"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
)

// A one-shot removes itself, and its handle is then harmless.
func ExampleSystem_Play() {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	if err != nil {
		log.Fatal(err)
	}
	defer fx.Close()
	boom := &particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 100}}, Life: particles.Fixed(0.5)}}}
	e, err := fx.Play(boom, 320, 240)
	if err != nil {
		log.Fatal(err)
	}
	e.OnFinished(func(emitters.Emitter) { fmt.Println("finished") })
	for tick := 0; e.Valid() && fx.Update() == nil; tick++ {
		if tick == 0 {
			fmt.Println(fx.Stats().Live, "alive")
		}
	}
	e.Stop()
	// Output:
	// 100 alive
	// finished
}

// Moving a container moves the emitters in it, and spreads their births along the way.
func ExampleContainer() {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	if err != nil {
		log.Fatal(err)
	}
	defer fx.Close()
	ship, _ := fx.Root().NewContainer()
	jet, err := ship.NewEmitter(&particles.Effect{Layers: []particles.Layer{{RatePerPixel: 0.1, Life: particles.Fixed(1)}}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	_ = fx.Update()
	_ = ship.SetPosition(30, 0)
	_ = fx.Update()

	trail, _ := jet.Pool(0).Read(nil)
	for _, puff := range trail {
		fmt.Printf("a puff at %.0f\n", puff.Position.X)
	}
	fmt.Printf("the bounds end at %.0f\n", ship.Bounds().MaxX)
	// Output:
	// a puff at 10
	// a puff at 20
	// a puff at 30
	// the bounds end at 41
}

// Render needs no display, and a camera is only a GeoM.
func ExampleSystem_Render() {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU})
	if err != nil {
		log.Fatal(err)
	}
	defer fx.Close()
	dot := &particles.Effect{Layers: []particles.Layer{{Bursts: []particles.Burst{{Count: 1}}, Life: particles.Fixed(1)}}}
	if _, err := fx.Play(dot, 5000, 5000); err != nil {
		log.Fatal(err)
	}
	_ = fx.Update()

	var camera emitters.DrawOptions
	camera.GeoM.Translate(32-5000, 32-5000)
	picture := image.NewRGBA(image.Rect(0, 0, 64, 64))
	if err := fx.Render(picture, &camera); err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.RGBAAt(32, 32).A > 128, picture.RGBAAt(0, 0).A > 0)
	// Output: true false
}
