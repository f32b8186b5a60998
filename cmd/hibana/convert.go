package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"

	"github.com/hibana-go/hibana/formats"
)

func defineConvert(flags *flag.FlagSet) func(console, []string) error {
	out := flags.String("o", "", "the .json `file` to write")
	options := importFlags(flags)
	return func(c console, files []string) error {
		if !strings.EqualFold(filepath.Ext(*out), ".json") {
			return usageError("needs -o with the name of a .json file")
		}
		s, err := c.read(files[0], *options)
		if err != nil {
			return err
		}
		if err := s.prepareOutput(*out); err != nil {
			return err
		}
		return formats.Save(*out, s.effect)
	}
}

// prepareOutput makes the folder for a file, which must not be one that the
// effect came from.
func (s source) prepareOutput(out string) error {
	if err := s.wouldOverwrite(out); err != nil {
		return err
	}
	return os.MkdirAll(filepath.Dir(out), 0o777)
}
