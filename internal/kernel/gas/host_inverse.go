package gas

import "math"

// maxDirect is the most cells in a level that is solved outright, by the inverse of its
// matrix. That one pass takes the place of ten, and converges faster.
const maxDirect = 64

func (l Level) isDirect() bool { return l.Columns*l.Rows <= maxDirect }

// banded is a symmetric matrix, of which only the diagonal and some bands below it are
// kept. Once factored, it is the L of L×Lᵀ, with 1 over each entry of the diagonal.
type banded struct {
	entries     [maxDirect][maxDirect]float64
	size, bands int
}

func (m *banded) factor() {
	for i := range m.size {
		first := max(i-m.bands, 0)
		for j := first; j <= i; j++ {
			sum := m.entries[i][j]
			for k := first; k < j; k++ {
				sum -= m.entries[i][k] * m.entries[j][k]
			}
			if j < i {
				m.entries[i][j] = sum * m.entries[j][j]
			} else {
				m.entries[i][i] = 1 / math.Sqrt(sum)
			}
		}
	}
}

func (m *banded) solve(values *[maxDirect]float64) {
	for i := range m.size {
		sum := values[i]
		for k := max(i-m.bands, 0); k < i; k++ {
			sum -= m.entries[i][k] * values[k]
		}
		values[i] = sum * m.entries[i][i]
	}
	for i := m.size - 1; i >= 0; i-- {
		value := values[i] * m.entries[i][i]
		values[i] = value
		for k := max(i-m.bands, 0); k < i; k++ {
			values[k] -= m.entries[i][k] * value
		}
	}
}

// invert writes the coarsest level's inverse into the table, with a row for each cell.
//
// A sealed room makes the matrix A singular. So this is A/(A+ε)², which is the inverse
// for every pattern of pressure but the one that is level across such a room, and 0 for that.
func (s *Solids) invert() {
	const epsilon = 1e-6
	coarsest := len(s.levels) - 1
	level, pass, words := s.levels[coarsest], passOf(s.levels, coarsest, 0), s.level(coarsest)
	if !level.isDirect() {
		return
	}
	m := &s.matrix
	*m = banded{size: int(level.Columns * level.Rows), bands: int(level.Columns)}
	for i := range m.size {
		x, y := i%m.bands, i/m.bands
		word := words.words[y*words.width+x]
		faces := conductances(&pass, int32(x), int32(y), word)
		m.entries[i][i] = float64(faces.X) + float64(faces.Y) + float64(faces.Z) + float64(faces.W) + float64(leakOf(word)) + epsilon
		if x > 0 {
			m.entries[i][i-1] = -float64(faces.X)
		}
		if y > 0 {
			m.entries[i][i-m.bands] = -float64(faces.Z)
		}
	}
	m.factor()
	for i := range m.size {
		var once [maxDirect]float64
		once[i] = 1
		m.solve(&once)
		twice := once
		m.solve(&twice)
		row := s.words[(pass.Coarse.Y+int32(i))*s.width:]
		for j := range m.size {
			row[j] = int32(math.Round(min(max((once[j]-epsilon*twice[j])/float64(inverseUnit), -1<<30), 1<<30)))
		}
	}
}
