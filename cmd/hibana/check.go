package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/editor/film"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

func defineCheck(flags *flag.FlagSet) func(console, []string) error {
	strict := flags.Bool("strict", false, "fail on warnings too")
	options, limit := importFlags(flags), limitFlag(flags)
	return func(c console, files []string) (result error) {
		for _, path := range files {
			summary, warnings, err := c.check(path, *options, *limit)
			switch {
			case err != nil:
				c.complain("error: %v\n", err)
				result = errReported
			case warnings == 0:
				c.print("%s: ok, %s\n", path, summary)
			case *strict:
				result = errReported
			default:
				c.print("%s: ok, %s, %s\n", path, summary, counted(int64(warnings), "warning"))
			}
		}
		return result
	}
}

func (c console) check(path string, options formats.Options, limit uint) (summary string, warnings int, err error) {
	if isSnapshot(path) || strings.EqualFold(filepath.Ext(path), ".sbxstate") {
		header, err := readHeader(path)
		if err != nil {
			return "", 0, err
		}
		if _, err := fromFile(path, snapshot.Read); err != nil {
			return "", 0, err
		}
		return "a snapshot of " + counted(header.Particles, "particle"), 0, nil
	}
	s, err := c.read(path, options)
	if err != nil {
		return "", 0, err
	}
	if err := checkStart(s.effect, limit); err != nil {
		return "", 0, fmt.Errorf("%s: %w", path, err)
	}
	return counted(int64(len(s.effect.Layers)), "layer"), len(s.warnings), nil
}

// checkStart plays the effect, since a system refuses some that are valid.
func checkStart(effect *particles.Effect, limit uint) error {
	if err := checkCost(effect, limit); err != nil {
		return err
	}
	s, err := film.NewStage(effect, 0)
	if err != nil {
		return err
	}
	return s.System.Close()
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
