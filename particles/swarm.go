package particles

// A Swarm is the rules of Particle Life, in which species attract and repel
// one another. Its layer is in [SpaceLocal], with the world centred on the
// emitter. Births come from the layer's bursts, each of a random species and
// anywhere in the world, or from [Pool.Emit]. The layer's looks apply; its
// life, shape and forces do not.
//
// A neighbour closer than MinRadius repels. Between MinRadius and MaxRadius the
// pull rises from 0 to Attraction and falls again. Every 1/60 s,
// v = (v + Force × sum of pulls) × (1 − Friction).
type Swarm struct {
	// Colors has one colour for each species, from 1 to [MaxSpecies].
	Colors []Color `json:"colors"`
	// Attraction[a][b] is what species a feels toward b, usually -1 to 1.
	Attraction [][]float64 `json:"attraction"`
	// MinRadius[a][b] is in pixels.
	MinRadius [][]float64 `json:"minRadius" unit:"px" min:"0"`
	// MaxRadius[a][b] is in pixels.
	MaxRadius [][]float64 `json:"maxRadius" unit:"px" min:"0"`
	// Size is the world's extent in pixels. A Z of zero makes it flat.
	Size Vec3 `json:"size" unit:"px"`
	// Walls is what happens at the world's edge.
	Walls Walls `json:"walls,omitzero"`
	// Repel is the push between two particles at one place. Zero means 1.
	Repel float64 `json:"repel,omitzero" default:"1"`
	// Friction is the fraction of velocity lost every 1/60 s, up to 1. Zero means 0.3.
	Friction float64 `json:"friction,omitzero" min:"0" max:"1" default:"0.3"`
	// Force scales every pull. Zero means 1 in a flat world, and otherwise 2.
	Force float64 `json:"force,omitzero" default:"1"`
}
