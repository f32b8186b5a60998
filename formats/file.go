package formats

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/particles"
)

// A File is an effect file that may be edited while a game runs, together with the
// files that it names. Give it to the Watch of a system in package emitters. It
// belongs to one system, or one goroutine.
type File struct {
	fsys    fs.FS
	name    string
	options Options

	stamps  map[string]stamps // of each path that the last Load looked at, found or not
	loaded  bool              // some Load has succeeded
	lacking []string          // why the last good effect lacks images
}

// NewFile takes the arguments of [Load], and reads nothing yet.
func NewFile(fsys fs.FS, name string, options *Options) *File {
	f := &File{fsys: fsys, name: name}
	if options != nil {
		f.options = *options
		f.options.Sprites = slices.Clone(options.Sprites)
	}
	return f
}

// Load is [Load], and each of its warnings is a [Warning]. But once it has succeeded, an
// image that has since gone missing or corrupt is an error and not a warning, because it
// may be only half saved.
func (f *File) Load() (effect *particles.Effect, warnings []error, err error) {
	f.stamps = map[string]stamps{}
	var fsys fs.FS
	if f.fsys != nil {
		fsys = stampingFS{f.fsys, f.stamps}
	}
	effect, all, err := Load(fsys, f.name, &f.options)
	if err != nil {
		return nil, nil, err
	}
	var lacking []string
	for _, w := range all {
		if w.Kind == WarnImage {
			if f.loaded && !slices.Contains(f.lacking, w.Reason) {
				reason := strings.TrimSuffix(w.Reason, ", and is left out")
				return nil, nil, &Error{File: w.File, Line: w.Line, Field: w.Field, Reason: reason, Err: ErrMalformed}
			}
			lacking = append(lacking, w.Reason)
		}
		warnings = append(warnings, w)
	}
	f.loaded, f.lacking = true, lacking
	return effect, warnings, nil
}

// Changed says that some file differs, in size or time, from when Load read it, and
// that none differs from the last call. So a save is not read while it is being
// written. It opens no file, if the file system has a Stat of its own.
func (f *File) Changed() bool {
	changed, settled := false, true
	for name, s := range f.stamps {
		now := stampOf(f.fsys, name)
		changed, settled = changed || now != s.read, settled && now == s.seen
		f.stamps[name] = stamps{s.read, now}
	}
	return changed && settled
}

// A stamp changes when its file does. That of a folder or a missing file is zero.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
	exists         bool
}

// stamps are a file's from just before it was read, and from the latest look.
type stamps struct{ read, seen stamp }

func stampOf(fsys fs.FS, name string) stamp {
	info, err := fs.Stat(fsys, name)
	if err != nil || info.IsDir() {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), info.Mode(), true}
}

// A stampingFS notes the stamp of each path that is looked at in it.
type stampingFS struct {
	fsys   fs.FS
	stamps map[string]stamps
}

func (s stampingFS) note(name string) {
	if _, known := s.stamps[name]; !known {
		now := stampOf(s.fsys, name)
		s.stamps[name] = stamps{now, now}
	}
}

func (s stampingFS) Open(name string) (fs.File, error) {
	s.note(name)
	return s.fsys.Open(name)
}

func (s stampingFS) Stat(name string) (fs.FileInfo, error) {
	s.note(name)
	return fs.Stat(s.fsys, name)
}

func (s stampingFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(s.fsys, name) }
