package demo

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/hibana-go/hibana/emitters"
)

// defaultFrames is the ticks run for a picture when -frames is not given.
const defaultFrames = 180

const backendVariable = "HIBANA_BACKEND"

func (d *Demo) declareFlags() {
	flag.TextVar(&d.backend, "backend", emitters.BackendAuto, "`name` of the backend: auto, webgpu, kage or cpu")
	flag.Uint64Var(&d.Seed, "seed", 1, "seed of all randomness")
	flag.IntVar(&d.frames, "frames", defaultFrames, "run this many ticks, save the last one's picture, and exit")
	flag.StringVar(&d.file, "screenshot", d.Name+".png", "PNG `file` for that picture")
	flag.StringVar(&d.film, "film", "", "also save each tick's picture in this `folder`, as 0001.png and so on")
}

// parse sets flags from arguments. Its error is one line that says what the value must be,
// where package flag would print "parse error" and then the whole usage.
func parse(flags *flag.FlagSet, arguments []string) error {
	var refusal error
	quiet := flag.NewFlagSet("", flag.ContinueOnError)
	quiet.SetOutput(io.Discard)
	flags.VisitAll(func(f *flag.Flag) {
		declare, wanted := quiet.Func, ""
		switch f.Value.(flag.Getter).Get().(type) {
		case bool:
			declare, wanted = quiet.BoolFunc, "true or false"
		case int:
			wanted = "a whole number"
		case uint64:
			wanted = fmt.Sprint("a whole number from 0 to ", uint64(math.MaxUint64))
		case float64:
			wanted = "a number, such as 2.5"
		}
		declare(f.Name, "", func(value string) error {
			// A backend's own error names the flag and the choices.
			if refusal = flags.Set(f.Name, value); refusal != nil && wanted != "" {
				refusal = fmt.Errorf("-%s is %q, but must be %s", f.Name, value, wanted)
			}
			return refusal
		})
	})
	switch err := quiet.Parse(arguments); {
	case refusal != nil:
		return refusal
	case err != nil:
		return fmt.Errorf("%w; -help lists the flags", err)
	}
	return flags.Parse(append([]string{"--"}, quiet.Args()...))
}

// applyFlags checks the parsed flags, and works out what follows from them.
func (d *Demo) applyFlags() error {
	d.Interactive = true
	flag.Visit(func(f *flag.Flag) {
		d.Interactive = d.Interactive && f.Name != "frames" && f.Name != "screenshot" && f.Name != "film"
	})
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is not a flag; -help lists them", flag.Arg(0))
	case d.frames < 0:
		return fmt.Errorf("-frames is %d, but cannot be negative", d.frames)
	case d.file == "":
		return errors.New("-screenshot needs the name of a file")
	}
	if name := os.Getenv(backendVariable); strings.TrimSpace(name) != "" {
		if err := d.backend.UnmarshalText([]byte(name)); err != nil {
			return fmt.Errorf("%s: %w", backendVariable, err)
		}
	}
	d.forced = d.backend != emitters.BackendAuto
	// The variable would overrule the move from Kage to the CPU where there is no display.
	return os.Unsetenv(backendVariable)
}
