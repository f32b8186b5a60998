package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/atomicfile"
)

func defineConvert(flags *flag.FlagSet) func(console, []string) error {
	out := flags.String("o", "", "the .json `file` to write")
	options := importFlags(flags)
	return func(c console, files []string) error {
		if !strings.EqualFold(filepath.Ext(*out), ".json") {
			return usageError("needs -o with the name of a .json file")
		}
		if !utf8.ValidString(filepath.Base(*out)) {
			return usageError(fmt.Sprintf("-o %q is not UTF-8, so the file could not be read again", *out))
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
// effect came from. It finds what it can of a bad path before the work is done.
func (s source) prepareOutput(out string) error {
	if err := s.wouldOverwrite(out); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return err
	}
	if _, _, err := atomicfile.Resolve(out); err != nil {
		return fmt.Errorf("%s: %w", out, err)
	}
	return nil
}
