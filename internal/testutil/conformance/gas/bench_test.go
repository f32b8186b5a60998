package gas_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/testutil"
)

// BenchmarkGas times a step and a picture of a burning room, waiting for the GPU after
// each. In "moving", a figure also changes the solids at every step. In "queued", it
// does so too, but Kage is waited for only after every 20 steps.
func BenchmarkGas(b *testing.B) {
	for _, kind := range testutil.Backends {
		for _, size := range [][2]int32{{64, 2}, {128, 2}, {256, 1}, {256, 2}, {512, 2}, {1024, 2}} {
			for _, scene := range []string{"still", "moving", "queued"} {
				if (scene != "moving" && size != [2]int32{256, 2}) || (kind == emitters.BackendCPU && size[0] > 256) {
					continue
				}
				b.Run(fmt.Sprintf("%v/%dx%d/%s", kind, size[0], size[1], scene), func(b *testing.B) {
					benchmarkRoom(b, newTank(b, open(b, kind), size[0], size[0], size[1]), scene)
				})
			}
		}
	}
}

func benchmarkRoom(b *testing.B, k *tank, scene string) {
	side := float32(k.Columns)
	place := func(x, y float32) gas.Vec2 { return at(x*side, y*side) }
	k.wall(place(0.8, 0.6), place(0.8, 0.21), place(0.1, 0.21), place(0.1, 0.9), place(0.8, 0.9))
	walls := append([]int32(nil), k.solids.Cells...)
	step := fire(place(0.4, 0.85), tick)
	step.Lift, step.SourceCount = place(0, -1.5), 8
	for i := range step.SourceCount {
		step.Sources[i] = step.Sources[0]
		step.Sources[i].From, step.Sources[i].To, step.Sources[i].Radius = place(0.2+0.07*float32(i), 0.85), place(0.2+0.07*float32(i), 0.85), side/30
	}
	var pixel [4]byte
	frame := func(number int) {
		if scene != "still" {
			copy(k.solids.Cells, walls)
			k.solids.Disc(place(0.2+float32(number%100)/200, 0.6), side/20, at(0.3*side, 0))
			k.solids.Commit()
		}
		step.Clock = float32(number%256) / 30
		must(b, k.Step(step, k.solids))
		must(b, k.Shade(&gas.Look{Shadow: 0.5, ToLight: at(0.6, -0.8)}, image.Pt(int(k.Columns*k.Detail), int(k.Rows*k.Detail))))
		picture, err := k.Picture(true)
		must(b, err)
		if img, ok := picture.(*ebiten.Image); ok && (scene != "queued" || number%20 == 19) {
			part := img.RecyclableSubImage(image.Rect(0, 0, 1, 1))
			part.ReadPixels(pixel[:])
			part.Recycle()
		}
	}
	number := 0
	for ; number < min(b.N, 120); number++ {
		frame(number)
	}
	testutil.NextFrame()
	b.ResetTimer()
	for range b.N {
		frame(number)
		number++
	}
}
