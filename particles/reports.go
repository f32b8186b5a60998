package particles

// HitKind is what a [Hit] reports.
type HitKind int

const (
	// HitImpact is an impact on a collider or the ground: see [Collision.Report].
	HitImpact HitKind = iota
	// HitAbsorption is the end of a life in an attractor: see [Layer.ReportAbsorption].
	HitAbsorption
	// HitDeath is any other end of a life: see [Layer.ReportDeath].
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
	case l.ReportAbsorption && l.Attraction == 0:
		return invalid("reportAbsorption", "needs an attraction")
	case l.ReportDeath && l.Swarm != nil:
		return invalid("reportDeath", "is not for a swarm, none of which dies")
	}
	return nil
}
