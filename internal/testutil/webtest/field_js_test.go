package webtest

import (
	"image"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/kernel/gas"
	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/internal/testutil/probe"
)

// gasField runs every rule of a gas on the GPU backend, and compares with the CPU.
func gasField(s *stage) {
	backends := probe.Inspect(s.fx).Engine.Backends
	gotState, gotPicture := burnAField(s, backends.GPU())
	wantState, wantPicture := burnAField(s, backends.CPU())
	for plane, values := range wantState.Planes() {
		for i, want := range values {
			if got := gotState.Planes()[plane][i]; !(math.Abs(float64(got-want)) < 0.01) {
				s.t.Fatalf("number %d of plane %d is %g, want %g", i, plane, got, want)
			}
		}
	}
	if _, greatest := testutil.Difference(gotPicture, wantPicture); greatest > 3 {
		s.t.Errorf("the picture is off by %g\ngot %s\nwant %s", greatest, s.dataURL(gotPicture), s.dataURL(wantPicture))
	}
}

func burnAField(s *stage, b backend.Backend) (*gas.State, *image.RGBA) {
	grid := gas.Grid{Columns: 20, Rows: 17, Detail: 2}
	field, err := b.NewField(grid)
	s.must(err)
	defer field.Free()
	solids := gas.NewSolids(grid)
	solids.Line(gas.Vec2{X: 4, Y: 7}, gas.Vec2{X: 14, Y: 5}, gas.Vec2{X: 3}, gas.Vec2{Y: -3})
	solids.Commit()
	step := &gas.Step{Dt: tick, Lift: gas.Vec2{Y: -90}, Vorticity: 4, Turbulence: 30, TurbulenceSize: 8, BurnRate: 9, BurnHeat: 1, BurnSmoke: 1, Expansion: 1, SourceCount: 1}
	step.Sources[0] = gas.Source{From: gas.Vec2{X: 8, Y: 11}, To: gas.Vec2{X: 12, Y: 11}, Radius: 3, Amount: gas.Vec3{X: 0.3}}
	for i := range int32(8) {
		step.ShiftX = i / 7
		s.must(field.Step(step, solids))
	}

	region, err := b.Alloc(1)
	s.must(err)
	defer b.Free(region)
	s.must(field.Carry(region.Page, &gas.Ride{Window: kernel.Window{Base: int32(region.Base), Capacity: 1, Count: 1}, CellSize: 1}))

	// More pictures are asked for than can be on their way at once, and the last must arrive.
	size := image.Pt(40, 34)
	for range 6 {
		s.must(field.Shade(&gas.Look{}, size.Div(2)))
	}
	s.must(field.Shade(&gas.Look{}, size))
	var picture image.Image
	framesUntil(s.t, "the gas's picture", func() bool {
		picture, err = field.Picture(false)
		s.must(err)
		return picture != nil && int(field.Painted().Width) == size.X
	})
	pixels := image.NewRGBA(picture.Bounds())
	if img, ok := picture.(*ebiten.Image); ok {
		img.ReadPixels(pixels.Pix)
	} else {
		draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	}
	state := gas.NewState(grid)
	s.must(field.Read(state))
	return state, pixels
}
