package effect_test

import (
	"image"
	"reflect"
	"testing"

	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/particles"
)

func TestLayersThatShareAnImageShapeCompileAsTheyWouldAlone(t *testing.T) {
	stencil := image.NewRGBA(image.Rect(0, 0, 5, 3))
	for i := range stencil.Pix {
		stencil.Pix[i] = uint8(37 * i)
	}
	var cache effect.Cache
	for i, shape := range []particles.Shape{{}, {}, {Tinted: true}, {Width: 9}, {Width: 9, Height: 2}, {Width: 9}} {
		shape.Kind, shape.Image = particles.ShapeImage, stencil
		layer := particles.Layer{Shape: shape, SizeOverLife: particles.Ramp(make([]float64, i%2)...), Drag: float64(i)}
		cached, _, err := cache.Get(&particles.Effect{Layers: []particles.Layer{layer, layer}})
		if err != nil {
			t.Fatal(err)
		}
		alone, err := effect.Compile(&particles.Effect{Layers: []particles.Layer{layer}}, effect.Atlases{})
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range cached.Layers {
			if !reflect.DeepEqual(l.Rules, alone.Layers[0].Rules) {
				t.Errorf("shape %d compiles otherwise after others", i)
			}
		}
	}
}
