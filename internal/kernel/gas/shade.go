package gas

// Look is how a field is painted.
type Look struct {
	// The field fills in its grid, and the picture's size in pixels.
	Grid
	Width, Height int32
}

// Shadow is a number for each cell, which Shade reads with shadowAt. It is the smoke
// just above the cell.
func Shadow(m *Memory, l *Look, x, y int32) float32 {
	return m.smokeAt(x*l.Detail, (y-1)*l.Detail)
}

// Shade is a pixel of the picture: heat, smoke, fuel and shadow.
func Shade(m *Memory, l *Look, x, y int32) Vec4 {
	fineX := x * l.Columns * l.Detail / l.Width
	fineY := y * l.Rows * l.Detail / l.Height
	return vec4(m.heatAt(fineX, fineY), m.smokeAt(fineX, fineY), m.fuelAt(fineX, fineY), m.shadowAt(fineX/l.Detail, fineY/l.Detail))
}
