//go:build !js

package demo

import (
	"bytes"
	"image"
	"image/png"
	"os"

	"github.com/hibana-go/hibana/emitters"
)

const (
	framesToSettle = 0
	staysOpen      = false
)

func particlesAreLate(*emitters.System) bool { return false }

func savePicture(file string, picture image.Image) error {
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(file, encoded.Bytes(), 0o644)
}

func galleryPage(*Demo) frontend { return nil }
