package effect

import (
	"maps"
	"slices"

	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/internal/effect/fields"
	"github.com/hibana-go/hibana/internal/effect/kagesource"
	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/particles"
)

// Cache compiles each distinct effect once, and keeps the table of their
// programs. The zero value is ready.
type Cache struct {
	Programs Table
	Images   atlas.Library
	// CompileShader refuses a layer's own shader that cannot be drawn. It may be nil.
	CompileShader func(*kagesource.Source) error
	// Coarsest is the pixel art with the greatest Size of any effect so far, or nil.
	Coarsest *particles.PixelArt

	all      []*Compiled // in the order of Programs
	bySource map[clone.Fingerprint]*Compiled
	resized  map[resizing]*Compiled
	atlases  Atlases
}

type resizing struct {
	original   *Compiled
	capacities Capacities
}

// Find returns an effect compiled, or nil if the cache does not have it.
func (c *Cache) Find(source *particles.Effect) *Compiled {
	return c.bySource[clone.FingerprintOf(source)]
}

// Get returns an effect compiled, and says whether that had to be done now.
func (c *Cache) Get(source *particles.Effect) (compiled *Compiled, fresh bool, err error) {
	key := clone.FingerprintOf(source)
	if compiled = c.bySource[key]; compiled != nil {
		return compiled, false, nil
	}
	if c.bySource == nil {
		c.bySource, c.resized, c.atlases = map[clone.Fingerprint]*Compiled{}, map[resizing]*Compiled{}, Atlases{}
	}
	if compiled, err = compile(source, c.atlases, &c.Images, c.all); err == nil {
		err = compiled.checkShaders(c.CompileShader)
	}
	if err != nil {
		if source.Validate() == nil { // it has read images and made atlases, which nothing has drawn
			c.Sweep(func(*Compiled) bool { return true })
		}
		return nil, false, err
	}
	if art := compiled.Source.PixelArt; art != nil && (c.Coarsest == nil || art.Size > c.Coarsest.Size) {
		c.Coarsest = art
	}
	c.bySource[key] = compiled
	c.add(compiled)
	return compiled, true, nil
}

// Resized returns one of the cache's effects with other capacities, and says
// whether it had to be made now.
func (c *Cache) Resized(e *Compiled, capacities Capacities) (compiled *Compiled, fresh bool) {
	if capacities == e.Original.Capacities() {
		return e.Original, false
	}
	if known := c.resized[resizing{e.Original, capacities}]; known != nil {
		return known, false
	}
	compiled = e.Original.resized(&capacities)
	c.resized[resizing{e.Original, capacities}] = compiled
	c.add(compiled)
	return compiled, true
}

func (c *Cache) add(e *Compiled) {
	c.all = append(c.all, e)
	c.Programs.Add(e)
}

// Len is how many effects the cache holds, resized ones included.
func (c *Cache) Len() int { return len(c.all) }

// ForgetImages makes the next effect that has one of source's images read it
// again. An effect that was compiled from other pixels is then Stale.
func (c *Cache) ForgetImages(source *particles.Effect) {
	inUse := func(entry *atlas.Entry) bool {
		return slices.ContainsFunc(c.all, func(e *Compiled) bool { return slices.Contains(e.images, entry) })
	}
	for _, img := range fields.Images(source) {
		if *img != nil {
			c.Images.Forget(*img, inUse)
		}
	}
	maps.DeleteFunc(c.bySource, func(_ clone.Fingerprint, e *Compiled) bool { return e.Stale() })
}

// Stale says that the cache will not give this effect again, because one of its
// images has changed.
func (e *Compiled) Stale() bool {
	return slices.ContainsFunc(e.images, func(entry *atlas.Entry) bool { return entry.Stale })
}

// Sweep drops the effects that are not in use, and returns the atlases that no
// other effect draws. The programs that remain may get new addresses. An original
// is in use if a resized copy is.
func (c *Cache) Sweep(inUse func(*Compiled) bool) (dropped []*atlas.Atlas) {
	kept, drawn, read := map[*Compiled]bool{}, map[*atlas.Atlas]bool{}, map[*atlas.Entry]bool{}
	before := len(c.all)
	c.all = slices.DeleteFunc(c.all, func(e *Compiled) bool { return !inUse(e) })
	for _, e := range c.all {
		kept[e] = true
		for _, l := range e.Layers {
			drawn[l.Atlas], drawn[l.shaderAtlas()] = true, true
		}
		for _, entry := range e.images {
			read[entry] = true
		}
	}
	if len(c.all) < before {
		c.Programs.Reset()
		for _, e := range c.all {
			c.Programs.Add(e)
		}
	}
	maps.DeleteFunc(c.bySource, func(_ clone.Fingerprint, e *Compiled) bool { return !kept[e] })
	maps.DeleteFunc(c.resized, func(_ resizing, e *Compiled) bool { return !kept[e] })
	for source, a := range c.atlases {
		if !drawn[a] {
			delete(c.atlases, source)
			dropped = append(dropped, a)
		}
	}
	c.Images.Sweep(read)
	return dropped
}

// A MemoryCounter adds up the memory of effects, and counts what they share once.
// The zero value is ready.
type MemoryCounter struct {
	atlases map[*atlas.Atlas]bool
	entries map[*atlas.Entry]bool
	images  map[*atlas.Image]bool
}

// Reset forgets what has been counted.
func (s *MemoryCounter) Reset() {
	clear(s.atlases)
	clear(s.entries)
	clear(s.images)
}

// Add returns the bytes of host memory that an effect adds to those counted before it.
func (s *MemoryCounter) Add(e *Compiled) (bytes int) {
	if s.atlases == nil {
		s.atlases, s.entries, s.images = map[*atlas.Atlas]bool{}, map[*atlas.Entry]bool{}, map[*atlas.Image]bool{}
	}
	for _, l := range e.Layers {
		// A program is in its layer and in the table, and its source is about as large.
		bytes += 3 * 4 * (int(kernel.ProgramWords) + len(l.Rules.Tail))
		if !s.atlases[l.Atlas] {
			s.atlases[l.Atlas], bytes = true, bytes+l.Atlas.Bytes()
		}
		if second := l.shaderAtlas(); second != nil && !s.atlases[second] {
			s.atlases[second], bytes = true, bytes+second.Bytes()
		}
	}
	for _, entry := range e.images {
		if !s.entries[entry] { // the game's image, which the effect keeps alive
			s.entries[entry], bytes = true, bytes+atlas.Bytes(entry.Image)
		}
		if !s.images[entry.Image] {
			s.images[entry.Image], bytes = true, bytes+atlas.Bytes(entry.Image)
		}
	}
	return bytes
}
