package formats

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/particles"
)

// readShader fills in the source of a shader that names a file. n is the shader's node.
func (l *loader) readShader(n *document.Node, shader *particles.Shader) {
	named := n.Get("file")
	switch name := document.Quote(shader.File); {
	case shader.File == "":
		if strings.HasSuffix(strings.ToLower(document.Trim(shader.Source)), ".kage") && !strings.Contains(shader.Source, "\n") {
			n.Get("source").Fail(`is the shader's own text; to name a file, use "file"`)
		}
	case shader.Source != "":
		l.warn(WarnSuspect, named, "%s is not read, because the shader has a source too", name)
	default:
		text, err := l.shaderFile(shader.File)
		switch {
		case errors.Is(err, ErrLimit) || len(text) > particles.MaxShaderBytes:
			named.Exceed("%s is larger than the limit of %d KiB", name, particles.MaxShaderBytes>>10)
		case isNotFound(err):
			named.FailWith(fs.ErrNotExist, "%s %v", name, err)
		case err != nil:
			named.FailWith(err, "%s cannot be read (%s)", name, inFile(shader.File, err).Reason)
		case document.Trim(text) == "":
			named.Fail("%s is empty", name)
		}
		shader.Source = text
	}
}

// shaderFile finds a file as an image is found, and returns its text.
func (l *loader) shaderFile(name string) (string, error) {
	found, err := l.find(name)
	if err != nil {
		return "", err
	}
	data, err := l.readFile(found)
	return plainSpaces.Replace(document.Decode(data)), err
}

// plainSpaces mends code that was pasted from a web page. Kage has no strings, so these
// can only be spaces, or in comments.
var plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", " ", "\u200b", "", "\ufeff", "")

// withShadersToSave returns a copy of an effect in which each shader has either a file or
// a source. It keeps its file if that holds the source, as seen from each of the folders
// that the effect file will be in. Saving never changes a shader's file.
func withShadersToSave(effect *particles.Effect, folders []string) *particles.Effect {
	effect = clone.Of(effect)
	for i := range effect.Layers {
		shader := &effect.Layers[i].Shader
		differs := func(folder string) bool {
			l := &loader{fsys: os.DirFS(folder), folders: map[string]map[string]string{}}
			text, err := l.shaderFile(shader.File)
			return err != nil || text != shader.Source
		}
		if shader.File == "" || len(folders) == 0 || slices.ContainsFunc(folders, differs) {
			shader.File = ""
		} else {
			shader.Source = ""
		}
	}
	return effect
}
