package main

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

const (
	loopFrames = 42
	// fadeFrames after the loop's end are faded into its start.
	fadeFrames    = 8
	ticksPerFrame = 2
	// frameDelay is in hundredths of a second: the nearest to ticksPerFrame.
	frameDelay = 3
)

// crop is the part of the example's picture that is kept.
var crop = image.Rect(90, 40, 870, 540)

// encodeFire films the fire example.
func encodeFire(w io.Writer) error {
	folder, err := os.MkdirTemp("", "hibana-gallery")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	frames := make([]*image.RGBA, loopFrames+fadeFrames)
	example := exec.Command("go", "run", "./examples/fire", "-backend", "cpu", "-seed", "1",
		"-frames", strconv.Itoa(len(frames)*ticksPerFrame), "-film", folder, "-screenshot", filepath.Join(folder, "last.png"))
	if output, err := example.CombinedOutput(); err != nil {
		return fmt.Errorf("running the example: %w\n%s", err, output)
	}
	for i := range frames {
		if frames[i], err = readCropped(filepath.Join(folder, fmt.Sprintf("%04d.png", (i+1)*ticksPerFrame))); err != nil {
			return err
		}
	}
	return gif.EncodeAll(w, animate(closeLoop(frames, fadeFrames), frameDelay))
}

func readCropped(path string) (*image.RGBA, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	whole, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	frame := image.NewRGBA(image.Rectangle{Max: crop.Size()})
	draw.Draw(frame, frame.Rect, whole, crop.Min, draw.Src)
	return frame, nil
}

// closeLoop fades the last few frames into the first few, and drops them. The
// fade comes last, so that a still of the first frame is sharp.
func closeLoop(frames []*image.RGBA, overlap int) []*image.RGBA {
	loop := frames[:len(frames)-overlap]
	for i, after := range frames[len(loop):] {
		for at, value := range loop[i].Pix {
			loop[i].Pix[at] = byte((int(value)*(i+1) + int(after.Pix[at])*(overlap-i)) / (overlap + 1))
		}
	}
	return slices.Concat(loop[overlap:], loop[:overlap])
}
