package sim

import "github.com/hibana-go/hibana/internal/effect"

// Emits says whether any effect that the engine holds gives off an emission.
func (e *Engine) Emits(kind effect.Emission) bool { return e.effects.Programs.Emits[kind] }
