package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"

	"github.com/hibana-go/hibana/internal/testutil"
	"github.com/hibana-go/hibana/presets"
)

func TestAnimationPlaysBackItsFrames(t *testing.T) {
	var frames []*image.RGBA
	for n := range 6 {
		frame := image.NewRGBA(image.Rect(0, 0, 128, 64))
		for i := range 128 * 64 {
			x, y := i%128, i/128
			frame.SetRGBA(x, y, color.RGBA{byte(2 * x), byte(y + x/64*n*20), 30, 255})
		}
		frames = append(frames, frame)
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, animate(frames, frameDelay)); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil || len(film.Image) != len(frames) || film.LoopCount != 0 {
		t.Fatalf("the file does not loop through every frame: %v", err)
	}
	screen := image.NewRGBA(frames[0].Rect)
	for n, frame := range film.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		if mean, _ := testutil.Difference(screen, frames[n]); mean > 3 {
			t.Errorf("frame %d is out by a mean of %.1f/255", n, mean)
		}
	}
}

func TestEveryPresetHasAPose(t *testing.T) {
	for _, name := range presets.Names() {
		if _, posed := poses[name]; !posed {
			t.Errorf("%s has none", name)
		}
	}
}
