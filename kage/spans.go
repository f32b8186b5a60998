package kage

import (
	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/kernel"
)

// Gather reads back once for all the windows.
func (d *device) Gather(spans []backend.Span, slots []kernel.Slot, traits []kernel.Traits) error {
	d.queries = d.queries[:0]
	for _, span := range spans {
		d.queries = append(d.queries, query{variant: gathering, page: span.Page, window: span.Window, records: int(span.Window.Count), words: slotWords})
	}
	if err := d.ask(&d.received); err != nil {
		return err
	}
	for i, particle := range viewAs[kernel.Staged](d.received) {
		slots[i], traits[i] = particle.Slot, particle.Traits
	}
	return nil
}

// Scatter only queues uploads, which Ebitengine sends together.
func (d *device) Scatter(spans []backend.Span, slots []kernel.Slot, traits []kernel.Traits) error {
	return backend.EachStretch(spans, slots, traits, d.Write)
}
