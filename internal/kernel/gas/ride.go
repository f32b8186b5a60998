package gas

// rideMargin is the cells inside the grid's edge over which the gas lets go of a particle.
const rideMargin float32 = 2

// Carry is the x and y of a particle's velocity once the gas has dragged it.
func Carry(m *Memory, r *Ride, positionAge, velocityLife Vec4) Vec2 {
	at := positionAge.XY().Sub(r.Corner).Scale(1 / r.CellSize)
	depth := minf(minf(at.X, float32(r.Columns)-at.X), minf(at.Y, float32(r.Rows)-at.Y))
	if !(depth > 0 && positionAge.W < velocityLife.W) {
		return velocityLife.XY()
	}
	// The flow is taken halfway through the next step, or particles would spiral out of vortices.
	midway := at.Add(flowAt(m, r.Columns, r.Rows, at).Scale(0.5 * r.Dt))
	velocity := velocityLife.XY().Mix(flowAt(m, r.Columns, r.Rows, midway).Scale(r.CellSize), r.Grip*minf(depth/rideMargin, 1))
	if r.MaxSpeed > 0 {
		return velocity.Scale(r.MaxSpeed / maxf(velocity.Length(), r.MaxSpeed))
	}
	return velocity
}
