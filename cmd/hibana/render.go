package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/atomicfile"
	"github.com/hibana-go/hibana/internal/render/palette"
	"github.com/hibana-go/hibana/particles"
)

// Limits on what render is asked for.
const (
	maxSide    = 8192    // pixels, of a frame or a sheet
	maxPixels  = 1 << 28 // in all frames together
	maxFrames  = 4096
	maxSeconds = particles.MaxLife
)

// A pair is a flag such as 640x480. One number stands for both.
type pair struct{ image.Point }

// String implements flag.Value.
func (p *pair) String() string { return fmt.Sprintf("%dx%d", p.X, p.Y) }

// Set implements flag.Value.
func (p *pair) Set(text string) error {
	first, second, two := strings.Cut(strings.Replace(strings.ToLower(text), "×", "x", 1), "x")
	if !two {
		second = first
	}
	p.X, _ = strconv.Atoi(first)
	p.Y, _ = strconv.Atoi(second)
	if min(p.X, p.Y) < 1 || max(p.X, p.Y) > maxSide {
		return fmt.Errorf("must be two numbers from 1 to %d, such as 8x4", maxSide)
	}
	return nil
}

// seconds is a flag that may be left out, and is then below zero.
func seconds(flags *flag.FlagSet, target *float64, name, usage string) {
	*target = -1
	flags.Func(name, usage, func(text string) (err error) {
		if *target, err = strconv.ParseFloat(strings.TrimSuffix(text, "s"), 64); err != nil || !(*target >= 0 && *target <= maxSeconds) {
			return fmt.Errorf("must be from 0 to %d seconds", maxSeconds)
		}
		return nil
	})
}

// A shoot is what render is asked for.
type shoot struct {
	out          string
	size, sheet  pair
	at, duration float64
	zoom         float64
	fps          int
	seed         uint64
	backdrop     backdrop
}

func defineRender(flags *flag.FlagSet) func(console, []string) error {
	var s shoot
	flags.StringVar(&s.out, "o", "", "the .png or .gif `file` to write")
	flags.Var(&s.size, "size", "a frame's `WxH` in pixels (default 512x512, or 128x128 in a sheet)")
	flags.Var(&s.sheet, "sheet", "make the PNG a sprite sheet of `COLUMNSxROWS` frames")
	seconds(flags, &s.at, "at", "the `seconds` into the effect of a still, or of the start (default: chosen to suit)")
	seconds(flags, &s.duration, "duration", "the `seconds` that a GIF or a sheet covers (default: all of a one-shot, or about 3)")
	flags.Float64Var(&s.zoom, "zoom", 0, "a `factor`, where 1 is the size in a game (default: to fit)")
	flags.IntVar(&s.fps, "fps", 25, "a GIF's frames a second, up to 50")
	flags.Uint64Var(&s.seed, "seed", 0, "another `number` gives other particles")
	flags.Var(&s.backdrop, "backdrop", "a `name`: "+backdropNames+" (default dark, or none in a sheet)")
	options, limit := importFlags(flags), limitFlag(flags)
	return func(c console, files []string) error {
		if err := s.settle(); err != nil {
			return err
		}
		meter, stop := startProgress(c.err, "reading")
		defer stop()
		c.err = meter
		source, err := c.read(files[0], *options)
		if err != nil {
			return err
		}
		if err := checkCost(source.effect, *limit); err != nil {
			return fmt.Errorf("%s: %w", files[0], err)
		}
		if err := source.prepareOutput(s.out); err != nil {
			return err
		}
		data, err := s.render(c, source.effect, meter)
		if err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(s.out, data); err != nil {
			return fmt.Errorf("%s: %w", s.out, err)
		}
		return nil
	}
}

func (s *shoot) isGIF() bool { return strings.EqualFold(filepath.Ext(s.out), ".gif") }

func (s *shoot) isSheet() bool { return s.sheet.X > 0 }

// settle checks the flags against one another, and fills in defaults.
func (s *shoot) settle() error {
	if s.size.X == 0 {
		if s.size.Point = image.Pt(512, 512); s.isSheet() {
			s.size.Point = image.Pt(128, 128)
		}
	}
	if s.isSheet() {
		s.backdrop = cmp.Or(s.backdrop, none)
	}
	switch {
	case !s.isGIF() && !strings.EqualFold(filepath.Ext(s.out), ".png"):
		return usageError("needs -o with the name of a .png or .gif file")
	case s.isGIF() && s.isSheet():
		return usageError("a -sheet is a .png, not a .gif")
	case s.isGIF() && s.backdrop == none:
		return usageError("a GIF has no soft edges, so it needs a -backdrop other than none")
	case !(s.zoom >= 0 && s.zoom <= 1000):
		return usageError("-zoom must be from 0 to 1000")
	case s.fps < 1 || s.fps > 50:
		return usageError("-fps must be from 1 to 50")
	case s.duration == 0, s.duration > 0 && !s.isGIF() && !s.isSheet():
		return usageError("-duration must be above 0, and is for a .gif or a -sheet; -at picks the moment of a still")
	case max(s.sheet.X*s.size.X, s.sheet.Y*s.size.Y) > maxSide:
		return usageError(fmt.Sprintf("a sheet of %v frames of %v is past the limit of %d pixels a side", &s.sheet, &s.size, maxSide))
	}
	return nil
}

// period is what the flags make of the effect's best period.
func (s *shoot) period(effect *particles.Effect) period {
	p := bestPeriod(effect)
	if s.at >= 0 {
		if p.once && s.at < p.length {
			p.length -= s.at
		}
		p.start = s.at
	}
	if s.duration > 0 {
		p.length, p.once = s.duration, false
	}
	return p
}

// frames returns the moments of a GIF's or a sheet's frames.
func (s *shoot) frames(p period) ([]float64, error) {
	count := s.sheet.X * s.sheet.Y
	if s.isGIF() {
		count = max(int(math.Ceil(p.length*float64(s.fps)-1e-9)), 1)
		p.length = float64(count) / float64(s.fps)
	}
	if count > maxFrames || int64(count)*int64(s.size.X*s.size.Y) > maxPixels {
		return nil, usageError(fmt.Sprintf("%d frames of %v are past the limit of %d frames or %d pixels", count, &s.size, maxFrames, maxPixels))
	}
	return p.moments(count), nil
}

// plan returns the moments to draw, and how to frame them.
func (s *shoot) plan(effect *particles.Effect, meter *progress) (moments []float64, seen framing, err error) {
	const probes = 32 // moments that framing looks at
	p, still := s.period(effect), !s.isGIF() && !s.isSheet()
	if _, err := s.frames(p); err != nil {
		return nil, seen, err
	}
	seen.fullest = s.at
	if !still || s.at < 0 {
		if seen, err = frame(effect, s.seed, p.moments(probes), meter.of("framing")); err != nil {
			return nil, seen, err
		}
	}
	if still {
		moments = []float64{seen.fullest}
		seen, err = frame(effect, s.seed, moments, meter.of("framing the still"))
		return moments, seen, err
	}
	if p.once && seen.visible { // few particles live their longest
		p.length = seen.last - p.start
	}
	moments, err = s.frames(p)
	return moments, seen, err
}

func (s *shoot) render(c console, effect *particles.Effect, meter *progress) ([]byte, error) {
	moments, seen, err := s.plan(effect, meter)
	if err != nil {
		return nil, err
	}
	if !seen.visible {
		c.complain("warning: nothing is visible at %.3g s\n", moments[len(moments)-1])
	}
	const mostZoom = 4 // sprites blur beyond it
	zoom := cmp.Or(s.zoom, min(fit(seen.box, s.size.Point), mostZoom))
	options := emitters.DrawOptions{GeoM: camera(seen.box, zoom, s.size.Point)}
	behind := s.backdrop.orDefault(effect).image(s.size.Point)
	canvas, film := image.NewRGBA(behind.Rect), s.film()
	err = play(effect, s.seed, moments, meter.of("rendering"), func(stage *stage, i int) error {
		copy(canvas.Pix, behind.Pix)
		err := stage.fx.Render(canvas, &options)
		film.add(i, canvas)
		return err
	})
	meter.of("encoding")
	var data bytes.Buffer
	err = errors.Join(err, film.encode(&data))
	return data.Bytes(), err
}

// A film gathers frames into a file.
type film interface {
	add(i int, frame *image.RGBA)
	encode(w *bytes.Buffer) error
}

func (s *shoot) film() film {
	if s.isGIF() {
		return &animation{fps: s.fps}
	}
	columns, rows := max(s.sheet.X, 1), max(s.sheet.Y, 1)
	return sheet{image.NewRGBA(image.Rect(0, 0, columns*s.size.X, rows*s.size.Y)), columns}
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
