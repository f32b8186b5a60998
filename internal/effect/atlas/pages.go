package atlas

import (
	"cmp"
	"image"
	"slices"
)

// pageSide is the longest side of a texture that atlases share, in pixels. Every
// device takes it. An atlas of over a quarter of such a page has one of its own.
const pageSide = 4096

// Device makes the textures, of type T, that Pages fills.
type Device[T any] interface {
	NewTexture(size image.Point) (T, error)
	WriteTexture(texture T, area image.Rectangle, pixels []byte)
	FreeTexture(texture T)
}

// Page is one texture, which holds some atlases.
type Page[T any] struct {
	Texture T
	Size    image.Point

	atlases []*Atlas
	free    []image.Rectangle
}

// Location is where an atlas is.
type Location[T any] struct {
	Page   *Page[T]
	Origin image.Point
}

// Pages packs atlases into a few shared textures, so that layers with different
// sprites can be drawn together. The zero value is ready.
type Pages[T any] struct {
	pages     []*Page[T]
	locations map[*Atlas]Location[T]
}

// Find returns where an atlas is, which holds until the next Add or Forget. The
// page is nil if it has not been added.
func (p *Pages[T]) Find(a *Atlas) Location[T] { return p.locations[a] }

// Count is the number of textures.
func (p *Pages[T]) Count() int { return len(p.pages) }

// Bytes is the size of all the textures.
func (p *Pages[T]) Bytes() (bytes int) {
	for _, page := range p.pages {
		bytes += 4 * area(page.Size)
	}
	return bytes
}

// Add uploads an atlas, unless that is done. It may move others.
func (p *Pages[T]) Add(device Device[T], a *Atlas) error {
	if p.locations[a].Page != nil {
		return nil
	}
	if _, err := a.Pixels(); err != nil {
		return err
	}
	if p.locations == nil {
		p.locations = map[*Atlas]Location[T]{}
	}
	if !shareable(a) {
		return p.fill(device, nil, []*Atlas{a}, sizeOf(a))
	}
	for _, page := range p.pages {
		if origin, fits := take(&page.free, sizeOf(a)); fits {
			p.write(device, page, a, origin)
			return nil
		}
	}
	for _, page := range p.pages {
		atlases := append(slices.Clone(page.atlases), a)
		if size, fits := smallestPage(atlases); fits && shareable(page.atlases[0]) {
			return p.fill(device, page, atlases, size)
		}
	}
	size, _ := smallestPage([]*Atlas{a})
	return p.fill(device, nil, []*Atlas{a}, size)
}

// Forget drops an atlas, and shrinks its page if that is then mostly empty.
func (p *Pages[T]) Forget(device Device[T], a *Atlas) {
	page := p.locations[a].Page
	if page == nil {
		return
	}
	delete(p.locations, a)
	page.atlases = slices.DeleteFunc(page.atlases, func(other *Atlas) bool { return other == a })
	if len(page.atlases) == 0 {
		p.drop(device, page)
	} else if size, fits := smallestPage(page.atlases); fits && 2*area(size) < area(page.Size) {
		_ = p.fill(device, page, page.atlases, size) // if there is no new texture, the old one stays
	}
}

// Close frees every texture.
func (p *Pages[T]) Close(device Device[T]) {
	for _, page := range p.pages {
		device.FreeTexture(page.Texture)
	}
	*p = Pages[T]{}
}

func (p *Pages[T]) drop(device Device[T], page *Page[T]) {
	device.FreeTexture(page.Texture)
	p.pages = slices.DeleteFunc(p.pages, func(other *Page[T]) bool { return other == page })
}

// fill makes a page of atlases that fit a size in their order, in place of an old
// one unless that is nil.
func (p *Pages[T]) fill(device Device[T], old *Page[T], atlases []*Atlas, size image.Point) error {
	texture, err := device.NewTexture(size)
	if err != nil {
		return err
	}
	if old != nil {
		p.drop(device, old)
	}
	page := &Page[T]{Texture: texture, Size: size, free: []image.Rectangle{{Max: size}}}
	p.pages = append(p.pages, page)
	for _, a := range atlases {
		origin, _ := take(&page.free, sizeOf(a))
		p.write(device, page, a, origin)
	}
	return nil
}

func (p *Pages[T]) write(device Device[T], page *Page[T], a *Atlas, origin image.Point) {
	pixels, _ := a.Pixels() // Add has made them
	device.WriteTexture(page.Texture, pixels.Rect.Add(origin), pixels.Pix)
	page.atlases, p.locations[a] = append(page.atlases, a), Location[T]{page, origin}
}

func sizeOf(a *Atlas) image.Point {
	pixels, _ := a.Pixels() // Add has made them
	return pixels.Rect.Size()
}

func area(size image.Point) int { return size.X * size.Y }

func shareable(a *Atlas) bool {
	size := sizeOf(a)
	return max(size.X, size.Y) <= pageSide && area(size) <= pageSide*pageSide/4
}

// smallestPage sorts atlases from the tallest, and finds the least size that they
// then fit. Its sides are powers of two, which keeps positions in it exact.
func smallestPage(atlases []*Atlas) (size image.Point, fits bool) {
	slices.SortStableFunc(atlases, func(a, b *Atlas) int { return cmp.Compare(sizeOf(b).Y, sizeOf(a).Y) })
	for pixels := 1; pixels <= pageSide*pageSide; pixels *= 2 {
		for width := min(pixels, pageSide); width >= 1 && pixels/width <= pageSide; width /= 2 {
			size = image.Pt(width, pixels/width)
			free := []image.Rectangle{{Max: size}}
			if !slices.ContainsFunc(atlases, func(a *Atlas) bool { _, fits := take(&free, sizeOf(a)); return !fits }) {
				return size, true
			}
		}
	}
	return size, false
}

// take cuts a size from the corner of the smallest free rectangle that holds it.
func take(free *[]image.Rectangle, size image.Point) (origin image.Point, fits bool) {
	best := -1
	for i, r := range *free {
		if r.Dx() >= size.X && r.Dy() >= size.Y && (best < 0 || area(r.Size()) < area((*free)[best].Size())) {
			best = i
		}
	}
	if best < 0 {
		return origin, false
	}
	r := (*free)[best]
	right := image.Rect(r.Min.X+size.X, r.Min.Y, r.Max.X, r.Min.Y+size.Y)
	below := image.Rect(r.Min.X, r.Min.Y+size.Y, r.Max.X, r.Max.Y)
	(*free)[best] = right
	*free = slices.DeleteFunc(append(*free, below), image.Rectangle.Empty)
	return r.Min, true
}
