package particles

// A Variation makes one emitter's play of an effect differ from another's, with no
// new effect to compile. Nothing in it is random: each field is a multiplier from
// 0.001 to 1,000, and zero means 1. A swarm takes only Count and Size.
type Variation struct {
	// Count multiplies rates, bursts, MinLive and MaxLive, and rounds to the nearest
	// whole particle but never to none, so an explosion keeps its one flash. Each
	// parent keeps its number of children, and an image with EachPixel all its pixels.
	// The emitter's intensity multiplies the result.
	Count float64 `json:"count,omitzero"`
	// Size multiplies the size of sprites and ribbons, and moves nothing.
	Size float64 `json:"size,omitzero"`
	// Speed multiplies Speed and ZSpeed at birth.
	Speed float64 `json:"speed,omitzero"`
	// Life multiplies Life and Age at birth. Above 1 it also divides a trail's Rate,
	// so that the longer trail has as many particles.
	Life float64 `json:"life,omitzero"`
	// Scale multiplies every length in the effect: shapes, speeds and sizes, as a
	// node's scale does, and also the effect's own forces, so that particles follow
	// the same arcs, smaller or larger. The world's wind and attractors stay as they are.
	Scale float64 `json:"scale,omitzero"`
}

// Validate returns a [FieldError] for the first multiplier that is out of range.
func (v Variation) Validate() error {
	const least, most = 0.001, 1000
	for _, field := range [...]struct {
		name  string
		value float64
	}{
		{"variation.count", v.Count}, {"variation.size", v.Size}, {"variation.speed", v.Speed}, {"variation.life", v.Life}, {"variation.scale", v.Scale},
	} {
		if field.value != 0 && !(field.value >= least && field.value <= most) {
			return outOfRange(field.name, field.value, least, most)
		}
	}
	return nil
}
