package main

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func readPNG(name string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(name)))))
}

// drawn is the part of an area that differs clearly from the image's corner.
func drawn(img image.Image, area image.Rectangle) (box image.Rectangle) {
	behind, _, _, _ := img.At(0, 0).RGBA()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if red, _, _, _ := img.At(x, y).RGBA(); red > behind+0x1000 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// shot is one light that crosses 300 pixels, far from its emitter, after a wait.
const shot = `{"layers": [{"delay": 1, "bursts": [{"count": 1}], "life": 1, "speed": 300, "size": 80, "blend": "additive",
	"shape": {"offset": {"x": 9000, "y": -500}}}]}`

func TestStillsAreFramed(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws a hundred frames")
	}
	for name, text := range map[string]string{
		"a late one-shot": shot,
		"a stream":        `{"layers": [{"rate": 200, "life": 2, "speed": 400, "radial": -300, "size": 30}]}`,
		"a trail":         `{"layers": [{"ratePerPixel": 1, "life": 3}]}`,
	} {
		workIn(t, "e.json", text)
		if _, errs := hibana(t, exitOK, "render e.json -o out/e.png -size 120x90"); strings.Contains(errs, "warning") {
			t.Error(errs)
		}
		img := readPNG("out/e.png")
		box := drawn(img, img.Bounds())
		if img.Bounds().Size() != image.Pt(120, 90) || !box.In(img.Bounds().Inset(1)) || box.Dx() < 90 && box.Dy() < 65 {
			t.Errorf("%s takes %v of %v", name, box, img.Bounds())
		}
	}
}

func TestAnEmptyPictureIsWarnedOf(t *testing.T) {
	workIn(t, "e.json", shot)
	_, errs := hibana(t, exitOK, "render -size 16 -at 0.5 -o e.png e.json")
	contains(t, errs, "nothing is visible at 0.5 s")
}

func TestSheet(t *testing.T) {
	workIn(t, "e.json", shot)
	hibana(t, exitOK, "render -sheet 3x2 -size 100x40 -zoom 0.25 -at 1 -duration 0.96 -o e.png e.json")
	img := readPNG("e.png")
	if _, _, _, alpha := img.At(0, 0).RGBA(); alpha != 0 || img.Bounds().Size() != image.Pt(300, 80) {
		t.Fatalf("the sheet is %v, with an alpha of %d behind", img.Bounds(), alpha)
	}
	last := 0
	for i := range 6 {
		corner := image.Pt(i%3*100, i/3*40)
		box := drawn(img, image.Rect(0, 0, 100, 40).Add(corner)).Sub(corner)
		// 300 px/s for 0.16 s, at a quarter size.
		if moved := box.Min.X - last; box.Empty() || i > 0 && (moved < 11 || moved > 13) {
			t.Errorf("frame %d is at %v, after %d", i, box, last)
		}
		last = box.Min.X
	}
}

func TestGIF(t *testing.T) {
	workIn(t, "e.json", endless, "shot.json", shot)
	hibana(t, exitOK, "render -size 48 -fps 30 -duration 1 -backdrop #102030 -o e.GIF e.json")
	film := must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile("e.GIF")))))
	total := 0
	for i, frame := range film.Image {
		total += film.Delay[i]
		if frame.At(0, 0) != (color.RGBA{0x10, 0x20, 0x30, 255}) || drawn(frame, frame.Rect).Empty() {
			t.Errorf("frame %d has %v behind, and draws %v", i, frame.At(0, 0), drawn(frame, frame.Rect))
		}
	}
	if len(film.Image) != 30 || total != 100 {
		t.Errorf("%d frames last %d hundredths, want 30 and 100", len(film.Image), total)
	}
}

func TestProgressComesWithinTwoSecondsThoughTheWorkIsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var errs strings.Builder
		meter, stop := startProgress(&errs, "reading")
		after := func(wait time.Duration, want string) {
			time.Sleep(wait)
			meter.mutex.Lock()
			defer meter.mutex.Unlock()
			if errs.String() != want {
				t.Errorf("got %q, want %q", &errs, want)
			}
		}
		report := meter.of("rendering")
		after(time.Second, "")
		after(900*time.Millisecond, "rendering: 0%\n")
		report(0.4)
		after(2*time.Second, "rendering: 0%\nrendering: 40%\n")
		stop()
		after(time.Minute, "rendering: 0%\nrendering: 40%\n")
	})
}
