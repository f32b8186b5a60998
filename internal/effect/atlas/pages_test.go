package atlas

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"
)

// memoryDevice keeps textures as ordinary images.
type memoryDevice struct {
	t            *testing.T
	live         map[*image.RGBA]bool
	made, writes int
	failure      error
}

func newMemoryDevice(t *testing.T) *memoryDevice {
	return &memoryDevice{t: t, live: map[*image.RGBA]bool{}}
}

func (d *memoryDevice) NewTexture(size image.Point) (*image.RGBA, error) {
	if d.failure != nil {
		return nil, d.failure
	}
	texture := image.NewRGBA(image.Rectangle{Max: size})
	d.live[texture], d.made = true, d.made+1
	return texture, nil
}

func (d *memoryDevice) WriteTexture(texture *image.RGBA, area image.Rectangle, pixels []byte) {
	if d.writes++; !d.live[texture] || !area.In(texture.Rect) {
		d.t.Fatalf("%v is written on a texture of %v, which is too small or freed", area, texture.Rect)
	}
	draw.Draw(texture, area, &image.RGBA{Pix: pixels, Stride: 4 * area.Dx(), Rect: area}, area.Min, draw.Src)
}

func (d *memoryDevice) FreeTexture(texture *image.RGBA) {
	if !d.live[texture] {
		d.t.Fatal("a texture is freed twice")
	}
	delete(d.live, texture)
}

// holds fails the test unless the pages have just some atlases, each whole and on
// pixels of its own, and account for every texture.
func (d *memoryDevice) holds(pages *Pages[*image.RGBA], atlases ...*Atlas) {
	d.t.Helper()
	used, size := map[*image.RGBA][]image.Rectangle{}, 0
	for i, a := range atlases {
		at := pages.Find(a)
		if at.Page == nil || !d.live[at.Page.Texture] || at.Page.Size != at.Page.Texture.Rect.Size() {
			d.t.Fatalf("atlas %d has no page, or a freed one, or one of the wrong size", i)
		}
		texture, area := at.Page.Texture, a.pixels.Rect.Add(at.Origin)
		if slices.ContainsFunc(used[texture], area.Overlaps) {
			d.t.Fatalf("atlas %d, at %v, overlaps another", i, area)
		}
		used[texture] = append(used[texture], area)
		for y := range area.Dy() {
			if row := a.pixels.Pix[y*a.pixels.Stride:][:a.pixels.Stride]; !bytes.HasPrefix(texture.Pix[texture.PixOffset(area.Min.X, area.Min.Y+y):], row) {
				d.t.Fatalf("row %d of atlas %d is not on its page", y, i)
			}
		}
	}
	for texture := range d.live {
		size += len(texture.Pix)
	}
	if len(d.live) != len(used) || pages.Count() != len(used) || pages.Bytes() != size {
		d.t.Fatalf("%d textures of %d bytes are live and %d in use, but the pages count %d of %d bytes", len(d.live), size, len(used), pages.Count(), pages.Bytes())
	}
}

func (d *memoryDevice) add(pages *Pages[*image.RGBA], atlases ...*Atlas) {
	d.t.Helper()
	for _, a := range atlases {
		if err := pages.Add(d, a); err != nil {
			d.t.Fatal(err)
		}
	}
}

// noise is an atlas of a size, whose pixels are like no other's.
func noise(seed byte, width, height int) *Atlas {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(pixels.Pix)
	return &Atlas{pixels: pixels}
}

func TestAtlasesShareAPageAndStayWholeAsOthersComeAndGo(t *testing.T) {
	random, device := rand.New(rand.NewPCG(1, 1)), newMemoryDevice(t)
	var pages Pages[*image.RGBA]
	var atlases []*Atlas
	for turn := range 400 {
		// They mostly come for a hundred turns, and then mostly go.
		if going := random.IntN(4) < 1+2*(turn/100%2); going && len(atlases) > 0 {
			i := random.IntN(len(atlases))
			if pages.Forget(device, atlases[i]); pages.Find(atlases[i]).Page != nil {
				t.Fatal("a forgotten atlas is found")
			}
			atlases = slices.Delete(atlases, i, i+1)
		} else {
			atlases = append(atlases, noise(byte(turn), 1+random.IntN(60), 1+random.IntN(60)))
			device.add(&pages, atlases[len(atlases)-1])
		}
		if device.holds(&pages, atlases...); pages.Count() > 1 {
			t.Fatalf("%d small atlases take %d pages", len(atlases), pages.Count())
		}
	}
	device.add(&pages, noise(0, 4, 4))
	pages.Close(device)
	device.holds(&pages)
}

func TestAPageIsUsedAgainAndShrinksWhenMostlyEmpty(t *testing.T) {
	device, pages := newMemoryDevice(t), &Pages[*image.RGBA]{}
	large, small := noise(1, 100, 128), noise(2, 16, 16)
	device.add(pages, large, small, large, small)
	if device.made != 1 || device.writes != 2 {
		t.Errorf("two atlases that fit one page took %d textures and %d writes", device.made, device.writes)
	}
	for i := range 100 {
		passing := noise(byte(i), 16, 16)
		device.add(pages, passing)
		pages.Forget(device, passing)
	}
	if device.holds(pages, large, small); pages.Bytes() != 4*128*128 {
		t.Errorf("atlases that came and went left a page of %d bytes", pages.Bytes())
	}
	pages.Forget(device, large)
	if device.holds(pages, small); pages.Bytes() != 4*16*16 {
		t.Errorf("one small atlas is left on a page of %d bytes", pages.Bytes())
	}
}

func TestAnAtlasTooLongForAPageHasItsOwn(t *testing.T) {
	device, pages := newMemoryDevice(t), &Pages[*image.RGBA]{}
	atlases := []*Atlas{noise(1, pageSide+2, 6), noise(2, 2, 2), noise(3, 8, 8)}
	device.add(pages, atlases...)
	if device.holds(pages, atlases...); pages.Count() != 2 || pages.Find(atlases[0]).Page.Size != image.Pt(pageSide+2, 6) {
		t.Errorf("there are %d pages, and the long atlas is on one of %v", pages.Count(), pages.Find(atlases[0]).Page.Size)
	}
}

func TestAPageOutlastsAFailureToReplaceIt(t *testing.T) {
	device, pages := newMemoryDevice(t), &Pages[*image.RGBA]{}
	small, middling, large := noise(1, 8, 8), noise(2, 64, 64), noise(3, 256, 256)
	device.add(pages, small, middling)
	device.failure = errors.New("out of memory")
	if err := pages.Add(device, large); !errors.Is(err, device.failure) || pages.Find(large).Page != nil {
		t.Errorf("growing gave %v", err)
	}
	device.holds(pages, small, middling)
	pages.Forget(device, middling)
	device.holds(pages, small)
	device.failure = nil
	device.add(pages, large)
	device.holds(pages, small, large)
}
