package kage

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
)

const (
	// slotsPerRow nearly fills largestSide, at five pixels across for a slot.
	slotsPerRow     = 816
	sharedPageSlots = 8 * slotsPerRow

	stateWords = 8 // position, age, velocity and life
	slotWords  = stateWords + 2
)

// The two parts of a page, as page.kage reads them. Traits are apart so that a
// step can leave them alone.
var (
	stateGrid = grid{perRow: slotsPerRow, cell: image.Pt(4, 2)}
	traitGrid = grid{left: 4 * slotsPerRow, perRow: slotsPerRow, cell: image.Pt(1, 2)}
)

// page holds slots. A shader cannot write the image that it reads, so a step
// goes to the back buffer, and what it changed is copied back.
type page struct {
	image, backBuffer *ebiten.Image
	changed           quads
}

func (d *device) Alloc(slots int) (backend.Region, error) {
	if err := checkSlots(slots); err != nil {
		return backend.Region{}, err
	}
	return d.arena.Alloc(slots, d.openPage)
}

func (d *device) openPage(number, slots int) (err error) {
	defer catchNoGame(&err)
	size := image.Pt(5*slotsPerRow, 2*stateGrid.rows(slots))
	for number >= len(d.pages) {
		d.pages = append(d.pages, nil)
	}
	d.pages[number] = &page{image: d.newImage(size), backBuffer: d.newImage(size)}
	return nil
}

func (d *device) Free(region backend.Region) {
	if !d.arena.Free(region) {
		return
	}
	d.closePage(region.Page)
	if !slices.ContainsFunc(d.pages, func(p *page) bool { return p != nil }) {
		d.dropWorkImages()
	}
}

func (d *device) closePage(number int) {
	if p := d.pages[number]; p != nil {
		d.freeImage(p.image)
		d.freeImage(p.backBuffer)
		d.pages[number] = nil
	}
}

// transferSlots are copied at a time, which bounds the memory that a copy takes.
const transferSlots = 1 << 16

func (d *device) Read(page, first int, slots []kernel.Slot, traits []kernel.Traits) error {
	for done := 0; done < len(slots); done += transferSlots {
		if err := d.readSome(page, first+done, slots[done:min(done+transferSlots, len(slots))], traits[min(done, len(traits)):]); err != nil {
			return err
		}
	}
	return nil
}

func (d *device) readSome(page, first int, slots []kernel.Slot, traits []kernel.Traits) error {
	count := int32(len(slots))
	window := kernel.Window{Base: int32(first), Capacity: count, Count: count}
	d.queries = append(d.queries[:0], query{variant: gathering, page: page, window: window, records: len(slots), words: slotWords})
	if err := d.ask(&d.received); err != nil {
		return err
	}
	for i, particle := range viewAs[kernel.Staged](d.received) {
		slots[i] = particle.Slot
		if i < len(traits) {
			traits[i] = particle.Traits
		}
	}
	return nil
}

func (d *device) Write(page, first int, slots []kernel.Slot, traits []kernel.Traits) error {
	d.located.forget()
	img := d.pages[page].image
	var pixels []byte
	for done := 0; done < len(slots); done += transferSlots {
		if done > 0 {
			_ = flush(img) // before the game runs, the copies just wait
		}
		end := min(done+transferSlots, len(slots))
		pixels = writeCells(img, stateGrid, first+done, backend.Bytes(slots[done:end]), pixels)
		pixels = writeCells(img, traitGrid, first+done, backend.Bytes(traits[min(done, len(traits)):min(end, len(traits))]), pixels)
	}
	return nil
}

// flush makes Ebitengine send the pixels that it has copied, and reuse their memory.
func flush(img *ebiten.Image) (err error) {
	defer catchNoGame(&err)
	var pixel [4]byte
	part := img.RecyclableSubImage(image.Rect(0, 0, 1, 1))
	defer part.Recycle()
	part.ReadPixels(pixel[:])
	return nil
}

// writeCells uploads records, each as its cell's rows from the top. It works in
// pixels, and returns that for the next call.
func writeCells(img *ebiten.Image, g grid, first int, records, pixels []byte) []byte {
	across := 4 * g.cell.X // bytes
	for len(records) > 0 {
		area, cells := g.block(first, len(records)/(across*g.cell.Y))
		columns, size := area.Dx()/g.cell.X, int(imageBytes(area.Size()))
		pixels = slices.Grow(pixels[:0], size)[:size]
		for cell := range cells {
			for line := range g.cell.Y {
				y := cell/columns*g.cell.Y + line
				records = records[copy(pixels[(y*columns+cell%columns)*across:][:across], records):]
			}
		}
		writePixels(img, area, pixels)
		first += cells
	}
	return pixels
}
