package sim

// CoarsestArt is the greatest Size in the pixel art of the effects that have been played.
func (e *Engine) CoarsestArt() (size float64, found bool) {
	if art := e.effects.Coarsest; art != nil {
		return art.Size, true
	}
	return 0, false
}
