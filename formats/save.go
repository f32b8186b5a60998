package formats

import (
	"bytes"
	"crypto/rand"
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

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

// Save writes the effect to disk as Hibana's JSON, with each distinct image
// beside it as a PNG: "fire.json" has "fire.image1.png" and so on. Files of
// those names are replaced, once all the new ones are written in full. The
// pixels of an *ebiten.Image can be read only while the game runs. The error
// is an [*Error].
func Save(path string, effect *particles.Effect) error {
	files, err := encode(filepath.Base(path), effect)
	if err == nil {
		err = replaceAll(filepath.Dir(path), files)
	}
	if err != nil {
		return inFile(path, err)
	}
	return nil
}

type file struct {
	name string
	data []byte
}

// encode returns the images and then the effect file, so that one who watches
// the effect file never finds an image missing.
func encode(name string, effect *particles.Effect) ([]file, error) {
	var field *particles.FieldError
	if errors.As(effect.Validate(), &field) {
		return nil, &Error{Field: field.Field, Reason: field.Reason, Err: field}
	}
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
	images := imageFiles{stem: strings.TrimSuffix(name, filepath.Ext(name))}
	for i, n := range root.Get("layers").Items {
		layer := &effect.Layers[i]
		images.add(n, "sprite", layer.Sprite)
		images.add(n.Get("shape"), "image", layer.Shape.Image)
		images.add(n.Get("flipbook"), "motion", layer.Flipbook.Motion)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	if text = root.JSON(); len(text) > MaxFileSize {
		return nil, errTooLarge
	}
	return append(images.files, file{name, text}), nil
}

type imageFiles struct {
	stem   string
	files  []file
	pixels int
}

// add names the image's file under the key.
func (f *imageFiles) add(parent *document.Node, key string, img image.Image) {
	if img == nil || parent.Err() != nil {
		return
	}
	data, err := encodePNG(img)
	if err != nil {
		parent.Line = 0 // of no file
		parent.Get(key).FailWith(particles.ErrInvalid, "%v", err)
		return
	}
	i := slices.IndexFunc(f.files, func(f file) bool { return bytes.Equal(f.data, data) })
	if i < 0 {
		i = len(f.files)
		f.files = append(f.files, file{fmt.Sprintf("%s.image%d.png", f.stem, i+1), data})
		f.pixels += img.Bounds().Dx() * img.Bounds().Dy()
	}
	if named := parent.Add(document.Quoted, key, f.files[i].name, 0); f.pixels > MaxPixels {
		named.Exceed(tooManyPixels, MaxPixels)
	}
}

func encodePNG(img image.Image) (data []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its pixels cannot be read: %v", cause)
		}
	}()
	var buffer bytes.Buffer
	err = png.Encode(&buffer, straight(img))
	return buffer.Bytes(), err
}

// replaceAll leaves the old files whole if a new one cannot be written.
func replaceAll(folder string, files []file) error {
	suffix := "." + rand.Text()[:8] + ".tmp"
	for _, f := range files {
		target := filepath.Join(folder, f.name)
		if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
			return &Error{Reason: fmt.Sprintf("%q is there already, and is not a plain file", f.name), Err: fs.ErrExist}
		}
		defer func() { _ = os.Remove(target + suffix) }()
		if err := os.WriteFile(target+suffix, f.data, 0o666); err != nil {
			return err
		}
	}
	for _, f := range files {
		target := filepath.Join(folder, f.name)
		if err := os.Rename(target+suffix, target); err != nil {
			return err
		}
	}
	return nil
}
