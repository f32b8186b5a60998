package atlas

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hibana-go/hibana/internal/kernel"
)

func meanOf(img *image.RGBA, area image.Rectangle, channel int) (mean float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			mean += float64(img.Pix[img.PixOffset(x, y)+channel]) / float64(area.Dx()*area.Dy())
		}
	}
	return mean
}

func TestEveryLevelOfAFrameKeepsItsMean(t *testing.T) {
	const columns, rows = 3, 2
	random := rand.New(rand.NewPCG(4, 4))
	for _, cell := range []image.Point{{1, 1}, {64, 32}, {37, 50}, {5, 96}} {
		sprite := image.NewRGBA(image.Rect(0, 0, columns*cell.X, rows*cell.Y))
		for y := range sprite.Rect.Dy() {
			for x := range sprite.Rect.Dx() {
				sprite.SetRGBA(x, y, color.RGBA{uint8(50 * (y/cell.Y*columns + x/cell.X)), uint8(random.Uint32()), uint8(x % 2), 255})
			}
		}
		pixels, err := (&Atlas{Source: Source{Sprite: sprite, Columns: columns, Rows: rows}}).Pixels()
		if err != nil {
			t.Fatal(err)
		}
		for width := float32(1); width < 200; width *= 2 {
			for height := float32(1); height < 200; height *= 2 {
				level := kernel.Level(kernel.Vec2{}, kernel.Vec2{X: float32(cell.X), Y: float32(cell.Y)}, kernel.Vec4{X: columns, Y: rows}, kernel.MipLevels(kernel.Vec2{X: float32(cell.X), Y: float32(cell.Y)}, kernel.Vec2{X: width, Y: height}))
				for frame := range columns * rows {
					place := func(size image.Point) image.Rectangle {
						return image.Rectangle{Max: size}.Add(image.Pt(frame%columns*size.X, frame/columns*size.Y))
					}
					area := place(image.Pt(int(level.Z), int(level.W))).Add(image.Pt(int(level.X), int(level.Y)))
					// Red and alpha are flat in a frame, so any change in them is a neighbour's.
					for channel, tolerance := range []float64{1e-6, 2.5, 0.51, 1e-6} {
						if got, want := meanOf(pixels, area, channel), meanOf(sprite, place(cell), channel); math.Abs(got-want) > tolerance {
							t.Fatalf("frame %d of %v, drawn %v by %v: channel %d has the mean %v, want %v", frame, cell, width, height, channel, got, want)
						}
					}
				}
			}
		}
	}
}

type unreadable struct{ image.Image }

func (unreadable) ReadPixels([]byte) { panic("the game has not started") }

func TestAnImageThatCannotBeReadYetIsTriedAgain(t *testing.T) {
	sprite := &unreadable{Dot()}
	s := &Atlas{Source: Source{Sprite: sprite, Columns: 1, Rows: 1}}
	if _, err := s.Pixels(); !errors.Is(err, ErrNoGame) {
		t.Fatalf("the error is %v, want ErrNoGame", err)
	}
	s.Sprite = sprite.Image
	if pixels, err := s.Pixels(); err != nil || pixels.RGBAAt(builtinSide/2, builtinSide/2).A != 255 {
		t.Errorf("the second try did not give the dot: %v", err)
	}
}

func TestCutsThatShareAnAtlasWouldHaveHadItsPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	sprite := image.NewRGBA(image.Rect(0, 0, 64, 32))
	for i := range sprite.Pix {
		sprite.Pix[i] = uint8(random.Uint32())
	}
	for _, cut := range []image.Point{{2, 1}, {4, 8}, {64, 32}} {
		source := Source{Sprite: sprite, Columns: cut.X, Rows: cut.Y}
		if source.Shared() != (Source{Sprite: sprite, Columns: 1, Rows: 1}) {
			t.Fatalf("%v does not share the uncut atlas", cut)
		}
		own, _ := (&Atlas{Source: source}).Pixels()
		shared, _ := (&Atlas{Source: source.Shared()}).Pixels()
		// The last mip level has one pixel for each frame.
		for y := range 2*32 - cut.Y {
			for x := range 2*64 - cut.X {
				if own.RGBAAt(x, y) != shared.RGBAAt(x, y) {
					t.Fatalf("cut %v differs at (%d, %d)", cut, x, y)
				}
			}
		}
	}
	if odd := (Source{Sprite: image.Rect(0, 0, 48, 32), Columns: 3, Rows: 1}); odd.Shared() != odd {
		t.Error("frames of a sprite 48 wide would run together")
	}
}

type disposed struct{ unreadable }

func (disposed) Bounds() image.Rectangle { panic("the image is already disposed") }

func TestADisposedImageIsNotTakenForAGameThatHasNotStarted(t *testing.T) {
	if _, err := Read(disposed{}); !errors.Is(err, ErrUnreadable) || errors.Is(err, ErrNoGame) {
		t.Errorf("the error is %v, want ErrUnreadable", err)
	}
}
