package render

import (
	"math"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/parallel"
	"github.com/hibana-go/hibana/internal/render/mesh"
)

// Sources finds the particles of the pools that are drawn as quads. It keeps a
// mirror of those that it has fetched from the GPU, which serves any camera until
// they next change.
type Sources struct {
	Workers *parallel.Workers
	World   *kernel.World
	// Pools has one for each of a plan's Quads, after Locate.
	Pools []mesh.Pool
	// Shared says that some are in a GPU backend's memory, and so must not be read
	// while the game's code runs, which could close that backend.
	Shared bool

	mirror   kernel.Memory
	offsets  map[poolState]int32 // in the mirror
	spans    []backend.Span
	mirrored backend.HostSprites
	items    [3][]backend.Item // on the CPU, on the GPU, and in the mirror
	copier   copier
}

// mirrors says whether the mirror has the particles of a pool that is on the GPU.
func (s *Sources) mirrors(item *backend.Item) bool {
	_, found := s.offsets[stateOf(item)]
	return found
}

// Lacks says whether a plan needs particles that must be fetched from the GPU.
func (s *Sources) Lacks(p *Plan, gpu backend.Backend) bool {
	for _, e := range p.Quads {
		if e.Backend == gpu && !s.mirrors(&e.Item) {
			return true
		}
	}
	return false
}

// Mirrors says whether the mirror has all of a list's pools that are on the GPU.
func (s *Sources) Mirrors(entries []Entry, gpu backend.Backend) bool {
	for i := range entries {
		if entries[i].Backend == gpu && !s.mirrors(&entries[i].Item) {
			return false
		}
	}
	return true
}

// Forget empties the mirror.
func (s *Sources) Forget() { clear(s.offsets) }

// maxSpare bounds the particles that are fetched only in case they are needed.
const maxSpare = 1 << 18

// spansFor starts a new mirror of the pools that a plan wants, and returns where they
// are. If there are any, the mirror must then be filled or forgotten.
func (s *Sources) spansFor(p *Plan) []backend.Span {
	if s.spans = s.spans[:0]; len(p.wanted)+len(p.spare) == 0 {
		return nil
	}
	if s.Forget(); s.offsets == nil {
		s.offsets = map[poolState]int32{}
	}
	count := 0
	add := func(items []backend.Item, limit int) {
		for i := 0; i < len(items) && count < limit; i++ {
			if item := &items[i]; !s.mirrors(item) {
				s.offsets[stateOf(item)] = int32(count)
				s.spans, count = append(s.spans, backend.Span{Page: item.Page, Window: item.View.Window}), count+item.Count()
			}
		}
	}
	add(p.wanted, math.MaxInt)
	add(p.spare, count+maxSpare)
	s.mirror.Slots, s.mirror.Traits = resized(s.mirror.Slots, count), resized(s.mirror.Traits, count)
	return s.spans
}

// copyPiece is enough particles to repay waking another core.
const copyPiece = 1 << 13

type copier struct {
	to   *kernel.Memory
	from *backend.Painted
}

func (c *copier) Do(_, piece int) {
	from, to := piece*copyPiece, min((piece+1)*copyPiece, len(c.from.Slots))
	copy(c.to.Slots[from:to], c.from.Slots[from:])
	copy(c.to.Traits[from:to], c.from.Traits[from:])
}

// Gather mirrors the pools that a plan expects of a GPU backend that does not
// paint.
func (s *Sources) Gather(p *Plan, gpu backend.Backend, stats *Stats) error {
	spans := s.spansFor(p)
	if len(spans) == 0 {
		return nil
	}
	stats.Waits++
	err := gpu.Gather(spans, s.mirror.Slots, s.mirror.Traits)
	if err != nil {
		s.Forget()
	}
	return err
}

// Indices of Sources.items.
const (
	onCPU = iota
	onGPU
	inMirror
)

// Locate fills in Pools. One whose particles cannot be had gets no source, and the
// error is then the GPU backend's.
func (s *Sources) Locate(p *Plan, cpu, gpu backend.Backend, stats *Stats) (err error) {
	var counts [len(s.items)]int
	s.Pools = resized(s.Pools, len(p.Quads))
	s.mirrored.Reset()
	s.mirror.World = s.World
	for i := range s.items {
		clear(s.items[i])
		s.items[i] = resized(s.items[i], len(p.Quads))
	}
	locator, locates := gpu.(backend.Locator)
	for i, e := range p.Quads {
		where, source := onCPU, backend.SpriteSource(nil)
		offset, mirrored := int32(0), false
		if e.Backend != cpu {
			offset, mirrored = s.offsets[stateOf(&e.Item)]
		}
		switch {
		case e.Backend == cpu:
			source = cpu.(backend.Locator)
		case mirrored:
			where, source = inMirror, &s.mirrored
		case locates && e.Backend == gpu:
			where, source = onGPU, locator
		default:
			s.Pools[i] = mesh.Pool{Item: &e.Item}
			continue
		}
		item := &s.items[where][counts[where]]
		if *item = e.Item; mirrored {
			w := &item.View.Window
			w.Base, w.First, w.Capacity = offset, 0, w.Count
			s.mirrored.Add(item, &s.mirror)
		}
		s.Pools[i] = mesh.Pool{Item: item, Source: source, Number: counts[where], Uniforms: e.Uniforms}
		counts[where]++
	}
	for i := range s.items {
		s.items[i] = s.items[i][:counts[i]]
	}
	_ = cpu.(backend.Locator).Locate(s.items[onCPU], p.Room()) // it never fails
	if s.Shared = counts[onGPU] > 0; s.Shared {
		before := gpu.Stats().ReadBacks
		err = locator.Locate(s.items[onGPU], p.Room())
		stats.Waits += gpu.Stats().ReadBacks - before
	}
	for i := 0; err != nil && i < len(s.Pools); i++ {
		if s.Pools[i].Source == backend.SpriteSource(locator) {
			s.Pools[i].Source = nil
		}
	}
	return err
}

// Paint has a painter paint a batch of a plan's overlays, and waits for it. The
// first batch also brings the particles that the plan wants.
func (s *Sources) Paint(p *Plan, batch int, painter backend.Painter, slot int, r *Request, result *backend.Painted) error {
	if p.Request(batch, r); batch == 0 {
		r.Spans = s.spansFor(p)
	}
	err := painter.Paint(&r.Frame, slot)
	if err == nil {
		_, err = painter.Result(slot, true, result)
	}
	if err != nil {
		s.Forget()
		r.Reset()
		return err
	}
	// The result's memory is only lent.
	s.copier, r.Spans = copier{&s.mirror, result}, nil
	if pieces := (len(result.Slots) + copyPiece - 1) / copyPiece; pieces > 0 {
		s.Workers.Run(&s.copier, pieces)
	}
	return nil
}
