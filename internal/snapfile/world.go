package snapfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/hibana-go/hibana/internal/sim/world"
	"github.com/hibana-go/hibana/particles"
)

// WorldOf copies a world.
func WorldOf(w *world.World) World {
	saved := World{Clock: w.Clock, GustTime: w.GustTime, Wind: w.Wind, Attractors: slices.Clone(w.Attractors)}
	saved.Wind.Zones = append([]particles.Zone(nil), w.Wind.Zones...)
	if ground := w.Ground; !math.IsInf(ground, -1) {
		saved.Ground = &ground
	}
	colliders, current := w.Latest()
	saved.Stale = len(colliders) > 0 && !current
	for _, collider := range colliders {
		saved.Colliders = append(saved.Colliders, Collider(collider))
	}
	if v := w.View; !v.IsEmpty() {
		saved.View = &View{Min: particles.Vec2{X: v.X.Low, Y: v.Y.Low}, Max: particles.Vec2{X: v.X.High, Y: v.Y.High}, LastSize: w.LastSize}
	} else if w.LastSize != (particles.Vec2{}) {
		saved.View = &View{Min: particles.Vec2{X: 1, Y: 1}, LastSize: w.LastSize}
	}
	return saved
}

// Build returns the world, with no source of colliders.
func (w *World) Build() (*world.World, error) {
	built := world.New()
	state := world.State{Clock: w.Clock, GustTime: w.GustTime, Wind: w.Wind, Attractors: w.Attractors, Ground: built.Ground}
	if w.Ground != nil {
		state.Ground = *w.Ground
	}
	colliders := make([]particles.Collider, len(w.Colliders))
	for i, collider := range w.Colliders {
		colliders[i] = particles.Collider(collider)
	}
	if v := w.View; v != nil {
		if err := built.RestoreView(v.Min, v.Max, v.LastSize); err != nil {
			return built, err
		}
	}
	return built, cmp.Or(built.Restore(state), built.SetLatest(colliders, !w.Stale))
}
