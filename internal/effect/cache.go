package effect

import (
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/effect/clone"
	"github.com/hibana-go/hibana/particles"
)

// Cache compiles each distinct effect once, and keeps the table of their
// programs. The zero value is ready.
type Cache struct {
	Programs Table

	effects map[clone.Fingerprint]*Compiled
	atlases Atlases
}

// Get returns an effect compiled, and says whether that had to be done now.
func (c *Cache) Get(source *particles.Effect) (compiled *Compiled, fresh bool, err error) {
	key := clone.FingerprintOf(source)
	if known := c.effects[key]; known != nil {
		return known, false, nil
	}
	if c.effects == nil {
		c.effects, c.atlases = map[clone.Fingerprint]*Compiled{}, Atlases{}
	}
	if compiled, err = Compile(source, c.atlases); err != nil {
		return nil, false, err
	}
	c.effects[key] = compiled
	c.Programs.Add(compiled)
	return compiled, true, nil
}

// Sweep drops the effects that are not in use, and returns the atlases that no
// other effect draws. The programs that remain get new addresses.
func (c *Cache) Sweep(inUse func(*Compiled) bool) (dropped []*atlas.Atlas) {
	c.Programs.Reset()
	drawn := map[*atlas.Atlas]bool{}
	for key, e := range c.effects {
		if !inUse(e) {
			delete(c.effects, key)
			continue
		}
		c.Programs.Add(e)
		for _, l := range e.Layers {
			drawn[l.Atlas] = true
		}
	}
	for key, a := range c.atlases {
		if !drawn[a] {
			delete(c.atlases, key)
			dropped = append(dropped, a)
		}
	}
	return dropped
}
