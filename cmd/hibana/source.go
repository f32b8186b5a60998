package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/presets"
)

// importFlags adds the flags of every command that reads an effect.
func importFlags(flags *flag.FlagSet) *formats.Options {
	options := &formats.Options{}
	flags.BoolVar(&options.FlipY, "flip-y", false, "turn a .pex or .plist effect upside down")
	flags.Func("sprite", "use this `image` for an imported effect; give it again for a random mix", func(path string) error {
		options.Sprites = append(options.Sprites, path)
		return nil
	})
	return options
}

// A source is an effect as it was read.
type source struct {
	path     string
	effect   *particles.Effect
	warnings []formats.Warning
	// touched is every path on disk that was looked at, found or not, as it was
	// just before.
	touched map[string]stamp
}

// A stamp changes when its file does. That of a missing file is zero.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// changed reports whether reading again could give another result.
func (s source) changed() bool {
	for path, was := range s.touched {
		if stampOf(path) != was {
			return true
		}
	}
	return false
}

// readSource reads a file or, if there is none of that name, a preset. The
// source says what was touched even on an error.
func readSource(path string, options formats.Options) (source, error) {
	s := source{path: path, touched: map[string]stamp{path: stampOf(path)}}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		if effect, found := presets.ByName(path); found {
			return source{effect: effect}, nil
		}
		if errors.Is(err, fs.ErrNotExist) && filepath.Ext(path) == "" {
			return s, fmt.Errorf("%s: is neither a file nor a preset; \"hibana -h\" lists the presets", path)
		}
	}
	root, name := rootOf(path)
	fsys := watchedFS{root, s.touched, map[string]string{}}
	options.Sprites = fsys.mount(options.Sprites)
	var err error
	s.effect, s.warnings, err = formats.Load(fsys, name, &options)

	// Messages name the file as it was typed.
	for i := range s.warnings {
		s.warnings[i].File = path
	}
	var located *formats.Error
	if errors.As(err, &located) {
		located.File = path
		if errors.Is(err, formats.ErrFormat) && isSnapshot(path) {
			located.Reason = `is a snapshot, not an effect; try "hibana inspect"`
		}
	}
	return s, err
}

// rootOf returns the folder that an effect's images must be within, and the
// file's name there: the working directory, or the file's own folder if it is
// elsewhere.
func rootOf(path string) (root, name string) {
	here, _ := os.Getwd()
	absolute, _ := filepath.Abs(path)
	if relative, err := filepath.Rel(here, absolute); err == nil && filepath.IsLocal(relative) {
		return here, filepath.ToSlash(relative)
	}
	return filepath.Dir(path), filepath.Base(path)
}

// A watchedFS is a folder that notes what is opened in it.
type watchedFS struct {
	root    string
	touched map[string]stamp
	mounted map[string]string // paths from the command line, which may be anywhere
}

// mount returns names within the file system for paths on disk.
func (w watchedFS) mount(paths []string) []string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = path // if there is no such file, it may be beside the effect
		if w.touched[path] = stampOf(path); w.touched[path] != (stamp{}) {
			names[i] = fmt.Sprintf("-sprite %d: %s", i+1, filepath.Base(path))
			w.mounted[names[i]] = path
		}
	}
	return names
}

// locate notes a name as touched, and returns the folder and name to open.
func (w watchedFS) locate(name string) (fs.FS, string) {
	if path, ok := w.mounted[name]; ok {
		return os.DirFS(filepath.Dir(path)), filepath.Base(path)
	}
	path := filepath.Join(w.root, filepath.FromSlash(name))
	w.touched[path] = stampOf(path)
	return os.DirFS(w.root), name
}

func (w watchedFS) Open(name string) (fs.File, error) {
	folder, name := w.locate(name)
	return folder.Open(name)
}

// Stat does not open the file, which would wait for ever on a named pipe.
func (w watchedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.locate(name)) }

// wouldOverwrite returns an error if out is a file that the effect came from.
func (s source) wouldOverwrite(out string) error {
	target, err := os.Stat(out)
	for path := range s.touched {
		if info, missing := os.Stat(path); err == nil && missing == nil && !info.IsDir() && os.SameFile(info, target) && (sameFile(path, s.path) || !isEffect(path)) {
			return fmt.Errorf("%s: the effect was read from this file, so it is not overwritten; choose another -o", out)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isEffect tells an earlier conversion, which the search for an atlas opens, from an
// image or an atlas.
func isEffect(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	_, _, err := formats.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path), nil)
	return err == nil
}

// read is readSource for a command that reads once.
func (c console) read(path string, options formats.Options) (source, error) {
	s, err := readSource(path, options)
	for _, warning := range s.warnings {
		c.complain("warning: %v\n", warning)
	}
	return s, err
}
