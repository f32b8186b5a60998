package particles

// Report chooses the ends of particles' lives that the game is told of, each as a [Hit].
type Report struct {
	// Absorption reports each particle that an attractor absorbs. It needs an Attraction.
	Absorption bool `json:"absorption,omitzero"`
	// Death reports each particle that dies, unless that is reported as an absorption.
	// One that is overwritten or cleared does not die.
	Death bool `json:"death,omitzero"`
}

// HitKind is what a [Hit] reports.
type HitKind int

const (
	// HitImpact is an impact on a collider, a tile or the ground: see [Collision.Report].
	HitImpact HitKind = iota
	// HitAbsorption is the end of a life in an attractor: see [Report.Absorption].
	HitAbsorption
	// HitDeath is any other end of a life: see [Report.Death].
	HitDeath
)

var hitKindNames = names{"impact", "absorption", "death"}

// String returns the name used in snapshots.
func (k HitKind) String() string { return hitKindNames.of(int(k)) }

// MarshalText implements [encoding.TextMarshaler].
func (k HitKind) MarshalText() ([]byte, error) { return hitKindNames.marshal(int(k)) }

// UnmarshalText implements [encoding.TextUnmarshaler], in any letter case.
func (k *HitKind) UnmarshalText(text []byte) error { return hitKindNames.unmarshal(text, (*int)(k)) }

func checkReports(l *Layer) error {
	switch {
	case l.Report.Absorption && l.Attraction == 0:
		return invalid("report.absorption", "needs an attraction")
	case l.Report.Death && l.Swarm != nil:
		return invalid("report.death", "is not for a swarm, none of which dies")
	}
	return nil
}
