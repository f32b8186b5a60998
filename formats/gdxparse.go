package formats

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
	"github.com/hibana-go/hibana/particles"
)

var (
	gdxFirstSection = regexp.MustCompile(`(?im)^[\s\pZ]*-[\s\pZ]*delay[\s\pZ]*-`)
	imageExtension  = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|bmp|tiff?|webp|tga|ktx)$`)
)

func looksLikeGDX(text string) bool {
	const opening = 4096 // bytes; only a name and comments come before the first section
	return gdxFirstSection.MatchString(text[:min(len(text), opening)])
}

// A gdxLine is an emitter's name or an image's path.
type gdxLine struct {
	text   string
	number int
}

// gdxParser makes a tree of libGDX's text: a list of layers, each an object of
// sections. It goes by headers and keys, not by position, so that blank lines
// may come and go.
type gdxParser struct {
	layers, emitter, section *document.Node
	loose                    []gdxLine // lines that are neither headers nor values
}

func parseGDX(text string) (*document.Node, error) {
	root := document.New(document.Object, 1)
	p := gdxParser{layers: root.Add(document.List, "layers", "", 1)}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if p.line(document.Trim(line), number); root.Err() != nil {
			return nil, root.Err()
		}
	}
	p.addImages()
	return root, root.Err()
}

func (p *gdxParser) line(text string, number int) {
	inPaths := p.section == nil || p.section.Kind == document.List
	switch {
	case text == "", text[0] == '#', strings.HasPrefix(text, "//") && (!inPaths || !imageExtension.MatchString(text)):
	case len(text) > 2 && text[0] == '-' && text[len(text)-1] == '-' && (!inPaths || document.Fold(text) == "delay"):
		p.header(document.Trim(text[1:len(text)-1]), number)
	case inPaths:
		if p.loose = append(p.loose, gdxLine{text, number}); len(p.loose) > particles.MaxKeys {
			p.layers.Line = number
			p.layers.Exceed("names more than the limit of %d images", particles.MaxKeys)
		}
	default:
		key, value, ok := strings.Cut(text, ":")
		if !ok {
			p.section.Line = number
			p.section.Fail(`found %s, but expected "key: value" or "- Section -"`, document.Quote(text))
		}
		value, _, _ = strings.Cut(value, "#")
		value, _, _ = strings.Cut(value, "//")
		p.section.Add(document.Bare, document.Trim(key), strings.Trim(document.Trim(value), `"'`), number)
	}
}

func (p *gdxParser) header(title string, number int) {
	kind := document.Object
	switch document.Fold(title) {
	case "delay":
		name := p.takeName(number)
		p.addImages()
		p.emitter = p.layers.Add(document.Object, "", "", name.number)
		p.emitter.Add(document.Quoted, "name", name.text, name.number)
		p.layers.List(particles.MaxLayers)
	case "imagepath", "imagepaths":
		kind, title = document.List, "Image Paths"
	}
	p.section = p.emitter.Add(kind, title, "", number)
}

// takeName removes the next emitter's name from the end of the last one's
// images. The name may be missing, and may itself look like an image's.
func (p *gdxParser) takeName(header int) gdxLine {
	count := len(p.loose)
	if count == 0 {
		return gdxLine{number: header}
	}
	last := p.loose[count-1]
	setApart := count > 1 && last.number == header-1 && p.loose[count-2].number < header-2
	if p.emitter != nil && imageExtension.MatchString(last.text) && !setApart {
		return gdxLine{number: header}
	}
	p.loose = p.loose[:count-1]
	return last
}

func (p *gdxParser) addImages() {
	for _, line := range p.loose {
		if p.section != nil {
			p.section.Add(document.Quoted, "", strings.Trim(line.text, `"`), line.number)
		}
	}
	p.loose = nil
}

// gdxNumbers reads a list written as nameCount, name0, name1 and so on.
func gdxNumbers(section *document.Node, name string, limit int) []float64 {
	count := section.Need(name + "Count")
	if n := count.Int(); n > limit {
		count.Exceed("is %d, but the limit is %d", n, limit)
	} else if n < 1 {
		count.Fail("is %d, but must be at least 1", n)
	}
	if section.Err() != nil {
		return nil
	}
	numbers := make([]float64, count.Int())
	for i := range numbers {
		numbers[i] = section.Need(fmt.Sprint(name, i)).Number()
	}
	return numbers
}

// gdxTimeline reads a section's moments, in order, and a number of values for each.
func gdxTimeline(section *document.Node, name string, each int) (moments, values []float64) {
	values = gdxNumbers(section, name, each*particles.MaxKeys)
	moments = gdxNumbers(section, "timeline", particles.MaxKeys)
	if len(values) != each*len(moments) {
		section.Get(name+"Count").Fail("is %d, but a timelineCount of %d needs %d", len(values), len(moments), each*len(moments))
	}
	if section.Err() != nil {
		return []float64{0}, make([]float64, each)
	}
	previous := 0.0
	for i := range moments {
		moments[i] = clamp(moments[i], previous, 1)
		previous = moments[i]
	}
	return moments, values
}
