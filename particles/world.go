package particles

// Wind is the motion of the air. Layers follow it by their Wind field. The
// zero value is still air.
type Wind struct {
	// Velocity is the steady wind, in px/s.
	Velocity Vec2 `json:"velocity,omitzero"`
	// Gust is the most that gusts add or take away, as a fraction of the wind.
	Gust float64 `json:"gust,omitzero"`
	// GustFrequency is how often gusts change, in 1/s. Zero means 0.5.
	GustFrequency float64 `json:"gustFrequency,omitzero"`
	// Zones add local wind. There are up to [MaxZones].
	Zones []Zone `json:"zones,omitzero"`
}

// A Zone is a circle of extra wind, full in its inner half and fading to
// nothing at its edge.
type Zone struct {
	// Center is in world pixels.
	Center Vec2 `json:"center"`
	// Radius is in pixels, and above zero.
	Radius float64 `json:"radius"`
	// Velocity is in px/s.
	Velocity Vec2 `json:"velocity"`
}

// An Attractor pulls, pushes or swirls the layers that have an Attraction.
type Attractor struct {
	// Position is in world pixels.
	Position Vec2 `json:"position"`
	// Strength is acceleration toward Position, in px/s². Below zero it repels.
	Strength float64 `json:"strength,omitzero"`
	// Swirl is acceleration clockwise round Position, in px/s².
	Swirl float64 `json:"swirl,omitzero"`
	// Radius is where both have faded to nothing, in pixels. Zero reaches
	// everywhere at full strength.
	Radius float64 `json:"radius,omitzero"`
	// Absorb ends the life of particles that come within this many pixels.
	Absorb float64 `json:"absorb,omitzero"`
	// Group selects the layers with the same AttractorGroup.
	Group int `json:"group,omitzero"`
}

// A Collider is a shape that particles meet, in world pixels. One point makes
// a circle, two a line, and more a polygon, wound either way. Particles born
// inside a circle or polygon may leave it.
type Collider struct {
	// ID comes back in each [Hit]. It also tells a shape that has moved from a
	// new one, so it should be unique, and stay the same from tick to tick.
	ID int
	// Points are the centre, the two ends, or the corners in order.
	Points []Vec2
	// Radius is a circle's, in pixels.
	Radius float64
	// Tags has a bit for each kind of thing that the shape is, such as a wall or the
	// player, for [Collision.Mask] to choose by. With none, every layer meets it.
	Tags uint64
}

// A ColliderSource supplies the shapes that particles meet. Package collide
// makes one from a resolv space.
type ColliderSource interface {
	// Colliders returns the shapes as they are now. It is called once a tick
	// while colliding particles live, and may reuse its slices.
	Colliders() []Collider
}

// A Hit is a particle's impact on a collider, a tile or the ground, or else its
// absorption or its death. A particle reports at most one impact a tick, and none
// while it slides or rests.
type Hit struct {
	// Position is in world pixels.
	Position Vec3 `json:"position"`
	// Normal points out of the surface, and has length 1. It is zero with no surface.
	Normal Vec3 `json:"normal"`
	// Velocity is the particle's just before the impact, in px/s. At an absorption or
	// a death it is as in [Particle].
	Velocity Vec3 `json:"velocity"`
	// Ground says that the surface was the ground, not a collider.
	Ground bool `json:"ground,omitzero"`
	// Collider is the ID of the collider, for an impact with neither Ground nor Tile.
	Collider int `json:"collider,omitzero"`
	// Tile says that the surface was a tile of the system's tile map.
	Tile bool `json:"tile,omitzero"`
	// Column is that tile's, from 0 at the left of the map.
	Column int `json:"column,omitzero"`
	// Row is that tile's, from 0 at the top of the map.
	Row int `json:"row,omitzero"`
	// Layer is the index of the particle's layer in its effect.
	Layer int `json:"layer,omitzero"`
	// Kind is what happened. It is an impact unless the layer asks for more.
	Kind HitKind `json:"kind,omitzero"`
	// UserData is the particle's [Particle.UserData].
	UserData int `json:"userData,omitzero"`
}
