package emitters

import (
	"fmt"
	"image"
	"slices"

	"github.com/hibana-go/hibana/internal/backend"
	"github.com/hibana-go/hibana/internal/geom"
	"github.com/hibana-go/hibana/internal/sim"
	"github.com/hibana-go/hibana/internal/sim/bounds"
	"github.com/hibana-go/hibana/internal/sim/pool"
	"github.com/hibana-go/hibana/internal/snapfile"
	"github.com/hibana-go/hibana/particles"
	"github.com/hibana-go/hibana/snapshot"
)

// Load replaces the tree, the wind, the attractors and the ground with a saved
// scene's, from any backend. On the backend and device that saved it, the scene
// goes on pixel for pixel. If Load fails, nothing has changed. It opens WebGPU, and
// waits, only if the scene's load calls for it. It may be called from a handler,
// but not from Draw.
//
// Handles into the old tree go stale, except the root's: find the new nodes by
// name, and give them their handlers and drawables. The colliders' source, the
// depth image and detached nodes stay as they are.
//
// A [*snapshot.Life] gives [snapshot.ErrKind]: it is for [Emitter.LoadLife].
func (s *System) Load(state snapshot.State) error {
	if err := s.usable(); err != nil {
		return err
	}
	if _, life := state.(*snapshot.Life); life {
		return fmt.Errorf("%w: it is a Particle Life world, not a scene", snapshot.ErrKind)
	}
	handle, _ := state.(*snapshot.Scene)
	saved := (*snapfile.Handle)(handle).Open()
	if saved == nil {
		return &particles.FieldError{Field: "state", Reason: "is nil, or was neither saved nor read"}
	}
	s.engine.Backends.MakeExact()
	s.wakeChanged()
	defer s.trim()
	instances, err := s.rebuild(saved)
	if err != nil {
		return err
	}
	s.restoreEvents(&saved.Events, s.replaceTree(saved, instances))
	s.seed, s.serial, s.stir = saved.Seed, saved.Serial, true
	s.engine.Retired = particles.Counts{Emitted: saved.Retired.Emitted, Dropped: saved.Retired.Dropped, Overwritten: saved.Retired.Overwritten}
	s.engine.ShareWorld()
	s.adoptTimings(&saved.Choice)
	s.setPixelArt(saved.PixelArt)
	s.rejoinWatches()
	return nil
}

// adoptTimings takes the choices that were made by timing, if that was done on this device.
func (s *System) adoptTimings(choice *snapfile.Choice) {
	if choice.Tiled != nil && choice.Device != "" {
		s.engine.Backends.SetRasterisers(backend.Rasterisers{Device: choice.Device, Tiled: *choice.Tiled, Blended: choice.Blended})
	}
	if choice.Device == s.deviceName() {
		s.adoptRouteCosts(choice.RouteCosts)
	}
}

// rebuild is the part of loading that can fail. It puts the saved world in
// place, and returns each emitter node's instance, made beside the old ones.
func (s *System) rebuild(saved *snapfile.Scene) (_ []*sim.Instance, err error) {
	world, err := saved.World.Build()
	if err != nil {
		return nil, err
	}
	e, instances := s.engine, make([]*sim.Instance, len(saved.Nodes))
	oldWorld, oldBalance, oldRetired := *e.World, e.Backends.Balance, e.Retired
	defer func() {
		if err == nil {
			return
		}
		for _, in := range instances {
			if in != nil {
				e.Release(in)
			}
		}
		*e.World, e.Backends.Balance, e.Retired = oldWorld, oldBalance, oldRetired
	}()
	world.Succeed(&oldWorld.Colliders)
	*e.World = *world
	e.Backends.Resume(backend.Balance{Heavy: saved.Choice.Heavy, LightFor: saved.Choice.LightFor, Called: saved.Choice.Called, Delay: saved.Choice.Delay})

	effects, pools := make([]*particles.Effect, len(saved.Effects)), saved.Pools
	images := make([]image.Image, 1, 1+len(saved.Images)) // numbered from 1
	for _, img := range saved.Images {
		images = append(images, e.Intern(img.Pixels))
	}
	for i := range effects {
		effects[i] = saved.Playable(i, func(number int) image.Image { return images[number] })
	}
	for i := range saved.Nodes {
		n := &saved.Nodes[i]
		if n.Emitter == nil {
			continue
		}
		effect := effects[n.Emitter.Effect]
		if instances[i], err = e.Restore(effect, instanceState(n.Emitter, pools[:len(effect.Layers)], saved.BoundsLayout)); err != nil {
			return nil, fmt.Errorf("loading the emitter %q: %w", n.Name, err)
		}
		pools = pools[len(effect.Layers):]
	}
	return instances, nil
}

func instanceState(e *snapfile.Emitter, pools []snapfile.Pool, boundsLayout uint32) *sim.State {
	t := e.Transform
	state := &sim.State{Path: e.Path, Playhead: sim.Playhead{
		Seed: e.Seed, Clock: e.Clock, Emitting: e.Emitting, Intensity: e.Intensity, Burst: e.Burst, Prewarm: e.Prewarm,
		Transform: geom.Affine{A: t[0], B: t[1], C: t[2], D: t[3], X: t[4], Y: t[5]}, Continuous: e.Continuous,
		Resuming: e.Resuming, VelocityX: e.Velocity.X, VelocityY: e.Velocity.Y,
		Strand: e.Strand, LastStep: e.LastStep, WorldTime: e.WorldTime,
		Began: e.Began, TimeShift: e.TimeShift,
		Variation: e.Variation, Attractor: e.Attractor,
	}}
	state.Bursts = converted(e.Bursts, func(b snapfile.Burst) sim.Burst { return sim.Burst(b) })
	for i := range pools {
		p := &pools[i]
		restored := sim.PoolState{
			Capacity: p.Capacity, Birth: p.Birth, Clock: p.Clock, LastExpiry: p.LastExpiry, Emitted: p.Emitted, Dropped: p.Dropped, Overwritten: p.Overwritten,
			Carry:   sim.Carry{BurstFraction: p.BurstFraction, Interrupted: p.Interrupted, Breaks: p.Breaks},
			OriginX: p.Origin.X, OriginY: p.Origin.Y, Fraction: p.Fraction, Staging: p.Staging, Staged: p.Staged, Slots: p.Slots, Traits: p.Traits,
			Strand: p.Strand, UserData: converted(p.UserData, loadedUserDataRun),
			Gas: loadedGas(p.Gas), GasLeft: p.GasLeft,
		}
		if boundsLayout == bounds.Layout {
			restored.Bounds = p.Bounds
		}
		for _, c := range p.Cohorts {
			restored.Cohorts = append(restored.Cohorts, pool.Cohort{Count: int(c[0]), Expires: c[1], Spacing: c[2]})
		}
		state.Pools = append(state.Pools, restored)
	}
	return state
}

// replaceTree returns the new nodes, in the scene's order.
func (s *System) replaceTree(saved *snapfile.Scene, instances []*sim.Instance) []*node {
	for len(s.root.children) > 0 {
		s.root.children[0].destroy()
	}
	// A node that is used again would otherwise be stepped, whatever was saved.
	s.active = slices.DeleteFunc(s.active, func(n *node) bool {
		n.active = n.instance != nil
		return !n.active
	})
	nodes := make([]*node, len(saved.Nodes))
	for i := range saved.Nodes {
		from, n := &saved.Nodes[i], s.root
		if i > 0 {
			n = s.newNode(kind(slices.Index(kindNames[:], from.Kind)))
			n.attach(nodes[from.Parent])
			n.serial, n.added = from.Serial, from.Added
		}
		nodes[i], n.settings = n, settings{
			name: from.Name, x: from.Position.X, y: from.Position.Y, rotation: from.Rotation, scaleX: from.Scale.X, scaleY: from.Scale.Y,
			tint: from.Tint, recolor: from.Recolor, timeScale: from.TimeScale, order: from.Order, hidden: from.Hidden, paused: from.Paused,
		}
		if n.placeAgain(); n.rotation == 0 && n.scaleX == 1 && n.scaleY == 1 {
			n.transform.B = 0 // not -0, so that it saves the same bytes as a node that was never turned
		}
		if e := from.Emitter; e != nil {
			s.own(n, instances[i])
			n.instance.Arriving = false
			n.uniforms = copyUniforms(e.Uniforms)
			n.yaw, n.pitch, n.oneShot, n.announced = e.Yaw, e.Pitch, e.OneShot, e.Announced
			if n.particlesChanged(); e.Active {
				n.wake()
			}
		}
	}
	return nodes
}

func (s *System) restoreEvents(events *snapfile.Events, nodes []*node) {
	e := s.engine
	e.CollectHits(true) // the old scene's hits must not arrive in the new one
	e.Hits.Arrived, e.Hits.Lost, s.hits = nil, events.Lost, nil
	for _, hit := range events.Given {
		given := Hit{Hit: hit.Hit}
		if hit.Node > 0 {
			given.Emitter = Emitter{nodes[hit.Node].handle(s)}
		}
		s.hits = append(s.hits, given)
	}
	for _, hit := range events.Pending {
		e.Hits.Arrived = append(e.Hits.Arrived, sim.NewHit(hit.Hit, nodes[hit.Node].instance))
	}
}
