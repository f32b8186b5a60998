// Package probe lets tests and benchmarks see inside a system. Package emitters
// fills in the functions. They take its types as interfaces, because it imports
// this package.
package probe

import (
	"io"

	"github.com/hibana-go/hibana/internal/sim"
)

// Rig applies to every system made while it is set.
var Rig sim.Rig

// System is what can be seen of an *emitters.System.
type System struct {
	Engine *sim.Engine
	// Nodes are those alive, the root included. Images are Ebitengine's.
	Nodes, Images int
	// Recomputations counts the times that any node's bounds were worked out.
	Recomputations int
	// Drawn is the pools and sprites that the latest drawing did not cull.
	Drawn int
}

// Named is an emitters.Emitter.
type Named interface{ Name() string }

var (
	// Inspect looks at a system.
	Inspect func(system io.Closer) System
	// Instance returns what an emitter plays, or nil for a stale one.
	Instance func(emitter Named) *sim.Instance
)
