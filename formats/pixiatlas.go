package formats

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
)

// A textureAtlas is a sprite sheet's JSON, as TexturePacker writes it and pixi reads
// it. A pixi effect names its frames as it would name files.
type textureAtlas struct {
	path   string
	root   *document.Node
	frames map[string]*document.Node
}

// nearbyAtlases reads the JSON files in the nearby folders, nearest first, and
// keeps those that are atlases.
func (l *loader) nearbyAtlases() []*textureAtlas {
	if l.atlases != nil {
		return l.atlases
	}
	l.atlases = []*textureAtlas{}
	files, bytes := 1000, int64(MaxFileSize) // the most to read, in all
	for _, folder := range slices.Concat(l.nearbyFolders()...) {
		entries, _ := fs.ReadDir(l.fsys, folder) // what cannot be listed is not found
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			if !strings.EqualFold(path.Ext(name), ".json") || name == l.name || files == 0 {
				continue
			}
			if info, err := fs.Stat(l.fsys, name); err == nil && info.Mode().IsRegular() && info.Size() <= bytes {
				files, bytes = files-1, bytes-info.Size()
				if atlas := l.readAtlas(name); atlas != nil {
					l.atlases = append(l.atlases, atlas)
				}
			}
		}
	}
	return l.atlases
}

// readAtlas returns nil for a file that is not an atlas.
func (l *loader) readAtlas(name string) *textureAtlas {
	data, err := l.readFile(name)
	if err != nil {
		return nil
	}
	text := document.Decode(data)
	if !strings.Contains(text, "frames") {
		return nil
	}
	root, err := document.ParseJSON(text)
	if err != nil || !root.Has("frames") || !root.Has("meta") {
		return nil
	}
	atlas := &textureAtlas{path: name, root: root, frames: map[string]*document.Node{}}
	for _, item := range root.Get("frames").Items {
		if item.Has("filename") { // the frames are a list
			atlas.frames[item.Get("filename").Text] = item
		} else {
			atlas.frames[item.Key] = item
		}
	}
	return atlas
}

// atlasFrame cuts the frame with a name out of the nearest atlas that has one.
func (l *loader) atlasFrame(at *document.Node, name string) (*image.NRGBA, error) {
	for _, key := range []string{name, path.Base(name), name + ".png"} {
		for _, atlas := range l.nearbyAtlases() {
			if atlas.frames[key] == nil {
				continue
			}
			id := atlas.path + "\x00" + key
			known, ok := l.images[id]
			if !ok {
				known.img, known.err = l.cutFrame(at, atlas, atlas.frames[key])
				l.images[id] = known
			}
			return known.img, known.err
		}
	}
	return nil, errNotFound
}

func (l *loader) cutFrame(at *document.Node, atlas *textureAtlas, entry *document.Node) (*image.NRGBA, error) {
	meta, rect := atlas.root.Get("meta"), entry.Need("frame")
	point := func(n *document.Node, x, y string) image.Point { return image.Pt(n.Need(x).Int(), n.Need(y).Int()) }
	corner, size := point(rect, "x", "y"), point(rect, "w", "h")
	// Trimming cuts off a clear margin, which the sprite's size and centre still include.
	whole, inset := size, image.Point{}
	if entry.Has("spriteSourceSize") && entry.Has("sourceSize") {
		whole, inset = point(entry.Get("sourceSize"), "w", "h"), point(entry.Get("spriteSourceSize"), "x", "y")
	}
	rotated, scale, sheetName := entry.Get("rotated").Bool(), meta.Get("scale").NumberOr(1), meta.Need("image").Literal()
	// The causes are put in words, and not wrapped: a sheet past a limit costs only this image.
	failed := func(format string, args ...any) error {
		return errors.New("is a frame of " + document.Quote(atlas.path) + fmt.Sprintf(format, args...))
	}
	if err := atlas.root.Err(); err != nil {
		return nil, failed(", which is malformed (%s)", err.Error())
	}
	var sheet *image.NRGBA
	err := errNotFound
	if found := l.inAnyCase(path.Join(path.Dir(atlas.path), cleanPath(sheetName))); found != "" && l.isFile(found) {
		sheet, err = l.imageAt(found)
	}
	if err != nil {
		return nil, failed(", whose image %s %s", document.Quote(sheetName), inFile("", err).Reason)
	}
	stored := size
	if rotated {
		stored = image.Pt(size.Y, size.X)
	}
	if min(size.X, size.Y, whole.X, whole.Y) < 1 || !(image.Rectangle{corner, corner.Add(stored)}).In(sheet.Rect) {
		return nil, failed(", but lies outside its image")
	}
	if err := l.reserve(whole.X, whole.Y); err != nil {
		return nil, err
	}
	if scale != 1 {
		l.warn(WarnApproximate, at, "is a frame of an atlas with a scale of %g; it is drawn at its size in pixels", scale)
	}
	img := image.NewNRGBA(image.Rectangle{Max: whole})
	visible := image.Rectangle{Max: size}.Intersect(img.Rect.Sub(inset))
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			from := corner.Add(image.Pt(x, y))
			if rotated { // it is stored a quarter turn clockwise
				from = corner.Add(image.Pt(size.Y-1-y, x))
			}
			img.SetNRGBA(inset.X+x, inset.Y+y, sheet.NRGBAAt(from.X, from.Y))
		}
	}
	return img, nil
}
