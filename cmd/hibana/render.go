package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hibana-go/hibana/internal/atomicfile"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/particles"
)

// maxSeconds is the limit on -at and -duration.
const maxSeconds = particles.MaxLife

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
	if min(p.X, p.Y) < 1 || max(p.X, p.Y) > film.MaxSide {
		return fmt.Errorf("must be two numbers from 1 to %d, such as 8x4", film.MaxSide)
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
	backdrop     film.Backdrop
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
	flags.Var(&s.backdrop, "backdrop", "a `name`: "+film.BackdropNames+" (default dark, or none in a sheet)")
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
		s.backdrop = cmp.Or(s.backdrop, film.None)
	}
	switch {
	case !s.isGIF() && !strings.EqualFold(filepath.Ext(s.out), ".png"):
		return usageError("needs -o with the name of a .png or .gif file")
	case s.isGIF() && s.isSheet():
		return usageError("a -sheet is a .png, not a .gif")
	case s.isGIF() && s.backdrop == film.None:
		return usageError("a GIF has no soft edges, so it needs a -backdrop other than none")
	case !(s.zoom >= 0 && s.zoom <= 1000):
		return usageError("-zoom must be from 0 to 1000")
	case s.fps < 1 || s.fps > 50:
		return usageError("-fps must be from 1 to 50")
	case s.duration == 0, s.duration > 0 && !s.isGIF() && !s.isSheet():
		return usageError("-duration must be above 0, and is for a .gif or a -sheet; -at picks the moment of a still")
	}
	return nil
}

func (s *shoot) render(c console, effect *particles.Effect, meter *progress) ([]byte, error) {
	plan := film.Shoot{
		GIF: s.isGIF(), Size: s.size.Point, Sheet: s.sheet.Point, At: s.at, Duration: s.duration,
		Zoom: s.zoom, FPS: s.fps, Seed: s.seed, Backdrop: s.backdrop,
	}
	take, err := plan.Render(effect, meter.of)
	var limit film.LimitError
	if errors.As(err, &limit) {
		return nil, usageError(limit)
	}
	if err == nil && !take.Visible {
		c.complain("warning: nothing is visible at %.3g s\n", take.End)
	}
	return take.Data, err
}
