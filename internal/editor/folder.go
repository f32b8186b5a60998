package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/atomicfile"
	"github.com/hibana-go/hibana/internal/editor/document"
	"github.com/hibana-go/hibana/presets"
)

// A Folder is where the editor opens and saves effects. Nothing outside it is read
// or written, even through a link.
type Folder struct {
	dir     string
	root    *os.Root
	file    string // what to open first, which need not exist yet
	preset  string // or else this
	options formats.Options
	saving  sync.Mutex
	named   namedFiles
}

// OpenFolder returns the folder of what was named on the command line: a file, a
// file to be made, a folder or a preset. options are for imports.
func OpenFolder(target string, options formats.Options) (*Folder, error) {
	f := &Folder{dir: ".", options: options}
	info, err := os.Stat(target)
	switch {
	case target == "":
	case err == nil && info.IsDir():
		f.dir = target
	case err == nil || errors.Is(err, fs.ErrNotExist) && isJSON(target):
		resolved, _, err := atomicfile.Resolve(target) // a link to an effect stands for the effect
		if err != nil {
			return nil, fmt.Errorf("%s: %w", target, err)
		}
		f.dir, f.file = filepath.Dir(resolved), filepath.Base(resolved)
	case slices.Contains(presets.Names(), strings.ToLower(target)):
		f.preset = strings.ToLower(target)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: is neither a file nor a preset; the name of a new effect ends in .json", target)
	default:
		return nil, err
	}
	if f.dir, err = filepath.Abs(f.dir); err != nil {
		return nil, err
	}
	if f.root, err = os.OpenRoot(f.dir); err != nil {
		return nil, err
	}
	return f, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

func isJSON(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") }

// A session tells the page where it is.
type session struct {
	Folder string `json:"folder"`
	File   string `json:"file"`
	Preset string `json:"preset"`
	// Files are those in the folder that may be effects.
	Files []string `json:"files"`
}

func (f *Folder) session() (session, error) {
	const mostFiles = 1000
	s := session{Folder: f.dir, File: f.file, Preset: f.preset, Files: []string{}}
	entries, err := fs.ReadDir(f.root.FS(), ".")
	for _, entry := range entries {
		extension := strings.ToLower(filepath.Ext(entry.Name()))
		if !entry.IsDir() && slices.Contains([]string{".json", ".pex", ".plist", ".p"}, extension) && len(s.Files) < mostFiles {
			s.Files = append(s.Files, entry.Name())
		}
	}
	return s, err
}

// read returns a file's contents, and its version, which changes when it or a file
// that it names does. That is "" if it does not exist.
func (f *Folder) read(name string) (data []byte, version string, err error) {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return nil, "", fmt.Errorf("%q is not the name of a file in the editor's folder", name)
	}
	switch info, err := f.root.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, "", nil
	case err != nil:
		return nil, "", err
	case !info.Mode().IsRegular():
		return nil, "", fmt.Errorf("%s is not a plain file", name)
	case info.Size() > formats.MaxFileSize:
		return nil, "", fmt.Errorf("%s is larger than the limit of %d MiB", name, formats.MaxFileSize>>20)
	}
	if data, err = f.root.ReadFile(name); err != nil {
		return nil, "", err
	}
	return data, f.named.version(f.root.FS(), name, data), nil
}

func (f *Folder) version(name string) (string, error) {
	_, version, err := f.read(name)
	return version, err
}

// opened is a file as the page gets it.
type opened struct {
	// Document is nil if the file does not exist yet.
	Document *document.Document `json:"document"`
	Version  string             `json:"version"`
	// Native says that it is Hibana's JSON, so that it may be saved over.
	Native bool `json:"native"`
}

func (f *Folder) open(name string) (opened, error) {
	// The version is taken first. If the file then changes, the page will see that it has.
	data, version, err := f.read(name)
	if err != nil || version == "" {
		return opened{}, err
	}
	d, err := document.Open(f.root.FS(), name, &f.options)
	return opened{d, version, formats.IsNative(data)}, err
}

// A conflictError says that a file is not as the page last saw it.
type conflictError struct{ name, version string }

func (e *conflictError) Error() string { return e.name + " has changed on disk" }

// save writes an effect if its file still has the given version, and returns the new one.
func (f *Folder) save(name, version string, d *document.Document) (string, error) {
	effect, err := d.Decode()
	if err != nil {
		return "", err
	}
	f.saving.Lock()
	defer f.saving.Unlock()
	old, current, err := f.read(name)
	switch {
	case err != nil:
		return "", err
	case !isJSON(name):
		return "", fmt.Errorf("%s does not end in .json", name)
	case len(strings.TrimSpace(string(old))) > 0 && !formats.IsNative(old):
		return "", fmt.Errorf("%s is not Hibana's JSON, or cannot be parsed, so it is not overwritten; save under another name", name)
	case current != "" && current != version:
		return "", &conflictError{name, current}
	}
	// Images are written beside a link's target too, and read has kept that within the folder.
	if err := formats.Save(filepath.Join(f.dir, name), effect); err != nil {
		return "", err
	}
	return f.version(name)
}
