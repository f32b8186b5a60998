package gas

// Numbers is a plane on the host: rows of cells, each with its lanes together.
type Numbers struct {
	Values []float32
	Width  int32
}

// Memory is what a pass reads: its three planes, and the table of Solids. Each
// backend's shaders define its methods as plain functions. Those that do not say
// otherwise must be given a cell within the plane.
type Memory struct {
	Grid
	In        [3]Numbers
	Words     []int32
	WordWidth int32
}

func (n *Numbers) one(x, y int32) float32       { return n.Values[y*n.Width+x] }
func (n *Numbers) two(x, y, lane int32) float32 { return n.Values[2*(y*n.Width+x)+lane] }

func (n *Numbers) three(x, y int32) Vec3 {
	lanes := n.Values[3*(y*n.Width+x):][:3]
	return Vec3{X: lanes[0], Y: lanes[1], Z: lanes[2]}
}

// The first plane has amounts, or a level's divergence.

func (m *Memory) amountsAt(x, y int32) Vec3       { return m.In[0].three(x, y) }
func (m *Memory) divergenceAt(x, y int32) float32 { return m.In[0].one(x, y) }

// carriedAt and predictedAt are for rules that treat the three amounts alike. A
// fragment has only one to give, so under Kage they read that one into all three.
func (m *Memory) carriedAt(x, y int32) Vec3   { return m.In[0].three(x, y) }
func (m *Memory) predictedAt(x, y int32) Vec3 { return m.In[1].three(x, y) }

// The second has a prediction, or one number for each cell.

func (m *Memory) predictedVelocityAt(x, y, axis int32) float32 { return m.In[1].two(x, y, axis) }
func (m *Memory) scalarAt(x, y int32) float32                  { return m.In[1].one(x, y) }

// The third has velocity, or a coarser level's pressure. Axis 0 is the velocity
// through a cell's left face, and axis 1 that through its top face.

func (m *Memory) velocityAt(x, y, axis int32) float32 { return m.In[2].two(x, y, axis) }
func (m *Memory) coarseAt(x, y int32) float32         { return m.In[2].one(x, y) }

func (m *Memory) wordAt(x, y int32) int32 { return m.Words[y*m.WordWidth+x] }

// These take any cell, and read the nearest in the grid.

func (m *Memory) amountAt(x, y, lane int32) float32 {
	plane := &m.In[0]
	return plane.Values[3*(within(y, m.Rows*m.Detail)*plane.Width+within(x, plane.Width))+lane]
}

func (m *Memory) fuelAt(x, y int32) float32  { return m.amountAt(x, y, 0) }
func (m *Memory) heatAt(x, y int32) float32  { return m.amountAt(x, y, 1) }
func (m *Memory) smokeAt(x, y int32) float32 { return m.amountAt(x, y, 2) }

func (m *Memory) shadowAt(x, y int32) float32 {
	return m.scalarAt(within(x, m.Columns), within(y, m.Rows))
}

func (m *Memory) solidAt(x, y int32) bool {
	return m.wordAt(within(x, m.Columns), within(y, m.Rows))&solidBit != 0
}
