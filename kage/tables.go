package kage

import (
	"fmt"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hibana-go/hibana/internal/backend"
)

const (
	tableWidthBits = 12
	tableWidth     = 1 << tableWidthBits
)

// tables is what the shaders read that is too large for uniforms. An upload
// makes OpenGL wait for all earlier drawing, so each is sent only on a change.
type tables struct {
	programs, world, staged table
	pulls                   *ebiten.Image // of the swarm that is being stepped
	worldPixels             []byte        // what world holds
	pixels                  []byte
}

// table is an image of words, row after row.
type table struct {
	image   *ebiten.Image
	filled  bool
	version int
}

func (t *table) holds(version int) bool { return t.filled && t.version == version }

// imageOf is never nil, because some drivers refuse a draw with an image unbound.
func (d *device) imageOf(t *table) *ebiten.Image {
	d.fit(&t.image, image.Pt(tableWidth, 1))
	return t.image
}

func (d *device) upload(t *table, version int, parts ...[]byte) error {
	pixels := d.tables.pixels[:0]
	for _, part := range parts {
		pixels = append(pixels, part...)
	}
	size := image.Pt(tableWidth, max(grid{perRow: tableWidth}.rows(len(pixels)/4), 1))
	if size.Y > largestSide {
		return fmt.Errorf("%w: a table takes %d bytes, and Kage's limit is %d", backend.ErrTooLarge, len(pixels), 4*tableWidth*largestSide)
	}
	d.fit(&t.image, size)
	length := int(imageBytes(size))
	d.tables.pixels = slices.Grow(pixels, length-len(pixels))[:length]
	writePixels(t.image, image.Rectangle{Max: size}, d.tables.pixels)
	t.filled, t.version = true, version
	return nil
}

func (d *device) uploadPrograms() error {
	programs := d.config.Programs
	if d.tables.programs.holds(programs.Version) {
		return nil
	}
	return d.upload(&d.tables.programs, programs.Version, backend.Bytes(programs.Words))
}

func (d *device) uploadStaged(batch *backend.Batch) error {
	if len(batch.Staged) == 0 {
		return nil
	}
	return d.upload(&d.tables.staged, 0, backend.Bytes(batch.Staged))
}
