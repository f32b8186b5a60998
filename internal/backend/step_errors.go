package backend

import "errors"

// ErrImpactsLost wraps an error from Step that came after the particles had moved.
// After any other atlas.ErrNoGame or ErrTooLarge from Step, none of them has.
var ErrImpactsLost = errors.New("hits are lost")
