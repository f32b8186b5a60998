package editor

import (
	"encoding/json"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/hibana-go/hibana/internal/editor/document"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// catalogue is the part of the site that has the presets and the built-in sprites.
func catalogue() Site {
	site := Site{
		"presets.json": func() ([]byte, error) { return json.Marshal(presets.Names()) },
		"sprites.json": sync.OnceValues(sprites),
	}
	for _, name := range presets.Names() {
		thumbnail := sync.OnceValues(func() (film.Take, error) {
			effect, _ := presets.ByName(name)
			shoot := film.Shoot{Size: image.Pt(240, 180), At: -1, Duration: -1, Probes: 6}
			if film.HasGas(effect) {
				shoot.At = 0.4 // seconds; it spares the search for the fullest moment
			}
			return shoot.Render(effect, film.Quietly)
		})
		site["presets/"+name+".png"] = func() ([]byte, error) {
			take, err := thumbnail()
			return take.Data, err
		}
		site["presets/"+name+".json"] = func() ([]byte, error) {
			effect, _ := presets.ByName(name)
			d, err := document.Of(effect)
			if err != nil {
				return nil, err
			}
			if !film.HasGas(effect) { // the preview frames a gas by its grid, with no wait for a picture
				take, err := thumbnail()
				if err != nil {
					return nil, err
				}
				d.View = &take.Box
			}
			return json.Marshal(d)
		}
	}
	return site
}

// sprites returns a document with a layer for each built-in sprite: some plain
// shapes, and then those of the presets, with their flipbooks.
func sprites() ([]byte, error) {
	var layers []particles.Layer
	for _, name := range slices.Sorted(maps.Keys(outlines)) {
		layers = append(layers, particles.Layer{Name: name, Sprite: cutOut(outlines[name])})
	}
	seen := map[image.Image]bool{nil: true}
	for _, name := range presets.Names() {
		effect, _ := presets.ByName(name)
		for _, l := range effect.Layers {
			if seen[l.Sprite] || l.Distortion > 0 {
				continue
			}
			seen[l.Sprite] = true
			sprite := particles.Layer{Name: name + " " + l.Name, Sprite: l.Sprite, Flipbook: l.Flipbook, Filter: l.Filter}
			layers = append(layers, sprite)
			if white, differs := document.Bleach(l.Sprite); differs {
				sprite.Name, sprite.Sprite = sprite.Name+", white", white
				layers = append(layers, sprite)
			}
		}
	}
	d, err := document.Of(&particles.Effect{Layers: layers[:min(len(layers), particles.MaxLayers)]})
	if err != nil {
		return nil, err
	}
	return json.Marshal(d)
}

// outlines give about how far a point is outside a shape that fits from -1 to 1.
var outlines = map[string]func(x, y float64) float64{
	"circle":  func(x, y float64) float64 { return math.Hypot(x, y) - 0.95 },
	"diamond": func(x, y float64) float64 { return (math.Abs(x) + math.Abs(y) - 0.95) / math.Sqrt2 },
	"ring":    func(x, y float64) float64 { return math.Abs(math.Hypot(x, y)-0.85) - 0.1 },
	"square":  func(x, y float64) float64 { return max(math.Abs(x), math.Abs(y)) - 0.95 },
	"star": func(x, y float64) float64 {
		sin, cos := math.Sincos(math.Abs(math.Remainder(math.Atan2(x, -y), 2*math.Pi/5))) // from the nearest point
		return math.Hypot(x, y)*(0.35*cos+0.94*sin) - 0.34
	},
}

func cutOut(outline func(x, y float64) float64) image.Image {
	const side = 64
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			outside := outline((float64(x)+0.5)*2/side-1, (float64(y)+0.5)*2/side-1) * side / 2 // pixels
			img.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * min(max(0.5-outside, 0), 1))})
		}
	}
	return img
}
