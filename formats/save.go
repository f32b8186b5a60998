package formats

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/internal/atomicfile"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// Save writes the effect to disk as Hibana's JSON, with each distinct image
// beside it as a PNG: "fire.json" has "fire.image1.png" and so on.
//
// The effect file is replaced whole or not at all. It keeps its permissions,
// and a symbolic link to it is followed. No image file is ever changed or
// removed, since another effect may name it: one that already holds the image is
// used, and otherwise the first free number.
//
// The pixels of an *ebiten.Image can be read only while the game runs. The error
// is an [*Error].
func Save(path string, effect *particles.Effect) error {
	if err := save(path, effect); err != nil {
		return inFile(path, err)
	}
	return nil
}

// save writes the effect file last, so that replacing it is the one step that
// changes what a reader sees.
func save(path string, effect *particles.Effect) (err error) {
	images, err := newImageFiles(path)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			images.removeCreated()
		}
	}()
	text, err := encode(effect, images)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, text)
}

// encode returns the text of an effect's file, and stores the files that it names.
func encode(effect *particles.Effect, images *imageFiles) ([]byte, error) {
	var field *particles.FieldError
	if errors.As(effect.Validate(), &field) {
		return nil, &Error{Field: field.Field, Reason: field.Reason, Err: field}
	}
	effect = withShadersToSave(effect, images.folders)
	text, err := json.Marshal(struct {
		Version int `json:"version"`
		*particles.Effect
	}{version, effect})
	if err != nil {
		return nil, err
	}
	root, err := document.ParseJSON(string(text))
	if err != nil {
		return nil, err
	}
	for field, img := range fields.Images(effect) {
		if *img == nil {
			continue
		}
		name, err := images.nameOf(field, *img)
		if err != nil {
			return nil, err
		}
		dot := strings.LastIndexByte(field, '.')
		root.Find(field[:dot]).Add(document.Quoted, field[dot+1:], name, 0)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	if text = root.JSON(); len(text) > MaxFileSize {
		return nil, errTooLarge
	}
	return text, nil
}

// imageFiles are those of one effect that is being saved.
type imageFiles struct {
	// folders has the effect file's. If the file is a link into another folder,
	// it can be opened from either, so both get the images.
	folders []string
	stem    string
	names   map[clone.Fingerprint]string // spares encoding one image for every layer
	pixels  map[string]int               // by name
	created []string                     // paths
	memory  map[string][]byte            // if it is not nil, it takes the disk's place
}

func newImageFiles(path string) (*imageFiles, error) {
	target, _, err := atomicfile.Resolve(path)
	if err != nil {
		return nil, err
	}
	folder, name := filepath.Split(path)
	if folder, err = filepath.EvalSymlinks(folder + "."); err != nil {
		return nil, err
	}
	return &imageFiles{
		folders: slices.Compact([]string{folder, filepath.Dir(target)}), stem: imageStem(name),
		names: map[clone.Fingerprint]string{}, pixels: map[string]int{},
	}, nil
}

// imageStem is an effect file's name without its extension, and without what a
// reader would trim or take for a folder.
func imageStem(name string) string {
	const longest = 200 // bytes, which leaves room in the usual 255
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	stem = document.Trim(strings.ToValidUTF8(stem[:min(len(stem), longest)], ""))
	return strings.Map(func(r rune) rune {
		if r == '\\' || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, stem)
}

// nameOf returns the name of a file that holds the image of a field.
func (f *imageFiles) nameOf(field string, img image.Image) (name string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Error{Field: field, Reason: fmt.Sprint("its pixels cannot be read: ", cause), Err: particles.ErrInvalid}
		}
	}()
	key := clone.FingerprintOf(&img)
	if name, known := f.names[key]; known {
		return name, nil
	}
	var data bytes.Buffer
	if err := png.Encode(&data, straight(img)); err != nil {
		return "", err
	}
	for number, stored := 1, false; !stored; number++ {
		name = fmt.Sprintf("%s.image%d.png", f.stem, number)
		if stored, err = f.store(name, data.Bytes()); err != nil {
			return "", err
		}
	}
	f.names[key], f.pixels[name] = name, fields.BoundsOf(img).Dx()*fields.BoundsOf(img).Dy()
	total := 0
	for _, pixels := range f.pixels {
		total += pixels
	}
	if total > MaxPixels {
		return "", &Error{Field: field, Reason: fmt.Sprintf(tooManyPixels, MaxPixels), Err: ErrLimit}
	}
	return name, nil
}

// store makes a name hold the data in every folder, unless it holds something
// else in any.
func (f *imageFiles) store(name string, data []byte) (stored bool, err error) {
	if f.memory != nil {
		held, taken := f.memory[name]
		if !taken {
			f.memory[name] = data
		}
		return !taken || bytes.Equal(held, data), nil
	}
	var missing []string
	for _, folder := range f.folders {
		path := filepath.Join(folder, name)
		if _, err := os.Lstat(path); err != nil {
			missing = append(missing, path)
		} else if !holds(path, data) {
			return false, nil
		}
	}
	for _, path := range missing {
		// An empty file claims the name, against another Save in the same folder.
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			if holds(path, data) { // the two folders are one, under two names
				continue
			}
			return false, nil
		} else if err != nil {
			return false, err
		}
		f.created = append(f.created, path)
		if err := errors.Join(claim.Close(), atomicfile.WriteBytes(path, data)); err != nil {
			return false, err
		}
	}
	return true, nil
}

func holds(path string, data []byte) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	found, err := os.ReadFile(path)
	return err == nil && bytes.Equal(found, data)
}

func (f *imageFiles) removeCreated() {
	for _, path := range f.created {
		_ = os.Remove(path)
	}
}
