package sim

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/particles"
)

// pieceSlots is how many particles ReadPieces and Refill hold at once.
const pieceSlots = 1 << 16

// ReadPieces shows visit a layer's particles, oldest first, and then those that
// wait to be born. It leaves out any that those will overwrite.
func (in *Instance) ReadPieces(layer int, visit func([]kernel.Slot, []kernel.Traits)) error {
	p := in.layers[layer].pool
	overwritten := p.Count + len(p.Staged) - p.Capacity
	slots, traits := make([]kernel.Slot, min(p.Count, pieceSlots)), make([]kernel.Traits, min(p.Count, pieceSlots))
	var window kernel.Window
	in.ringWindow(layer, &window)
	for _, s := range backend.Stretches(&window) {
		for from := max(s.From, overwritten); from < s.To; from += pieceSlots {
			count := min(s.To-from, pieceSlots)
			if err := in.backend.Read(in.region.Page, s.Slot+from-s.From, slots[:count], traits[:count]); err != nil {
				return in.engine.Check(in.backend, err)
			}
			visit(slots[:count], traits[:count])
		}
	}
	for _, staged := range p.Staged[max(overwritten-p.Count, 0):] {
		visit([]kernel.Slot{staged.Slot}, []kernel.Traits{staged.Traits})
	}
	return nil
}

// Waiting is how many of a layer's particles are staged.
func (in *Instance) Waiting(layer int) int { return len(in.layers[layer].pool.Staged) }

// Refill changes to an effect with the same layers, and replaces a swarm's
// particles with count others, which fill supplies in order. They are numbered
// from zero. If the effect is refused, nothing has changed.
func (in *Instance) Refill(effect *particles.Effect, layer, count int, fill func([]kernel.Slot, []kernel.Traits)) error {
	if _, err := in.changeEffect(effect, layer); err != nil {
		return err
	}
	if in.backend == nil {
		if err := in.allocate(); err != nil {
			return err
		}
	}
	l, p := in.Effect.Layers[layer], in.layers[layer].pool
	p.Clear()
	p.Birth, p.Staged, in.Burst, in.bursts = 0, p.Staged[:0], 0, in.bursts[:0]
	var found bounds.Found
	slots, traits := make([]kernel.Slot, min(count, pieceSlots)), make([]kernel.Traits, min(count, pieceSlots))
	for from := 0; from < count; from += pieceSlots {
		piece := contents{slots[:min(count-from, pieceSlots)], traits[:min(count-from, pieceSlots)]}
		fill(piece.slots, piece.traits)
		include(&found, piece)
		if err := in.backend.Write(in.region.Page, in.region.Base+l.Base+from, piece.slots, piece.traits); err != nil {
			return in.engine.Check(in.backend, err)
		}
	}
	if count > 0 {
		p.Add(count, l.Held(), 0)
	}
	in.startTrack(layer, &found)
	in.touch()
	return nil
}
