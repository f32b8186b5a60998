// Package film plays an effect with no window, finds where and when it is best
// seen, and draws it as a still, a GIF or a sprite sheet. The editor and the
// hibana command share it.
package film

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"slices"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render/palette"
	"github.com/hibana-go/hibana/particles"
)

// Limits on a shoot.
const (
	MaxSide   = 8192    // pixels, of a frame or a sheet
	maxPixels = 1 << 28 // in all frames together
	maxFrames = 4096
)

// A LimitError says that a shoot asks for too much.
type LimitError string

// Error implements error.
func (e LimitError) Error() string { return string(e) }

// A Shoot describes a picture of an effect. It is a still unless GIF or Sheet is set.
type Shoot struct {
	GIF bool
	// Size is a frame's, in pixels. Sheet is a sprite sheet's columns and rows.
	Size, Sheet image.Point
	// At and Duration are in seconds. Below zero, they are chosen to suit.
	At, Duration float64
	// Zoom is 1 for the size in a game. Zero fits the effect to the frame.
	Zoom     float64
	FPS      int
	Seed     uint64
	Backdrop Backdrop
	// Probes is how many moments framing looks at. Zero means 32.
	Probes int
	// Draw draws a frame. Nil is [emitters.System.Render], which cannot run a layer's shader.
	Draw func(*emitters.System, *image.RGBA, *emitters.DrawOptions) error
}

// Progress starts a task, and returns what is told the fraction of it that is done.
type Progress func(task string) func(done float64)

// Quietly is the Progress that tells nobody.
func Quietly(string) func(float64) { return func(float64) {} }

// A Take is the result of a shoot.
type Take struct {
	// Data is a PNG or GIF file.
	Data []byte
	Framing
	// End is the moment of the last frame, in seconds.
	End float64
}

func (s *Shoot) isSheet() bool { return s.Sheet.X > 0 }

// period is what the shoot makes of the effect's best period.
func (s *Shoot) period(effect *particles.Effect) Period {
	p := BestPeriod(effect)
	if s.At >= 0 {
		if p.Once && s.At < p.Length {
			p.Length -= s.At
		}
		p.Start = s.At
	}
	if s.Duration > 0 {
		p.Length, p.Once = s.Duration, false
	}
	return p
}

// frames returns the moments of a GIF's or a sheet's frames.
func (s *Shoot) frames(p Period) ([]float64, error) {
	if max(s.Sheet.X*s.Size.X, s.Sheet.Y*s.Size.Y) > MaxSide {
		return nil, LimitError(fmt.Sprintf("a sheet of %dx%d frames of %dx%d is past the limit of %d pixels a side", s.Sheet.X, s.Sheet.Y, s.Size.X, s.Size.Y, MaxSide))
	}
	count := s.Sheet.X * s.Sheet.Y
	if s.GIF {
		count = max(int(math.Ceil(p.Length*float64(s.FPS)-1e-9)), 1)
		p.Length = float64(count) / float64(s.FPS)
	}
	if count > maxFrames || int64(count)*int64(s.Size.X*s.Size.Y) > maxPixels {
		return nil, LimitError(fmt.Sprintf("%d frames of %dx%d are past the limit of %d frames or %d pixels", count, s.Size.X, s.Size.Y, maxFrames, maxPixels))
	}
	return p.Moments(count), nil
}

// plan returns the moments to draw, and how to frame them.
func (s *Shoot) plan(effect *particles.Effect, progress Progress) (moments []float64, seen Framing, err error) {
	probes := cmp.Or(s.Probes, 32)
	p, still := s.period(effect), !s.GIF && !s.isSheet()
	if _, err := s.frames(p); err != nil {
		return nil, seen, err
	}
	seen.fullest = s.At
	if !still || s.At < 0 {
		if seen, err = Frame(effect, s.Seed, p.Moments(probes), progress("framing")); err != nil {
			return nil, seen, err
		}
	}
	if still {
		moments = []float64{seen.fullest}
		seen, err = Frame(effect, s.Seed, moments, progress("framing the still"))
		return moments, seen, err
	}
	if p.Once && seen.Visible { // few particles live their longest
		p.Length = seen.last - p.Start
	}
	moments, err = s.frames(p)
	return moments, seen, err
}

// Render plays the effect on the CPU, and draws it.
func (s *Shoot) Render(effect *particles.Effect, progress Progress) (Take, error) {
	moments, seen, err := s.plan(effect, progress)
	if err != nil {
		return Take{}, err
	}
	const mostZoom = 4 // sprites blur beyond it
	zoom := cmp.Or(s.Zoom, min(Fit(seen.Box, s.Size), mostZoom))
	options := emitters.DrawOptions{GeoM: Camera(seen.Box, zoom, s.Size)}
	behind := s.Backdrop.OrDefault(effect).Image(s.Size)
	drawFrame := s.Draw
	if drawFrame == nil {
		drawFrame = (*emitters.System).Render
	}
	canvas, film := image.NewRGBA(behind.Rect), s.film()
	err = Play(effect, s.Seed, moments, progress("rendering"), func(stage *Stage, i int) error {
		copy(canvas.Pix, behind.Pix)
		err := drawFrame(stage.System, canvas, &options)
		film.add(i, canvas)
		return err
	})
	progress("encoding")
	var data bytes.Buffer
	err = errors.Join(err, film.encode(&data))
	return Take{data.Bytes(), seen, moments[len(moments)-1]}, err
}

// A film gathers frames into a file.
type film interface {
	add(i int, frame *image.RGBA)
	encode(w *bytes.Buffer) error
}

func (s *Shoot) film() film {
	if s.GIF {
		return &animation{fps: s.FPS}
	}
	columns, rows := max(s.Sheet.X, 1), max(s.Sheet.Y, 1)
	return sheet{image.NewRGBA(image.Rect(0, 0, columns*s.Size.X, rows*s.Size.Y)), columns}
}

// A sheet is frames in rows. A still is a sheet of one.
type sheet struct {
	pixels  *image.RGBA
	columns int
}

func (s sheet) add(i int, frame *image.RGBA) {
	corner := image.Pt(i%s.columns*frame.Rect.Dx(), i/s.columns*frame.Rect.Dy())
	draw.Draw(s.pixels, frame.Rect.Add(corner), frame, image.Point{}, draw.Src)
}

func (s sheet) encode(w *bytes.Buffer) error {
	// Added light has colour and no alpha, which a PNG cannot hold. With alpha
	// raised to match, it looks the same on black or when added.
	for pixel := range slices.Chunk(s.pixels.Pix, 4) {
		pixel[3] = slices.Max(pixel)
	}
	return png.Encode(w, s.pixels)
}

type animation struct {
	gif.GIF
	fps int
}

func (a *animation) add(i int, frame *image.RGBA) {
	// Delays are whole hundredths of a second, so the remainder is carried.
	a.Image, a.Delay = append(a.Image, palette.Quantise(frame)), append(a.Delay, (i+1)*100/a.fps-i*100/a.fps)
}

func (a *animation) encode(w *bytes.Buffer) error { return gif.EncodeAll(w, &a.GIF) }
