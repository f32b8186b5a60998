package sim

import (
	"math"

	"github.com/hibana-go/hibana/internal/kernel"
	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// surfaces is what an impact needs of the world as it was at its step, which may be
// some ticks ago.
type surfaces struct{ colliderIDs []int }

func (s *surfaces) remember(w *world.World) { s.colliderIDs = w.AppendIDs(s.colliderIDs[:0]) }

// surface says in a hit, which has its position, what was struck. event is the second
// half of an event record.
func (s *surfaces) surface(hit *particles.Hit, event kernel.Vec4) {
	switch collider := int(int32(event.W) / kernel.EventCollider); {
	case collider >= int(kernel.FirstTileFace):
		world.NameTile(hit, collider, event.Z)
	case collider > 0 && collider <= len(s.colliderIDs):
		hit.Normal.Y, hit.Normal.X = math.Sincos(float64(event.Z))
		hit.Collider = s.colliderIDs[collider-1]
	default:
		hit.Ground, hit.Normal.Z, hit.Velocity.Z = true, 1, float64(event.Z)
	}
}
