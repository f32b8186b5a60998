package effect

import "github.com/hibana-go/hibana/internal/kernel"

// Reported is the bits of an event's code that the game is to hear of.
func (l *Layer) Reported() (bits int32) {
	if l.Collision.Report {
		bits |= kernel.EventImpact
	}
	if l.Report.Absorption {
		bits |= kernel.EventAbsorbed
	}
	if l.Report.Death {
		bits |= kernel.EventDied
	}
	return bits
}

// ReportsEnds says that the game is to hear where some particles' lives end.
func (l *Layer) ReportsEnds() bool { return l.Report.Absorption || l.Report.Death }

// Immediate is [particles.Effect.Immediate].
func (l *Layer) Immediate() bool { return l.Rules.Flags&kernel.FlagImmediate != 0 }

// ImmediateAge is the age, in seconds, at which an immediate birth is first seen. It
// is enough to keep rounding from moving a frame or a death to another tick.
const ImmediateAge = 1.0 / (1 << 14)
