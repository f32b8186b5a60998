// Package kage is the backend that runs wherever Ebitengine does. Particles
// live in RGBA8 images as exact float32 words, and Kage shaders step them.
// Drawing reads back 12 bytes for most particles, once for all pools.
//
// It holds up to 1,600,000 slots for an effect, and 4,096 particles in a swarm.
//
// A game does not import this package: package emitters offers it as BackendKage.
package kage

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect"
	"github.com/hibana-go/hibana/internal/effect/atlas"
)

const (
	// maxSlots keeps a page within largestSide.
	maxSlots = 1_600_000
	// maxInSwarm is low because every particle looks at every other.
	maxInSwarm = 4096
)

// device is the backend of one system.
type device struct {
	backend.ImpactLog
	config  backend.Config
	stats   backend.Stats
	shaders map[variant]loaded

	arena   backend.Arena
	pages   []*page // nil where a number is not in use
	stepped []*page // those whose back buffer is ahead
	tables  tables
	fields  []*field

	inputs   inputs
	quads    quads
	answers  answers
	queries  []query
	received []uint32 // the latest answer, unless it was sprites
	located  located
}

// Open makes the backend for package emitters. A game has no use for it.
func Open(config backend.Config) (_ backend.Backend, err error) {
	defer catchNoGame(&err)
	d := &device{config: config, shaders: map[variant]loaded{}, arena: backend.Arena{PageSlots: sharedPageSlots}}
	d.freeImage(d.newImage(image.Pt(1, 1))) // fails if the game has ended, or could not start
	return d, nil
}

// noGamePanics end Ebitengine's messages for pixels that are read while its game
// is not running, and for an image that is made after the game has ended.
var noGamePanics = []string{"before the game starts", "after RunGame finishes"}

// catchNoGame is deferred. Ebitengine refuses a call by panicking with a string,
// which becomes an error, and atlas.ErrNoGame only if it says so.
func catchNoGame(err *error) {
	switch cause := recover().(type) {
	case nil:
	case string:
		if slices.ContainsFunc(noGamePanics, func(end string) bool { return strings.HasSuffix(cause, end) }) {
			*err = fmt.Errorf("%w: %s", atlas.ErrNoGame, cause)
		} else {
			*err = fmt.Errorf("a call into Ebitengine failed: %s", cause)
		}
	default:
		panic(cause)
	}
}

func (d *device) Name() string         { return "Ebitengine's shaders" }
func (d *device) Forget(*atlas.Atlas)  {}
func (d *device) Stats() backend.Stats { return d.stats }

func (d *device) Admit(effect *effect.Compiled) (err error) {
	defer catchNoGame(&err)
	if err := checkSlots(effect.Slots); err != nil {
		return err
	}
	for i, l := range effect.Layers {
		if count := population(effect, i); l.Swarm != nil && count > maxInSwarm {
			return fmt.Errorf("%w: a swarm has %d particles, and Kage's limit is %d", backend.ErrTooLarge, count, maxInSwarm)
		}
	}
	for _, l := range effect.Layers {
		if err := d.load(stepping(l, parentOf(effect, l)), locating(l), copying, gathering, counting); err != nil {
			return err
		}
		if l.Swarm != nil {
			if err := d.load(pulling, swarming); err != nil {
				return err
			}
		}
	}
	return nil
}

func parentOf(compiled *effect.Compiled, l *effect.Layer) *effect.Layer {
	if l.ParentIndex < 0 {
		return nil
	}
	return compiled.Layers[l.ParentIndex]
}

// population is how many particles a swarm asks for. The spare slots in a derived
// capacity are not held against it: a game that fills them only slows the step.
func population(effect *effect.Compiled, layer int) (count int) {
	l := effect.Layers[layer]
	if effect.Source.Layers[layer].Capacity > 0 || l.Rate > 0 || l.RatePerPixel > 0 || l.Loop || l.Parent != nil {
		return l.Capacity
	}
	for _, burst := range l.Bursts {
		count += burst.Count
	}
	return count
}

func checkSlots(slots int) error {
	if slots > maxSlots {
		return fmt.Errorf("%w: the effect needs %d slots, and Kage's limit is %d", backend.ErrTooLarge, slots, maxSlots)
	}
	return nil
}

func (d *device) Close() {
	for number := range d.pages {
		d.closePage(number)
	}
	d.freeFields()
	d.dropWorkImages()
	*d = device{stats: d.stats}
}

// dropWorkImages frees all but the pages. They are made again when needed.
func (d *device) dropWorkImages() {
	for _, t := range [...]*table{&d.tables.programs, &d.tables.world, &d.tables.staged} {
		d.freeImage(t.image)
	}
	d.freeImage(d.tables.pulls)
	for _, img := range d.answers {
		d.freeImage(img)
	}
	d.tables, d.answers = tables{}, answers{}
}
