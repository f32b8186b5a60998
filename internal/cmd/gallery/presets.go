package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

const (
	columns               = 8
	tileWidth, tileHeight = 240, 300
	gap                   = 4
	// floorY is the top of a collider in every tile, in the tile's pixels.
	floorY = tileHeight - 28
)

// A pose is how one preset is shown.
type pose struct {
	x, y, zoom float64 // where the world's origin is in the tile, and how large
	ticks      int
	wind       float64 // px/s
	rotation   float64 // of the emitter, in radians
	// curve flies the emitter to the origin along an arc, at this many rad/s.
	curve float64
}

var poses = map[string]pose{
	"campfire":  {x: 112, y: floorY, zoom: 0.92, ticks: 100, wind: 16},
	"torch":     {x: 108, y: floorY - 20, zoom: 1.4, ticks: 90, wind: 14},
	"smoke":     {x: 86, y: floorY, zoom: 0.66, ticks: 100, wind: 34},
	"explosion": {x: 120, y: 146, zoom: 0.82, ticks: 19},
	"sparks":    {x: 120, y: floorY - 30, zoom: 1.1, ticks: 120},
	"rain":      {x: 120, y: -60, zoom: 0.9, ticks: 70, wind: 160},
	"snow":      {x: 60, y: -40, zoom: 0.9, ticks: 30, wind: 20},
	"exhaust":   {x: 190, y: 34, zoom: 0.72, ticks: 120, curve: 0.8},
	"fireworks": {x: 110, y: 354, zoom: 0.74, ticks: 122},
	"magic":     {x: 120, y: 140, zoom: 1, ticks: 130},

	"dust":        {x: 120, y: floorY - 2, zoom: 1.7, ticks: 14},
	"hit":         {x: 120, y: 140, zoom: 1.67, ticks: 3},
	"muzzleflash": {x: 30, y: 140, zoom: 1.67, ticks: 2},
	"shockwave":   {x: 120, y: 140, zoom: 0.67, ticks: 13},
	"lightning":   {x: 70, y: 16, zoom: 1, ticks: 20, rotation: 1.2},
	"beam":        {x: 40, y: 226, zoom: 1, ticks: 20, rotation: -0.84},
	"splash":      {x: 120, y: floorY - 40, zoom: 1.9, ticks: 11},
	"leaves":      {x: 100, y: -60, zoom: 1, ticks: 30, wind: 20},
	"bubbles":     {x: 120, y: floorY - 4, zoom: 1, ticks: 60},
	"confetti":    {x: 120, y: floorY, zoom: 1, ticks: 32},
	"heal":        {x: 120, y: floorY - 40, zoom: 1.67, ticks: 38},

	"gasfire":  {x: 112, y: floorY, zoom: 0.92, ticks: 60, wind: 8},
	"gassmoke": {x: 110, y: floorY, zoom: 0.7, ticks: 60, wind: 8},
	"fireball": {x: 120, y: 170, zoom: 0.8, ticks: 28},
}

// floor is a level line at a y in the world.
type floor float64

func (y floor) Colliders() []particles.Collider {
	return []particles.Collider{{Points: []particles.Vec2{{X: -1000, Y: float64(y)}, {X: 1000, Y: float64(y)}}}}
}

func encodePresets(w io.Writer) error {
	names := presets.Names()
	rows := (len(names) + columns - 1) / columns
	sheet := image.NewRGBA(image.Rect(0, 0, columns*(tileWidth+gap)-gap, rows*(tileHeight+gap)-gap))
	for i, name := range names {
		tile, err := drawTile(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		draw.Draw(sheet, tile.Rect.Add(image.Pt(i%columns*(tileWidth+gap), i/columns*(tileHeight+gap))), tile, image.Point{}, draw.Src)
	}
	return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(w, sheet)
}

func drawTile(name string) (*image.RGBA, error) {
	p, posed := poses[name]
	if !posed {
		return nil, errors.New("the preset has no pose")
	}
	fx, err := p.play(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = fx.Close() }()

	tile := image.NewRGBA(image.Rect(0, 0, tileWidth, tileHeight))
	fill := func(top, bottom int, c color.RGBA) {
		draw.Draw(tile, image.Rect(0, top, tileWidth, bottom), image.NewUniform(c), image.Point{}, draw.Src)
	}
	for y := range floorY {
		fill(y, y+1, color.RGBA{byte(10 + y/24), byte(12 + y/20), byte(22 + y/12), 255})
	}
	err = fx.Render(tile, p.camera())
	fill(floorY, tileHeight, color.RGBA{8, 9, 14, 255})
	label := font.Drawer{Dst: tile, Src: image.NewUniform(color.Gray{Y: 210}), Face: inconsolata.Regular8x16}
	label.Dot = fixed.P((tileWidth-label.MeasureString(name).Round())/2, tileHeight-10)
	label.DrawString(name)
	return tile, err
}

func (p pose) camera() *emitters.DrawOptions {
	var view emitters.DrawOptions
	view.GeoM.Scale(p.zoom, p.zoom)
	view.GeoM.Translate(p.x, p.y)
	return &view
}

// play returns a new system, with a preset in the pose.
func (p pose) play(name string) (*emitters.System, error) {
	fx, err := emitters.NewSystem(&emitters.Options{Backend: emitters.BackendCPU, Seed: 1})
	if err != nil {
		return nil, err
	}
	effect, _ := presets.ByName(name)
	e, err := fx.Play(effect, 0, 0)
	err = cmp.Or(err, e.SetRotation(p.rotation), fx.SetWind(particles.Wind{Velocity: particles.Vec2{X: p.wind}, Gust: 0.5}))
	fx.SetColliders(floor((floorY - p.y) / p.zoom))
	for left := p.ticks - 1; left >= 0 && err == nil; left-- {
		if p.curve != 0 {
			const radius, lastAngle = 300, -0.85
			angle := lastAngle - p.curve*float64(left)/60
			err = cmp.Or(e.SetRotation(angle), e.SetPosition(radius*(math.Sin(angle)-math.Sin(lastAngle)), radius*(math.Cos(lastAngle)-math.Cos(angle))))
		}
		err = cmp.Or(err, fx.Advance(1.0/60))
	}
	return fx, err
}
