package atlas

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"image"
	"maps"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
)

// Library reads each of the game's images once, and keeps one Image for all that
// have the same pixels. The zero value is ready.
type Library struct {
	byAddress map[clone.Fingerprint]*Entry
	byContent map[uint64]*Image
	uses      uint64
}

// Entry is what a library knows of one of the game's images.
type Entry struct {
	Image *Image
	// Stale says that the game's image no longer has these pixels.
	Stale bool

	source  image.Image // kept alive, so that no other image gets its address
	lastUse uint64
	// released has the entry dropped as soon as no effect uses it.
	released bool
}

// Entries that no effect uses are kept up to idleBytes, so that an image does not
// seem to change when its effects leave the cache. Each counts as at least
// leastBytes, which bounds their number.
const (
	idleBytes  = 16 << 20
	leastBytes = 16 << 10
)

var hashSeed = maphash.MakeSeed()

func addressOf(img image.Image) clone.Fingerprint {
	return clone.FingerprintOf(&struct{ Image image.Image }{img})
}

func hashOf(pixels *image.RGBA) uint64 {
	return maphash.Bytes(hashSeed, pixels.Pix) + uint64(pixels.Rect.Dx())
}

func samePixels(a, b *image.RGBA) bool { return a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix) }

// Get returns an image's entry. A new image is read now, unless it is on the GPU:
// then it is read when first needed, and shares its pixels with no other.
func (l *Library) Get(img image.Image) *Entry {
	if l.byAddress == nil {
		l.byAddress, l.byContent = map[clone.Fingerprint]*Entry{}, map[uint64]*Image{}
	}
	address := addressOf(img)
	entry := l.byAddress[address]
	if entry == nil {
		entry = &Entry{Image: l.imageOf(img), source: img}
		l.byAddress[address] = entry
	}
	l.uses++
	entry.lastUse, entry.released = l.uses, false
	return entry
}

func (l *Library) imageOf(img image.Image) *Image {
	fresh := &Image{size: fields.BoundsOf(img).Size(), unread: img}
	if _, later := img.(onGPU); later {
		return fresh
	}
	pixels, err := fresh.read()
	if err != nil {
		return fresh // whatever needs its pixels gets the error
	}
	hash := hashOf(pixels)
	if known := l.byContent[hash]; known != nil && samePixels(known.pixels, pixels) {
		return known
	}
	l.byContent[hash] = fresh
	return fresh
}

// Intern returns the same image for all the snapshots' that have the same pixels,
// so that an effect that is loaded again is known again.
func (l *Library) Intern(pixels *image.RGBA) *image.RGBA {
	known := l.byContent[hashOf(pixels)]
	if known == nil || !samePixels(known.pixels, pixels) {
		known = l.Get(pixels).Image
	}
	// A game can reach the interned image through its emitter's effect, and draw on it.
	if known.loaded == nil || !samePixels(known.loaded, pixels) {
		known.loaded = pixels
	}
	return known.loaded
}

// Forget makes the next Get of an image see its pixels as they then are. If the
// entry is inUse and the pixels are the same, it is kept, so that nothing made
// from them is lost. Otherwise it becomes Stale.
func (l *Library) Forget(img image.Image, inUse func(*Entry) bool) {
	address := addressOf(img)
	entry := l.byAddress[address]
	if entry == nil {
		return
	}
	if entry.released = true; inUse(entry) {
		if entry.Image.pixels == nil {
			return
		}
		if now, err := Read(img); err != nil || samePixels(now, entry.Image.pixels) {
			return
		}
	}
	entry.Stale = true
	delete(l.byAddress, address)
}

// Sweep drops the entries that are not in use, but for the latest idleBytes of
// the game's own.
func (l *Library) Sweep(inUse map[*Entry]bool) {
	var idle []*Entry
	for _, entry := range l.byAddress {
		if !inUse[entry] {
			idle = append(idle, entry)
		}
	}
	slices.SortFunc(idle, func(a, b *Entry) int { return cmp.Compare(b.lastUse, a.lastUse) })
	room := idleBytes
	for _, entry := range idle {
		// An entry holds the game's image as well as the copy.
		size, loaded := max(2*Bytes(entry.Image), leastBytes), entry.source == image.Image(entry.Image.loaded)
		if size <= room && !entry.released && !loaded {
			room -= size
		} else {
			entry.Stale = true
		}
	}
	kept := map[*Image]bool{}
	maps.DeleteFunc(l.byAddress, func(_ clone.Fingerprint, entry *Entry) bool {
		kept[entry.Image] = kept[entry.Image] || !entry.Stale
		return entry.Stale
	})
	maps.DeleteFunc(l.byContent, func(_ uint64, m *Image) bool { return !kept[m] })
}

// Bytes is the size of an image's pixels.
func Bytes(img image.Image) int { return 4 * fields.BoundsOf(img).Dx() * fields.BoundsOf(img).Dy() }
