package backend

import "github.com/hibana-go/hibana/internal/kernel"

// NoGrid is the GridVersion of a backend that holds none of the world's table.
const NoGrid = -1

// WorldWords is the size of the world's table.
func (b *Batch) WorldWords() int {
	return kernel.WorldWords + len(b.World.Grid) + len(Bytes(b.World.Edges))/4
}

// UploadWorld calls write for each part of the world's Grid and Edges that has changed
// since a GridVersion, with the word of the table where that part starts.
func (b *Batch) UploadWorld(held int, write func(word int, data []byte)) {
	patches := []Range{{To: b.WorldWords()}}
	if missed := b.GridVersion - held; held != NoGrid && missed >= 0 && missed <= len(b.Patches) {
		patches = b.Patches[len(b.Patches)-missed:]
		// A backend that has been idle may have missed many changes to the same words.
		words := 0
		for _, patch := range patches {
			words += patch.To - patch.From
		}
		if words > b.WorldWords() {
			b.UploadWorld(NoGrid, write)
			return
		}
	}
	for _, patch := range patches {
		start := kernel.WorldWords
		for _, part := range [...][]byte{Bytes(b.World.Grid), Bytes(b.World.Edges)} {
			if from, to := max(patch.From-start, 0), min(patch.To-start, len(part)/4); from < to {
				write(start+from, part[4*from:4*to])
			}
			start += len(part) / 4
		}
	}
}
