package backend

import (
	"image"
	"math"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// TrialSize is the target that a Trial is drawn on, in pixels.
var TrialSize = image.Pt(512, 512)

// Trial is a pool of still, turned sprites, for timing the ways of drawing.
type Trial struct {
	Effect *effect.Compiled
	// Item has all but the page, the window's base and the program's address.
	Item Item
	kernel.Memory
}

// NewTrial scatters a number of sprites, of a side in pixels, over the target.
func NewTrial(count int, side float64, atlases effect.Atlases) (*Trial, error) {
	compiled, err := effect.Compile(&particles.Effect{Layers: []particles.Layer{
		{Capacity: count, Size: particles.Fixed(side), Rotation: particles.Between(0, math.Pi)},
	}}, atlases)
	if err != nil {
		return nil, err
	}
	t := &Trial{Effect: compiled, Memory: kernel.Memory{Slots: make([]kernel.Slot, count), Traits: make([]kernel.Traits, count)}}
	room := TrialSize.X - int(side)
	for i := range t.Slots {
		bits := int(uint32(kernel.Scramble(int32(i))) >> 1)
		t.Slots[i].PositionAge = kernel.Vec4{X: float32(bits%room) + float32(side)/2, Y: float32(bits/room%room) + float32(side)/2}
		t.Slots[i].VelocityLife.W, t.Traits[i].Tint = 1, -1
	}
	t.Item = Item{Layer: compiled.Layers[0], Largest: float32(side * math.Sqrt2), View: kernel.View{
		Window: kernel.Window{Capacity: int32(count), Count: int32(count)}, Axes: kernel.Vec4{X: 1, W: 1}, Tint: kernel.Vec4{X: 1, Y: 1, Z: 1, W: 1},
	}}
	return t, nil
}
