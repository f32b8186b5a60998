package conformance_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/testutil/arbitrary"
	"github.com/hibana-go/hibana/particles"
)

// dice makes random effects and worlds.
type dice struct{ *arbitrary.Source }

func newDice(seed uint64) *dice { return &dice{arbitrary.New(seed)} }

var firstSeed = arbitrary.FirstSeed

func pickOne[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) chance(p float64) bool             { return d.Float64() < p }
func (d *dice) sometimes() bool                   { return d.chance(d.Richness) }
func (d *dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
func (d *dice) around(limit float64) float64      { return d.between(-limit, limit) }
func (d *dice) vec(limit float64) particles.Vec2 {
	return particles.Vec2{X: d.around(limit), Y: d.around(limit)}
}

func (d *dice) vec3(limit float64) particles.Vec3 {
	return particles.Vec3{X: d.around(limit), Y: d.around(limit), Z: d.around(limit)}
}

// maybe is a value or, more often, the zero value.
func maybe[T any](d *dice, value T) (zero T) {
	if d.sometimes() {
		return value
	}
	return zero
}

func (d *dice) color() particles.Color { return particles.Hex(d.Uint32(), d.between(0.3, 1)) }

func (d *dice) swarm() *particles.Swarm {
	return &particles.Swarm{
		Colors: []particles.Color{d.color()}, Attraction: [][]float64{{d.around(1)}}, MinRadius: [][]float64{{d.between(0, 5)}}, MaxRadius: [][]float64{{d.between(5, 30)}},
		Size: particles.Vec3{X: d.between(10, 80), Y: d.between(10, 80), Z: maybe(d, 50.0)}, Walls: particles.Walls(d.IntN(3)), Force: maybe(d, 300.0), Friction: maybe(d, 0.01),
	}
}

func (d *dice) particle(x, y float64) particles.Particle {
	at := d.vec3(pickOne(d, 0, 50.0))
	return particles.Particle{
		Position: particles.Vec3{X: x + at.X, Y: y + at.Y, Z: at.Z}, Velocity: d.vec3(pickOne(d, 0, 400.0)),
		Age: maybe(d, d.Float64()), Life: pickOne(d, 0, d.between(0, 2)), Scale: maybe(d, d.between(0, 4)), Rotation: maybe(d, d.around(9)),
		NewRibbon: d.sometimes(), UserData: d.IntN(3),
	}
}

func (d *dice) wind(x, y float64) particles.Wind {
	return particles.Wind{Velocity: d.vec(200), Gust: maybe(d, d.between(0, 2)), GustFrequency: d.between(0, 5), Zones: maybe(d, []particles.Zone{d.zone(x, y)})}
}

func (d *dice) attractor(x, y float64) particles.Attractor {
	return particles.Attractor{
		Position: particles.Vec2{X: x + d.around(200), Y: y + d.around(200)}, Strength: d.around(900), Swirl: maybe(d, d.around(900)),
		Radius: maybe(d, 200.0), Absorb: maybe(d, 40.0), Group: maybe(d, 1),
	}
}

// obstacles is colliders that a test can move.
type obstacles []particles.Collider

func (s obstacles) Colliders() []particles.Collider { return s }

func (d *dice) obstacles(x, y float64) (s obstacles) {
	for id := range 12 {
		c, centre := particles.Collider{ID: id, Radius: d.between(2, 40), Tags: d.Uint64N(4)}, d.vec(130)
		corners, angle := 1+d.IntN(4), d.around(4)
		for i := range corners {
			sin, cos := math.Sincos(angle + 2*math.Pi*float64(i)/float64(corners))
			c.Points = append(c.Points, particles.Vec2{X: x + centre.X + 2*c.Radius*cos, Y: y + centre.Y + 2*c.Radius*sin})
		}
		s = append(s, c)
	}
	return s
}

func (d *dice) scale() (x, y float64) {
	x = d.between(0.3, 2)
	return pickOne(d, x, x, -x, d.around(2), 0), pickOne(d, x, x, x, d.around(2))
}

// camera looks at a position from the middle of a square target.
func (d *dice) camera(x, y float64, side int) *emitters.DrawOptions {
	options := lookingAt(x+d.around(120), y+d.around(120), pickOne(d, 1, d.between(0.1, 3)))
	options.GeoM.Scale(1, pickOne(d, 1, 1, -1, d.between(0.1, 2)))
	options.GeoM.Rotate(pickOne(d, 0, d.around(4)))
	options.GeoM.Translate(float64(side)/2, float64(side)/2)
	options.Lag, options.Perspective = pickOne(d, 0, 1, d.Float64()), pickOne(d, 0, 0, d.between(50, 500))
	return options
}

// lit is a camera that may also have lighting, and a glow of another reach.
func (d *dice) lit(x, y float64, side int) *emitters.DrawOptions {
	options := d.camera(x, y, side)
	if options.GlowRadius, options.DisableGlow = pickOne(d, 0, 8, 40.0), d.chance(0.5); d.chance(0.3) {
		options.Lighting = &emitters.Lighting{Ambient: d.color(), Radius: pickOne(d, 0, 8, 90.0), KeepBackdrop: d.chance(0.5)}
	}
	return options
}

// pixelArt is usually nil.
func (d *dice) pixelArt() *particles.PixelArt { return d.Effect().PixelArt }

// depth is a slope round a position, or nil.
func (d *dice) depth(x, y float64) *emitters.Depth {
	depth := &emitters.Depth{Image: slope, Low: d.around(40), High: d.around(40)}
	depth.GeoM.Scale(30, 30)
	depth.GeoM.Translate(x-120, y-120)
	return pickOne(d, nil, depth)
}

var slope = painted(8, 8, func(x, y int) color.RGBA { return color.RGBA{R: uint8(32 * x * min(y, 1)), A: uint8(255 * min(y, 1))} })

func (d *dice) zone(x, y float64) particles.Zone {
	return particles.Zone{Center: particles.Vec2{X: x, Y: y}, Radius: d.between(10, 400), Velocity: d.vec(300)}
}

// tiles is a map round a position, or nil.
func (d *dice) tiles(t testing.TB, x, y float64) *emitters.TileMap {
	if d.chance(0.5) {
		return nil
	}
	width, height := pickOne(d, 1, 7, 32), pickOne(d, 1, 7, 32)
	tiles, err := emitters.NewTileMap(particles.TileGrid{
		Columns: 320 / width, Rows: 320 / height, TileWidth: width, TileHeight: height, X: int(x) - 160, Y: int(y) - 160, Tags: 1 + d.Uint64N(3),
	})
	if err != nil {
		t.Fatal(err)
	}
	for range 12 {
		d.dig(tiles)
	}
	return tiles
}

// dig fills or empties a part of a map, which may be nil.
func (d *dice) dig(tiles *emitters.TileMap) {
	if tiles != nil {
		grid := tiles.Grid()
		corner := image.Pt(d.IntN(grid.Columns+2)-2, d.IntN(grid.Rows+2)-2)
		use(tiles.SetSolid)(corner.X, corner.Y-1, d.chance(0.7))
		use(tiles.FillSolid)(image.Rectangle{Max: image.Pt(1+d.IntN(grid.Columns/3), 1+d.IntN(grid.Rows/3))}.Add(corner), d.chance(0.7))
	}
}

// look gives a system a view near a position or far from it, or none.
func (d *dice) look(fx *emitters.System, x, y float64) error {
	side := pickOne(d, 0, 48, 48, 300)
	return use(fx.SetView)(d.camera(x+pickOne(d, 0, 0, 1e5), y, side).GeoM, image.Rect(0, 0, side, side))
}

func (d *dice) variation() particles.Variation {
	by := func() float64 { return pickOne(d, 0, 0, d.between(0.1, 1), d.between(1, 3)) }
	return particles.Variation{Count: by(), Size: by(), Speed: by(), Life: by(), Scale: by()}
}

// playWith varies an emitter, aims it, or places some bursts, near a position.
func (d *dice) playWith(e emitters.Emitter, x, y float64) (err error) {
	switch d.IntN(4) {
	case 0:
		return e.SetVariation(d.variation())
	case 1:
		return e.SetAttractor(d.attractor(x, y))
	}
	for range 1 + d.IntN(3) {
		err = errors.Join(err, e.BurstAt(x+d.around(pickOne(d, 90, 90, 2000.0)), y+d.around(90), &emitters.BurstOptions{
			Count: 1 + d.IntN(9), Rotation: d.around(4), Scale: maybe(d, d.between(0, 3)), Tint: maybe(d, d.color()), UserData: d.IntN(3),
		}))
	}
	return err
}
