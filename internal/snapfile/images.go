package snapfile

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"image"
	"io"
)

// The images section is one DEFLATE stream of every image's pixels, in order. Each
// byte is stored as its difference from the same channel of the pixel before it in
// the image, which makes smooth sprites far smaller.

const pixelBytes = 4

func (m *Image) bytes() int { return pixelBytes * m.Width * m.Height }

func (m *Image) setPixels(pixels []byte) {
	m.Pixels = &image.RGBA{Pix: pixels, Stride: pixelBytes * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
}

func (s *Scene) imageBytes() (size int64) {
	for i := range s.Images {
		size += int64(s.Images[i].bytes())
	}
	return size
}

// checkPackedBytes refuses a section that cannot hold the images, so that
// unpacking allocates nothing for a false claim.
func (s *Scene) checkPackedBytes(packed int64) error {
	const bestRatio = 1032 // of DEFLATE
	size := s.imageBytes()
	if err := Within("pixels of images", size/pixelBytes, MaxPixels); err != nil {
		return err
	}
	if size > bestRatio*packed || packed > 2*size+64*min(size, 1) {
		return fmt.Errorf("%w: the section %q has %d bytes, for %d of pixels", ErrCount, imagesTag, packed, size)
	}
	return nil
}

func (s *Scene) packImages() []byte {
	if len(s.Images) == 0 {
		return nil
	}
	// The level is valid and a bytes.Buffer takes all, so nothing here can fail.
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.BestSpeed)
	var differences []byte
	for _, img := range s.Images {
		pixels := img.Pixels.Pix
		differences = append(differences[:0], pixels...)
		for i := pixelBytes; i < len(pixels); i++ {
			differences[i] -= pixels[i-pixelBytes]
		}
		_, _ = deflater.Write(differences)
	}
	_ = deflater.Close()
	return packed.Bytes()
}

// unpackImages never inflates more than the sizes in the header, and one byte.
func (s *Scene) unpackImages() error {
	if s.packed == nil {
		return nil
	}
	packed := bytes.NewReader(s.packed)
	s.packed = nil
	inflater := flate.NewReader(packed)
	for i := range s.Images {
		pixels := make([]byte, s.Images[i].bytes())
		if _, err := io.ReadFull(inflater, pixels); err != nil {
			return fmt.Errorf("%w: images[%d] cannot be inflated: %w", ErrCount, i, err)
		}
		for j := pixelBytes; j < len(pixels); j++ {
			pixels[j] += pixels[j-pixelBytes]
		}
		s.Images[i].setPixels(pixels)
	}
	if _, err := io.ReadFull(inflater, make([]byte, 1)); !errors.Is(err, io.EOF) || packed.Len() > 0 {
		return fmt.Errorf("%w: the section %q does not end with its last image", ErrCount, imagesTag)
	}
	return nil
}
