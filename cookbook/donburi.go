package cookbook

import (
	"errors"

	"github.com/hibana-go/hibana/emitters"
	"github.com/hibana-go/hibana/particles"
	"github.com/yohamta/donburi"
)

var (
	position = donburi.NewComponentType[particles.Vec2]()   // or the game's own
	emitter  = donburi.NewComponentType[emitters.Emitter]() // from fx.Play, on an entity with a position
)

// Once.
func stopWithEntities(world donburi.World) {
	world.OnRemove(func(world donburi.World, entity donburi.Entity) {
		if entry := world.Entry(entity); entry.HasComponent(emitter) {
			emitter.Get(entry).Stop() // its particles finish, and then it removes itself
		}
	})
}

// In Update, once the entities have moved.
func moveEmitters(world donburi.World) (err error) {
	for entry := range emitter.Iter(world) {
		at := position.Get(entry)
		err = errors.Join(err, emitter.Get(entry).SetPosition(at.X, at.Y))
	}
	return err
}
