package formats

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // registered for image.Decode, as are the others
	_ "image/jpeg"
	_ "image/png"
	"io"
	"math"
	"strings"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

const tooManyPixels = "takes the effect's images past the limit of %d pixels"

// image returns the image that the file names at a node, or warns and returns nil.
func (l *loader) image(at *document.Node, name string) *image.NRGBA {
	img, err := l.imageFile(name)
	return l.report(at, document.Quote(name), img, err)
}

// report fails on an image past a limit, and warns of any other fault.
func (l *loader) report(at *document.Node, subject string, img *image.NRGBA, err error) *image.NRGBA {
	var limit *Error
	if errors.As(err, &limit) {
		at.Exceed("%s %s", subject, limit.Reason)
	} else if err != nil {
		l.warn(WarnImage, at, "%s %v, and is left out", subject, err)
	}
	return img
}

func (l *loader) imageFile(name string) (*image.NRGBA, error) {
	found, err := l.find(name)
	if err != nil {
		return nil, err
	}
	return l.imageAt(found)
}

// nearbyImage is imageFile that also looks in the folders round the effect file.
func (l *loader) nearbyImage(at *document.Node, name string) (*image.NRGBA, error) {
	found, err := l.find(name)
	if isNotFound(err) {
		if nearby, nearbyErr := l.findNearby(name); !isNotFound(nearbyErr) {
			if found, err = nearby, nearbyErr; err == nil && inOtherFolder(name, found) {
				l.warn(WarnApproximate, at, "%s is not found; %s is used, which may be another image", document.Quote(name), document.Quote(found))
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return l.imageAt(found)
}

// imageAt decodes the file at a path in the file system, once.
func (l *loader) imageAt(found string) (*image.NRGBA, error) {
	if known, ok := l.images[found]; ok {
		return known.img, known.err
	}
	data, err := l.readFile(found)
	if err != nil && !errors.Is(err, ErrLimit) {
		return nil, fmt.Errorf("cannot be read (%s)", inFile(found, err).Reason)
	} else if err != nil {
		return nil, err
	}
	img, err := l.decodeImage(data)
	l.images[found] = decoded{img, err}
	return img, err
}

type decoded struct {
	img *image.NRGBA
	err error
}

// embeddedImage decodes base64, of an image that is perhaps compressed.
func (l *loader) embeddedImage(text string) (*image.NRGBA, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, fmt.Errorf("is corrupt (%w)", err)
	}
	var r io.Reader = bytes.NewReader(data)
	switch {
	case bytes.HasPrefix(data, []byte{0x1F, 0x8B}):
		var unzipped *gzip.Reader
		if unzipped, err = gzip.NewReader(r); err == nil {
			unzipped.Multistream(false) // some exporters pad the end
			r = unzipped
		}
	case bytes.HasPrefix(data, []byte{0x78}):
		r, err = zlib.NewReader(r)
	}
	if err == nil {
		data, err = readLimited(r)
	}
	if errors.Is(err, ErrLimit) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("is corrupt (%w)", err)
	}
	return l.decodeImage(data)
}

func (l *loader) decodeImage(data []byte) (img *image.NRGBA, err error) {
	// Decoders outside the standard library have panicked on damaged files.
	defer func() {
		if cause := recover(); cause != nil {
			img, err = nil, fmt.Errorf("is corrupt (%v)", cause)
		}
	}()
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("is not a PNG, TIFF, JPEG, GIF, BMP or WebP image")
	case err != nil:
		return nil, fmt.Errorf("is corrupt (%w)", err)
	}
	if err := l.reserve(config.Width, config.Height); err != nil {
		return nil, err
	}
	source, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("is corrupt (%w)", err)
	}
	if fields.BoundsOf(source).Empty() {
		return nil, errors.New("has no pixels")
	}
	return straight(source), nil
}

// reserve counts an image against the limits, before it is made.
func (l *loader) reserve(width, height int) error {
	if max(width, height) > particles.MaxImageSide {
		return &Error{Reason: fmt.Sprintf("is %d×%d, but the limit is %d pixels a side", width, height, particles.MaxImageSide), Err: ErrLimit}
	}
	if l.pixels += width * height; l.pixels > MaxPixels {
		return &Error{Reason: fmt.Sprintf(tooManyPixels, MaxPixels), Err: ErrLimit}
	}
	return nil
}

// straight returns an image with the unpremultiplied pixels that a PNG holds.
// Premultiplying them again gives exactly the source's 8-bit values, which the
// standard conversion, by rounding down twice, does not.
func straight(source image.Image) *image.NRGBA {
	if img, ok := source.(*image.NRGBA); ok {
		return img
	}
	premultiplied := image.NewRGBA(image.Rectangle{Max: fields.BoundsOf(source).Size()})
	draw.Draw(premultiplied, premultiplied.Rect, source, fields.BoundsOf(source).Min, draw.Src)
	pix := premultiplied.Pix
	for i := 0; i < len(pix); i += 4 {
		alpha := uint32(pix[i+3])
		for c := i; c < i+3 && alpha > 0; c++ {
			want := min(uint32(pix[c]), alpha)
			value := (want*255 + alpha/2) / alpha
			if got := value * 0x101 * alpha / 0xFF >> 8; got < want {
				value++
			} else if got > want {
				value--
			}
			pix[c] = uint8(value)
		}
	}
	return (*image.NRGBA)(premultiplied)
}

// orNil keeps a nil pointer from becoming an image that is not nil.
func orNil(img *image.NRGBA) image.Image {
	if img == nil {
		return nil
	}
	return img
}

// A frameFit says how frames of different sizes share a sheet.
type frameFit bool

const (
	keepSize  frameFit = false // the tool scales each image by a factor
	sameWidth frameFit = true  // the tool draws each image at a given width
)

// sprites loads the named images, or those of the options in their place, and
// reports which it was.
func (l *loader) sprites(root *document.Node, names []*document.Node) (frames []*image.NRGBA, replaced bool) {
	add := func(at *document.Node, name string) {
		if name == "" || at.Err() != nil {
			return
		}
		img, err := l.nearbyImage(at, name)
		if l.useAtlases && isNotFound(err) {
			if frame, frameErr := l.atlasFrame(at, name); !isNotFound(frameErr) {
				img, err = frame, frameErr
			}
		}
		if l.report(at, document.Quote(name), img, err) != nil {
			frames = append(frames, img)
		}
	}
	for _, name := range l.Sprites {
		add(root, name)
	}
	if len(l.Sprites) > 0 {
		return frames, true
	}
	for _, name := range names {
		add(name, name.Literal())
	}
	return frames, false
}

// variants plays a sheet as a set of images, one for each particle.
var variants = particles.Flipbook{RandomStart: true, Hold: true}

// setFrames gives the layer a sprite of the frames, played as the book says,
// and returns a frame's width in pixels: 0 if there is none.
func (l *loader) setFrames(at *document.Node, layer *particles.Layer, frames []*image.NRGBA, book particles.Flipbook, fit frameFit) int {
	if len(frames) == 0 {
		return 0
	}
	if len(frames) == 1 {
		layer.Sprite = frames[0]
		return frames[0].Rect.Dx()
	}
	var cell image.Point
	for _, frame := range frames {
		cell.X = max(cell.X, frame.Rect.Dx())
	}
	sizes := make([]image.Point, len(frames))
	for i, frame := range frames {
		if sizes[i] = frame.Rect.Size(); fit == sameWidth {
			sizes[i] = sizes[i].Mul(cell.X).Div(sizes[i].X)
		}
		cell.Y = max(cell.Y, sizes[i].Y)
	}
	book.Frames = len(frames)
	book.Columns = min(book.Frames, particles.MaxImageSide/cell.X)
	book.Rows = int(math.Ceil(float64(book.Frames) / float64(book.Columns)))
	if err := l.reserve(book.Columns*cell.X, book.Rows*cell.Y); err != nil {
		l.report(at, "the sheet of these images", nil, err)
		return 0
	}
	sheet := image.NewRGBA(image.Rect(0, 0, book.Columns*cell.X, book.Rows*cell.Y))
	for i, frame := range frames {
		corner := image.Pt(i%book.Columns*cell.X, i/book.Columns*cell.Y).Add(cell.Sub(sizes[i]).Div(2))
		draw.ApproxBiLinear.Scale(sheet, image.Rectangle{corner, corner.Add(sizes[i])}, frame, frame.Rect, draw.Src, nil)
	}
	layer.Sprite, layer.Flipbook = straight(sheet), book
	return cell.X
}
