package kage

import (
	"bytes"
	"fmt"
	"image"

	"github.com/hibana-go/hibana/internal/backend"
)

// uploadWorld sends what has changed in the world's table.
func (d *device) uploadWorld(batch *backend.Batch) error {
	t, rows := &d.tables.world, grid{perRow: tableWidth}.rows(batch.WorldWords())
	if rows > largestSide {
		return fmt.Errorf("%w: the world takes %d bytes, and Kage's limit is %d", backend.ErrTooLarge, 4*batch.WorldWords(), 4*tableWidth*largestSide)
	}
	held, old := t.version, t.image
	if d.fit(&t.image, image.Pt(tableWidth, rows)); t.image != old || !t.filled {
		held, d.tables.worldPixels = backend.NoGrid, make([]byte, imageBytes(t.image.Bounds().Size()))
	}
	// The rest of the fixed part is in uniforms.
	if fields := backend.WorldHeader(batch.World)[4*worldScalars:]; !bytes.HasPrefix(d.tables.worldPixels[4*worldScalars:], fields) {
		d.writeWorld(worldScalars, fields)
	}
	batch.UploadWorld(held, d.writeWorld)
	t.filled, t.version = true, batch.GridVersion
	return nil
}

func (d *device) writeWorld(word int, data []byte) {
	pixels := d.tables.worldPixels
	copy(pixels[4*word:], data)
	// Ebitengine does not upload a single pixel, but draws it as a colour, so write pairs.
	first, end := word&^1, (word+len(data)/4+1)&^1
	for first < end {
		area, words := grid{perRow: tableWidth, cell: image.Pt(1, 1)}.block(first, end-first)
		writePixels(d.tables.world.image, area, pixels[4*first:][:4*words])
		first += words
	}
}
