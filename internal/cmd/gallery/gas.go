package main

import (
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"golang.org/x/image/draw"
)

const (
	// gasLeadIn is the ticks for which the room burns before it is filmed.
	gasLeadIn = 225
	// The film has fewer and smaller frames than the fire's, since nearly every pixel changes.
	gasFrames, gasFadeFrames, gasTicksPerFrame, gasFrameDelay = 30, 5, 3, 5
)

var gasCrop, gasSize = image.Rect(0, 60, 960, 510), image.Rect(0, 0, 640, 300)

// encodeGas films the gas example.
func encodeGas(w io.Writer) error {
	folder, err := os.MkdirTemp("", "hibana-gallery")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	frames, saved := make([]*image.RGBA, gasFrames+gasFadeFrames), filepath.Join(folder, "room.sbxstate")
	for _, flags := range [][]string{
		{"-frames", strconv.Itoa(gasLeadIn), "-save", saved},
		{"-frames", strconv.Itoa(len(frames) * gasTicksPerFrame), "-load", saved, "-film", folder},
	} {
		arguments := append([]string{"run", "./examples/gas", "-backend", "cpu", "-screenshot", filepath.Join(folder, "last.png")}, flags...)
		if output, err := exec.Command("go", arguments...).CombinedOutput(); err != nil {
			return fmt.Errorf("running the example: %w\n%s", err, output)
		}
	}
	for i := range frames {
		file, err := os.Open(filepath.Join(folder, fmt.Sprintf("%04d.png", (i+1)*gasTicksPerFrame)))
		if err != nil {
			return err
		}
		whole, err := png.Decode(file)
		if _ = file.Close(); err != nil {
			return err
		}
		frames[i] = image.NewRGBA(gasSize)
		draw.BiLinear.Scale(frames[i], gasSize, whole, gasCrop, draw.Src, nil)
	}
	return gif.EncodeAll(w, animate(closeLoop(frames, gasFadeFrames), gasFrameDelay))
}
