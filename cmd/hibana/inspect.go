package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/hibana-go/hibana/snapshot"
)

func defineInspect(flags *flag.FlagSet) func(console, []string) error {
	whole := flags.Bool("json", false, "print the whole header as JSON")
	return func(c console, files []string) error {
		header, err := readHeader(files[0])
		if err != nil {
			return err
		}
		if *whole {
			var text bytes.Buffer
			if err := json.Indent(&text, header.JSON, "", "  "); err != nil {
				return err
			}
			c.print("%s\n", bytes.TrimSpace(text.Bytes()))
		} else {
			c.summarise(header)
		}
		if info, err := os.Stat(files[0]); err == nil && info.Mode().IsRegular() && info.Size() != header.Bytes {
			c.complain("warning: %s has %d bytes, but its header says %d\n", files[0], info.Size(), header.Bytes)
		}
		return nil
	}
}

func (c console) summarise(header *snapshot.Header) {
	c.print("version    %d\nbytes      %d\nparticles  %d\n", header.Version, header.Bytes, header.Particles)
	if header.Species > 0 {
		size := fmt.Sprintf("%g x %g", header.Size.X, header.Size.Y)
		if header.Size.Z > 0 {
			size += fmt.Sprintf(" x %g", header.Size.Z)
		}
		c.print("species    %d\nworld      %s\n", header.Species, size)
		return
	}
	c.print("emitters   %d\n", len(header.Emitters))
	for _, name := range header.Emitters {
		if name != "" {
			c.print("  %q\n", name)
		}
	}
}

func readHeader(path string) (*snapshot.Header, error) { return fromFile(path, snapshot.ReadHeader) }

// fromFile decodes a file, and names it in any error.
func fromFile[T any](path string, decode func(io.Reader) (T, error)) (value T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer func() { _ = file.Close() }()
	if value, err = decode(bufio.NewReader(file)); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return value, err
}

// isSnapshot reports whether a file starts as a snapshot does, sound or not.
func isSnapshot(path string) bool {
	// Looking into a pipe would use up what the effect's reader needs.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	_, err := readHeader(path)
	return !errors.Is(err, snapshot.ErrMagic)
}
