package effect

import (
	"unsafe"

	"github.com/hibana-go/hibana/internal/kernel"
)

// Table is all of a system's programs, as the shaders read them.
type Table struct {
	Words []float32
	// Version changes whenever Words does.
	Version int
	// Emits says which emissions some program gives off.
	Emits [Emissions]bool
}

// Reset empties the table. Every effect still in use must be added again.
func (t *Table) Reset() {
	t.Words, t.Emits = t.Words[:0], [Emissions]bool{}
	t.Version++
}

// Add gives an effect's layers their addresses.
func (t *Table) Add(e *Compiled) {
	for _, l := range e.Layers {
		t.add(l)
		t.addTwins(l)
	}
	t.Version++
}

func (t *Table) add(l *Layer) {
	l.Address = int32(len(t.Words))
	t.Words = append(t.Words, unsafe.Slice((*float32)(unsafe.Pointer(&l.Rules)), kernel.ProgramWords)...)
	t.Words = append(t.Words, l.Rules.Tail...)
}
