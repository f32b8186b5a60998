package kage

import (
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
)

// located is the latest drawing's items, and their sprites.
type located struct {
	items   []backend.Item
	target  image.Point
	current bool // no particle has changed since
	parts   []locatedItem
	words   []uint32
}

type locatedItem struct {
	format format
	start  int // in words
}

func (l *located) forget() { l.current = false }

// Locate reads back once for all items, and not at all if it has just done so.
func (d *device) Locate(items []backend.Item, target image.Point) (err error) {
	defer catchNoGame(&err)
	l := &d.located
	if l.current && l.target == target && slices.Equal(l.items, items) {
		return nil
	}
	l.forget()
	if err := d.uploadPrograms(); err != nil {
		return err
	}
	l.items, l.target = append(l.items[:0], items...), target
	l.parts, d.queries = l.parts[:0], d.queries[:0]
	start := 0
	for i := range l.items {
		item := &l.items[i]
		f := formatFor(item, target)
		q := query{variant: locating(item.Layer), page: item.Page, records: int(item.View.Window.Count), words: f.words(), item: item, format: f}
		l.parts, d.queries = append(l.parts, locatedItem{f, start}), append(d.queries, q)
		start += q.size()
	}
	err = d.ask(&l.words)
	l.current = err == nil
	return err
}

func (d *device) Sprites(item, first int, dst []backend.Sprite) {
	part := &d.located.parts[item]
	part.format.decode(d.located.words[part.start+first*part.format.words():], dst)
}
