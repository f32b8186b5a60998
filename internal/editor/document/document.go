// Package document is an effect as the editor's page holds it, and what the page
// needs of the library: the table that its form is made from, and exports. It runs
// both in the server and in the browser.
package document

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/formats"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// A Document is an effect with its images.
type Document struct {
	// Effect is Hibana's JSON, with no short forms. Its image fields hold keys of Images.
	Effect json.RawMessage `json:"effect"`
	// Images are PNG files. A key is a hash of the contents, so layers can move
	// between documents with no renaming.
	Images map[string][]byte `json:"images"`
	// Warnings are those of the file that the effect came from.
	Warnings []string `json:"warnings,omitzero"`
	// LostImages says that the file names images which could not be read.
	LostImages bool `json:"lostImages,omitzero"`
	// View is where in the world the effect shows, if that is known.
	View *emitters.Bounds `json:"view,omitzero"`
}

// Of makes the document of a valid effect.
func Of(effect *particles.Effect) (*Document, error) {
	const name = "effect.json"
	files, err := formats.Marshal(name, effect)
	if err != nil {
		return nil, err
	}
	// The file says where each image is. It may leave out what the page must keep.
	text, err := json.Marshal(effect)
	var tree, saved map[string]any
	if err := errors.Join(err, json.Unmarshal(text, &tree), json.Unmarshal(files[name], &saved)); err != nil {
		return nil, err
	}
	d := &Document{Images: map[string][]byte{}}
	for path := range fields.Images(effect) {
		from, member := locate(saved, path)
		if file, named := from[member].(string); named {
			holder, _ := locate(tree, path)
			key := fmt.Sprintf("%.10x", sha256.Sum256(files[file]))
			holder[member], d.Images[key] = key, files[file]
		}
	}
	d.Effect, err = json.Marshal(tree)
	return d, err
}

// locate follows a path such as "layers[1].shape.image" through decoded JSON. It
// returns the object that holds the last member, or nil, and that member's name.
func locate(tree map[string]any, path string) (holder map[string]any, member string) {
	steps := strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) })
	var at any = tree
	for _, step := range steps[:len(steps)-1] {
		switch node := at.(type) {
		case map[string]any:
			at = node[step]
		case []any:
			at = nil
			if i, err := strconv.Atoi(step); err == nil && i < len(node) {
				at = node[i]
			}
		}
	}
	holder, _ = at.(map[string]any)
	return holder, steps[len(steps)-1]
}

// Open reads a file in any format that package formats does.
func Open(fsys fs.FS, name string, options *formats.Options) (*Document, error) {
	effect, warnings, err := formats.Load(fsys, name, options)
	if err != nil {
		return nil, err
	}
	d, err := Of(effect)
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		d.Warnings = append(d.Warnings, warning.String())
		d.LostImages = d.LostImages || warning.Kind == formats.WarnImage
	}
	return d, nil
}

// Folder makes a file system of files' contents, by name.
func Folder(files map[string][]byte) fs.FS {
	folder := fstest.MapFS{}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return folder
}

// OpenImage reads an image in any format that an effect file may name. It
// returns a document with that one image.
func OpenImage(data []byte) (*Document, error) {
	d, err := Open(Folder(map[string][]byte{"e": []byte(`{"layers": [{"sprite": "image"}]}`), "image": data}), "e", nil)
	var located *formats.Error
	if errors.As(err, &located) {
		return nil, errors.New(strings.TrimPrefix(located.Reason, `"image" `))
	}
	if err == nil && d.LostImages {
		_, reason, _ := strings.Cut(d.Warnings[0], `"image" `)
		reason, _, _ = strings.Cut(reason, ", and is left out")
		return nil, errors.New(reason)
	}
	return d, err
}

// Images holds decoded images, by their keys in documents. Effects that are decoded
// with the same Images share them, so a system does not read their pixels again.
type Images map[string]image.Image

// Add decodes PNG files, within the limits on one effect's images.
func (images Images) Add(files map[string][]byte) error {
	pixels := 0
	for key, data := range files {
		if images[key] != nil {
			continue
		}
		size, err := png.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			return fmt.Errorf("image %q: %w", key, err)
		}
		if pixels += size.Width * size.Height; max(size.Width, size.Height) > particles.MaxImageSide || pixels > formats.MaxPixels {
			return fmt.Errorf("image %q is past the limit of %d pixels a side, or %d in all", key, particles.MaxImageSide, formats.MaxPixels)
		}
		decoded, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return fmt.Errorf("image %q: %w", key, err)
		}
		images[key] = decoded
	}
	return nil
}

// Decode returns the valid effect that a [Document]'s Effect describes.
func (images Images) Decode(text json.RawMessage) (*particles.Effect, error) {
	var tree map[string]any
	if len(text) > formats.MaxFileSize || bytes.Count(text, []byte(",")) > formats.MaxValues {
		return nil, fmt.Errorf("%w: it has over %d bytes or %d values", formats.ErrLimit, formats.MaxFileSize, formats.MaxValues)
	}
	if err := json.Unmarshal(text, &tree); err != nil {
		return nil, err
	}
	if layers, _ := tree["layers"].([]any); len(layers) > particles.MaxLayers { // before each takes a Layer's memory
		return nil, &particles.FieldError{Field: "layers", Reason: fmt.Sprintf("has %d, but the limit is %d", len(layers), particles.MaxLayers)}
	}
	effect := &particles.Effect{}
	if err := json.Unmarshal(text, effect); err != nil {
		return nil, err
	}
	for path, target := range fields.Images(effect) {
		holder, member := locate(tree, path)
		if key, named := holder[member].(string); named {
			if *target = images[key]; *target == nil {
				return nil, &particles.FieldError{Field: path, Reason: "is an image that the editor no longer has"}
			}
		}
	}
	if err := effect.Validate(); err != nil {
		return nil, err
	}
	return effect, nil
}

// Decode returns the document's effect.
func (d *Document) Decode() (*particles.Effect, error) {
	images := Images{}
	if err := images.Add(d.Images); err != nil {
		return nil, err
	}
	return images.Decode(d.Effect)
}

// Pack returns an effect as one file: its JSON, or if that names other files, a
// zip archive of them all.
func Pack(stem string, effect *particles.Effect) (name string, data []byte, err error) {
	files, err := formats.Marshal(stem+".json", effect)
	if len(files) <= 1 {
		return stem + ".json", files[stem+".json"], err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return "", nil, err
		}
		_, _ = entry.Write(files[name]) // Close reports a failure
	}
	err = archive.Close()
	return stem + ".zip", packed.Bytes(), err
}

// OpenFiles opens the effect among files that a user has picked or dropped: an
// effect file with any images that it names, or a zip archive of those. It
// returns the effect file's name too.
func OpenFiles(files map[string][]byte) (name string, d *Document, err error) {
	folder := Folder(files)
	for name, data := range files {
		if len(files) == 1 && bytes.HasPrefix(data, []byte("PK\x03\x04")) {
			if folder, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
				return "", nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	const mostTried = 64
	var others, pictures []string
	_ = fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error { // what cannot be listed is not there
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			if IsImageName(path) {
				pictures = append(pictures, path)
			} else {
				others = append(others, path)
			}
		}
		return nil
	})
	failure := errors.New("there is no effect file among those")
	for i, name := range others[:min(len(others), mostTried)] {
		d, err := Open(folder, name, nil)
		if err == nil && (len(d.Images) == 0 || d.LostImages) && len(pictures) > 0 {
			// Files from pixi's editor name no images, so those that came along are used.
			if with, err := Open(folder, name, &formats.Options{Sprites: pictures}); err == nil {
				d = with
			}
		}
		if err == nil {
			return name, d, nil
		}
		if i == 0 || errors.Is(failure, formats.ErrFormat) { // an atlas's error says less than the effect's
			failure = err
		}
	}
	return "", nil, failure
}

// IsImageName reports whether a file's extension is that of an image.
func IsImageName(name string) bool {
	extension := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	return slices.Contains([]string{"png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff"}, extension)
}
