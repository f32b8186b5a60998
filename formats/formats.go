// Package formats reads and writes effect files. It reads Hibana's own JSON,
// Particle Designer and Starling .pex, cocos2d .plist, libGDX .p, and pixi
// particle-emitter JSON, telling them apart by content. It writes Hibana's.
//
// Its functions may be called from any goroutine.
package formats

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// Limits on files, beside those of package particles. A file past one is
// refused with [ErrLimit].
const (
	// MaxFileSize is the most bytes in an effect file, an image file, or an
	// embedded image once decompressed.
	MaxFileSize = 32 << 20
	// MaxDepth is the deepest nesting of JSON or XML.
	MaxDepth = document.MaxDepth
	// MaxValues is the most numbers, words, lists and objects in a file.
	MaxValues = document.MaxValues
	// MaxPixels is the most pixels in all of an effect's images together.
	MaxPixels = 16 * particles.MaxImageSide * particles.MaxImageSide
)

// Options adjust how another tool's file is imported. They do not affect
// Hibana's own files. Nil is the same as the zero value.
type Options struct {
	// FlipY turns a .pex or .plist effect upside down. Those files do not say
	// for certain which way y points. False follows their yCoordFlipped.
	FlipY bool
	// Sprites are image files to use in place of those that the file names;
	// each particle takes one at random. They are found as the file's own are.
	// Files from pixi's editor name none. Empty uses the file's.
	Sprites []string
}

// Load reads the effect file of the given name, and the images that it names,
// from fsys alone. The effect is valid. The warnings list what could not be
// carried over. The error is an [*Error].
func Load(fsys fs.FS, name string, options *Options) (*particles.Effect, []Warning, error) {
	l := &loader{fsys: fsys, name: name, images: map[string]decoded{}, folders: map[string]map[string]string{}}
	if options != nil {
		l.Options = *options
	}
	effect, err := l.load()
	if err != nil {
		return nil, nil, inFile(name, err)
	}
	return effect, l.warnings, nil
}

// A loader is the state of one call of Load.
type loader struct {
	Options
	fsys     fs.FS
	name     string
	warnings []Warning
	images   map[string]decoded           // by path
	folders  map[string]map[string]string // each folder's entries, by lower-case name
	pixels   int

	nearby     [][]string      // see nearbyFolders; nil until it is first needed
	useAtlases bool            // an image that is no file may be a frame of an atlas
	atlases    []*textureAtlas // those nearby; nil until they are first needed
}

func (l *loader) load() (*particles.Effect, error) {
	data, err := l.readFile(l.name)
	if err != nil {
		return nil, err
	}
	root, read, err := l.parse(data)
	if err != nil {
		return nil, err
	}
	effect := read(root)
	if err := root.Err(); err != nil {
		return nil, err
	}
	var field *particles.FieldError
	if errors.As(effect.Validate(), &field) {
		reason := field.Reason
		for _, warning := range l.warnings {
			if warning.Kind == WarnSuspect && warning.Field == field.Field { // it is the likely cause
				reason += " (it " + warning.Reason + ")"
			}
		}
		return nil, &Error{Line: root.Find(field.Field).Line, Field: field.Field, Reason: reason, Err: field}
	}
	return effect, nil
}

// A reader makes an effect of one format's tree, and leaves any failure there.
type reader func(root *document.Node) *particles.Effect

// parse tells the format from the content.
func (l *loader) parse(data []byte) (*document.Node, reader, error) {
	if document.IsBinaryPlist(data) {
		root, err := document.BinaryPlist(data)
		return root, l.importing(l.cocos), err
	}
	text := document.Decode(data)
	switch trimmed := document.Trim(text); {
	case trimmed == "":
		return nil, nil, &Error{Reason: "is empty", Err: ErrFormat}
	case trimmed[0] == '<':
		return l.parseXML(text)
	case looksLikeGDX(text):
		root, err := parseGDX(text)
		return root, l.importing(l.gdx), err
	case document.LooksLikeJSON(text):
		return l.parseJSON(text)
	}
	return nil, nil, unknownFormat("it is not JSON, XML or libGDX's text")
}

func (l *loader) parseXML(text string) (*document.Node, reader, error) {
	element, err := document.ParseXML(text)
	if err != nil {
		return nil, nil, err
	}
	switch document.Fold(element.Name) {
	case "particleemitterconfig":
		root, err := flattenPex(element)
		return root, l.importing(l.pex), err
	case "plist", "dict":
		root, err := document.Plist(element)
		return root, l.importing(l.cocos), err
	}
	return nil, nil, unknownFormat("its root element is " + document.Quote(element.Name) + ", not particleEmitterConfig or plist")
}

func (l *loader) parseJSON(text string) (*document.Node, reader, error) {
	root, err := document.ParseJSON(text)
	switch {
	case err != nil:
		return nil, nil, err
	case root.Has("layers"):
		return root, l.native, nil
	case root.Has("behaviors"), root.Has("lifetime"), root.Has("frequency"):
		return root, l.importing(l.pixi), nil
	case root.Has("version"):
		return root, l.native, nil
	}
	return nil, nil, unknownFormat(`it has neither Hibana's "layers" nor pixi's "lifetime"`)
}

func unknownFormat(why string) error {
	return &Error{Reason: "is not an effect file: " + why, Err: ErrFormat}
}

// importing adds what every import ends with.
func (l *loader) importing(read reader) reader {
	return func(root *document.Node) *particles.Effect {
		effect := read(root)
		if effect.Name == "" {
			effect.Name = strings.ToValidUTF8(strings.TrimSuffix(path.Base(l.name), path.Ext(l.name)), "")
		}
		tidy(effect)
		for member, meant := range root.Unread {
			if !l.warn(WarnUnknownField, member, "is not a known field, and is ignored%s", suggest(meant)) {
				break
			}
		}
		return effect
	}
}

func suggest(meant string) string {
	if meant == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", meant)
}

var errTooLarge = &Error{Reason: fmt.Sprintf("is larger than the limit of %d MiB", MaxFileSize>>20), Err: ErrLimit}

func (l *loader) readFile(name string) ([]byte, error) {
	if l.fsys == nil {
		return nil, &Error{Reason: "the file system is nil", Err: fs.ErrInvalid}
	}
	if !fs.ValidPath(name) {
		return nil, &Error{Reason: `is not a name in an fs.FS, which uses forward slashes and has no "..", "./" or leading "/"`, Err: fs.ErrInvalid}
	}
	file, err := l.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > MaxFileSize {
		return nil, errTooLarge
	}
	return readLimited(file)
}

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, errTooLarge
	}
	return data, err
}
