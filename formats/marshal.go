package formats

import (
	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/particles"
)

// Marshal is [Save] for where there is no disk, as in a browser. It returns the
// contents, by name, of the files that Save would write into an empty folder.
// name is the effect file's, such as "fire.json". The error is an [*Error].
func Marshal(name string, effect *particles.Effect) (files map[string][]byte, err error) {
	// The effect's name is taken first, so that no other file gets it.
	files = map[string][]byte{name: nil}
	images := &imageFiles{stem: imageStem(name), names: map[clone.Fingerprint]string{}, pixels: map[string]int{}, memory: files}
	if files[name], err = encode(effect, images); err != nil {
		return nil, inFile(name, err)
	}
	return files, nil
}

// IsNative reports whether a file's contents are Hibana's own JSON, valid or not.
// It is false of another tool's file, and of JSON that cannot be parsed: a program
// should not [Save] over either.
func IsNative(data []byte) bool {
	text := document.Decode(data)
	if len(data) > MaxFileSize || !document.LooksLikeJSON(text) {
		return false
	}
	root, err := document.ParseJSON(text)
	return err == nil && root.Has("layers")
}
