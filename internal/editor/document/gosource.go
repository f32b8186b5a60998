package document

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"go/format"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/particles"
)

// GoSource returns a file of the named package, with a function that returns the
// effect. Its images are in the file, so it needs nothing beside it.
func GoSource(effect *particles.Effect, pkg string, comments Comments) ([]byte, error) {
	if !token.IsIdentifier(pkg) || pkg == "_" {
		return nil, fmt.Errorf("%q cannot be the name of a Go package", pkg)
	}
	d, err := Of(effect)
	if err != nil {
		return nil, err
	}
	function := identifier(effect.Name)
	w := goWriter{comments: comments, private: "image" + function}
	if err := json.Unmarshal(d.Effect, &w.tree); err != nil {
		return nil, err
	}
	value := w.value(fields.Of[particles.Effect](), reflect.ValueOf(effect).Elem(), "", true)

	var file strings.Builder
	fmt.Fprintf(&file, "package %s\n\nimport (\n", pkg)
	if len(w.images) > 0 {
		file.WriteString("\"encoding/base64\"\n\"image\"\n\"image/png\"\n\"strings\"\n\"sync\"\n\n")
	}
	fmt.Fprintf(&file, "%q\n)\n\n", reflect.TypeFor[particles.Effect]().PkgPath())
	fmt.Fprintf(&file, "// %s returns an effect that was made in Hibana's editor.\nfunc %[1]s() *particles.Effect {\nreturn &%s\n}\n", function, value)
	if len(w.images) > 0 {
		fmt.Fprintf(&file, goDecoder, w.private)
	}
	for i, key := range w.images {
		fmt.Fprintf(&file, "\nvar %s_%d = %[1]s(`\n", w.private, i+1)
		for line := range slices.Chunk(d.Images[key], 90) {
			file.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
		}
		file.WriteString("`)\n")
	}
	return format.Source([]byte(file.String()))
}

const goDecoder = `
// %s returns a function that decodes a PNG the first time it is called.
func %[1]s(encoded string) func() image.Image {
	return sync.OnceValue(func() image.Image {
		decoded, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
		if err != nil {
			panic(err)
		}
		return decoded
	})
}
`

// identifier makes an exported name of an effect's: "blue flame" gives BlueFlame.
func identifier(name string) string {
	var joined []rune
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		joined = append(joined, letters...)
	}
	if !token.IsExported(string(joined)) {
		return "Effect" + string(joined)
	}
	return string(joined)
}

// A goWriter turns values into Go expressions.
type goWriter struct {
	comments Comments
	tree     map[string]any // the effect's document, which has its images' keys
	images   []string       // the keys of those used so far
	private  string         // starts the file's unexported names, so that two files can share a package
}

// value returns the expression for a field at a path. Unless typed, a composite
// literal leaves out its type, as an entry of a list may.
func (w *goWriter) value(f *fields.Field, v reflect.Value, path string, typed bool) string {
	var items []string
	switch f.Kind {
	case fields.Number:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case fields.Choice:
		if constants := w.comments.Constants[f.Type.Name()]; len(constants) == len(f.Choices) {
			return "particles." + constants[v.Int()].Name
		}
		return strconv.FormatInt(v.Int(), 10)
	case fields.Integer:
		return fmt.Sprint(v.Interface())
	case fields.Flag:
		return strconv.FormatBool(v.Bool())
	case fields.Text:
		return strconv.Quote(v.String())
	case fields.Image:
		holder, member := locate(w.tree, path)
		key, _ := holder[member].(string)
		if !slices.Contains(w.images, key) {
			w.images = append(w.images, key)
		}
		return fmt.Sprintf("%s_%d()", w.private, slices.Index(w.images, key)+1)
	case fields.Optional:
		if f.Elem.Kind == fields.Struct {
			return "&" + w.value(f.Elem, v.Elem(), path, true)
		}
		return fmt.Sprintf("&[]%v{%s}[0]", f.Elem.Type, w.value(f.Elem, v.Elem(), path, false))
	case fields.List:
		for i := range v.Len() {
			items = append(items, w.value(f.Elem, v.Index(i), fmt.Sprintf("%s[%d]", path, i), false))
		}
	case fields.Struct:
		for i, member := range f.Fields {
			if part := v.Field(i); !part.IsZero() || member.Required && member.Kind == fields.Number {
				items = append(items, f.Type.Field(i).Name+": "+w.value(member, part, path+"."+member.Name, true))
			}
		}
	default:
		panic("document: " + f.Path + " is of a kind that cannot be written as Go")
	}
	const longestLine = 90
	body := strings.Join(items, ", ")
	if len(body) > longestLine || strings.Contains(body, "\n") {
		body = "\n" + strings.Join(items, ",\n") + ",\n"
	}
	if typed {
		return f.Type.String() + "{" + body + "}"
	}
	return "{" + body + "}"
}
