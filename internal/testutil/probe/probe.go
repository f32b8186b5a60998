// Package probe lets tests and benchmarks see inside a system, and make one with
// backends of their own. It reaches package emitters' private names by
// reflection, so that the product carries no hooks for them.
package probe

import (
	"reflect"
	"unsafe"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/internal/render"
	"github.com/hibana-go/hibana/internal/render/screen"
	"github.com/hibana-go/hibana/internal/sim"
)

// System is what can be seen of an emitters.System.
type System struct {
	Engine *sim.Engine
	// Nodes are those alive, the root included. Images are Ebitengine's.
	Nodes, Images, ImageBytes int
	// Recomputations counts the times that any node's bounds were worked out.
	Recomputations int
	// Drawn is the pools and sprites that the latest drawing did not cull.
	Drawn int
}

// field points at a private field of a struct. It panics if there is no field of
// that name and type.
func field[T any](of reflect.Value, name string) *T {
	value := of.FieldByName(name)
	return reflect.NewAt(value.Type(), unsafe.Pointer(value.UnsafeAddr())).Interface().(*T)
}

// Inspect looks at a system.
func Inspect(fx *emitters.System) System {
	s := reflect.ValueOf(fx).Elem()
	images, imageBytes := Screen(fx).Images()
	return System{
		Engine: *field[*sim.Engine](s, "engine"), Nodes: *field[int](s, "nodes"), Images: images, ImageBytes: imageBytes,
		Recomputations: *field[int](s, "recomputations"), Drawn: s.FieldByName("list").FieldByName("entries").Len(),
	}
}

// Screen is what a system draws on Ebitengine's images with.
func Screen(fx *emitters.System) *screen.Canvas {
	return field[screen.Canvas](reflect.ValueOf(fx).Elem(), "screen")
}

// Costs returns the costs by which a system chooses routes, and whether they are
// known. Setting both keeps them from being measured.
func Costs(fx *emitters.System) (costs *render.Costs, measured *bool) {
	s := reflect.ValueOf(fx).Elem()
	return field[render.Costs](s, "costs"), field[bool](s, "measured")
}

// Instance returns what an emitter plays, or nil for a stale one.
func Instance(e emitters.Emitter) *sim.Instance {
	if !e.Valid() {
		return nil
	}
	return *field[*sim.Instance](reflect.ValueOf(e.Node).FieldByName("node").Elem(), "instance")
}
