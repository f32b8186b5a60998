package emitters

import (
	"errors"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/effect/atlas"
	"github.com/hibana-go/hibana/internal/sim"
)

// Errors, for use with [errors.Is]. A number or an effect that is refused gives
// a [github.com/hibana-go/hibana/particles.FieldError].
var (
	// ErrClosed means that the system has been closed.
	ErrClosed = errors.New("the system is closed")
	// ErrBusy means that a call was made from inside the system's own Update or
	// Draw, and cannot be.
	ErrBusy = errors.New("the system is in the middle of updating or drawing")
	// ErrRemoved means that a handle is stale, where the call needed its node.
	ErrRemoved = errors.New("the node has been removed")
	// ErrAttached means that a node already has a parent, or a pool an emitter.
	ErrAttached = errors.New("it is already attached")
	// ErrOtherSystem means that a node or pool belongs to another system.
	ErrOtherSystem = errors.New("it belongs to another system")
	// ErrCycle means that a container would be inside itself.
	ErrCycle = errors.New("a container cannot be inside itself")

	// ErrUnavailable means that a forced backend cannot be used here.
	ErrUnavailable = backend.ErrUnavailable
	// ErrTooLarge means that an effect or a target is past a backend's limit, which the
	// message gives.
	ErrTooLarge = backend.ErrTooLarge
	// ErrOutOfMemory means that the GPU has no room for an effect.
	ErrOutOfMemory = backend.ErrOutOfMemory
	// ErrNoGame means that pixels had to be read from Ebitengine while its game
	// was not running: those of a sprite, or the Kage backend's particles.
	ErrNoGame = atlas.ErrNoGame
	// ErrSubEmitter means that the game emitted into a sub-emitter's pool.
	ErrSubEmitter = sim.ErrSubEmitter

	// ErrFellBack is the notice that a backend is missing or has failed, and
	// the next has taken over. Particles that were on it are lost. A machine with
	// no WebGPU gives it once, when WebGPU is first called for, and that is no fault.
	ErrFellBack = backend.ErrFellBack
	// ErrShader is a cause of ErrFellBack or ErrUnavailable: a shader did not compile.
	ErrShader = backend.ErrShader
	// ErrDeviceLost is a cause of ErrFellBack: the GPU stopped answering.
	ErrDeviceLost = backend.ErrLost
	// ErrWrongResult means that a GPU failed a check against known answers as it
	// opened. It is a cause of ErrFellBack or ErrUnavailable, or a notice by
	// itself if only an optional rasteriser failed, which is then not used.
	ErrWrongResult = backend.ErrWrongResult
	// ErrPoolFailed is the notice that one emitter has stopped for good, with
	// the cause. What is emitted into it is counted as dropped.
	ErrPoolFailed = sim.ErrPoolFailed
)
