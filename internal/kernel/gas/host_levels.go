package gas

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// Plain multigrid gives each coarse cell the 2×2 cells that it covers. That joins the two
// sides of a thin wall, and then converges no faster than smoothing alone. Here a coarse
// cell keeps only the largest connected part of its four, and the others go to the
// neighbours that they are open to. So walls move to the coarse faces, and are not lost.

const parentBits = parentAcross | parentDown | parentNone

// faceSteps goes to the neighbour through each face, in the order of their bits.
var faceSteps = [4]image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}

func (l Level) bounds() image.Rectangle { return image.Rect(0, 0, int(l.Columns), int(l.Rows)) }

// levelWords is one level's part of the table.
type levelWords struct {
	words  []int32
	width  int
	bounds image.Rectangle
}

func (s *Solids) level(number int) levelWords {
	l := s.levels[number]
	return levelWords{s.words[l.Y*s.width+l.X:], int(s.width), l.bounds()}
}

func (l *levelWords) at(p image.Point) *int32 { return &l.words[p.Y*l.width+p.X] }

// word is that of a closed cell with no parent, beyond the level.
func (l *levelWords) word(p image.Point) int32 {
	if !p.In(l.bounds) {
		return parentNone
	}
	return *l.at(p)
}

// rebuild remakes the words that depend on a box of cells.
func (s *Solids) rebuild(box image.Rectangle) {
	s.version++
	box = box.Inset(-1).Intersect(s.levels[0].bounds())
	s.findFaces(box)
	s.changed[1] = Rows{s.grid.Rows, int32(len(s.words)) / s.width}
	for number := range len(s.levels) - 1 {
		fine, coarse := s.level(number), s.level(number+1)
		// A cell's parent depends on the coarse cells next to its own, and a coarse cell's
		// word on the parents of its children's neighbours, and on those parents' links.
		box = image.Rect(box.Min.X/2, box.Min.Y/2, (box.Max.X+1)/2, (box.Max.Y+1)/2).Inset(-1).Intersect(coarse.bounds)
		children := image.Rectangle{box.Min.Mul(2), box.Max.Mul(2)}.Intersect(fine.bounds)
		if number == 0 {
			s.changed[0] = Rows{int32(children.Min.Y), int32(children.Max.Y)}
		}
		fine.findParents(box)
		if box = coarse.remake(&fine, box.Inset(-4).Intersect(coarse.bounds)); box.Empty() {
			return
		}
	}
	s.invert()
}

// remake works out a box of words from the finer level, and returns the box round those
// that changed.
func (l *levelWords) remake(fine *levelWords, box image.Rectangle) (changed image.Rectangle) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			word := l.at(image.Pt(x, y))
			if now := *word&parentBits | fine.coarseWord(image.Pt(x, y), l.bounds); now != *word {
				*word, changed = now, changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return changed
}

func (s *Solids) findFaces(box image.Rectangle) {
	columns, rows := int(s.grid.Columns), int(s.grid.Rows)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, words := s.committed[y*columns:][:columns], s.words[y*int(s.width):]
		// The air is open, and so is a cell that stands in for it here.
		above, below := s.committed[max(y-1, 0)*columns:], s.committed[min(y+1, rows-1)*columns:]
		for x := box.Min.X; x < box.Max.X; x++ {
			if row[x] != 0 {
				words[x] = row[x]&^0xff | solidBit
				continue
			}
			closed := row[max(x-1, 0)]>>7&1 | row[min(x+1, columns-1)]>>6&2 | above[x]>>5&4 | below[x]>>4&8
			words[x] = openAll &^ closed
		}
	}
}

// core has a bit for each of a coarse cell's four that it keeps, in rows from the top left.
func (l *levelWords) core(coarse image.Point) (kept int) {
	var words [4]int32
	for i := range words {
		words[i] = l.word(image.Pt(2*coarse.X+i&1, 2*coarse.Y+i>>1))
	}
	for first, word := range words {
		if word&openAll == 0 {
			continue
		}
		part := 1 << first
		for range 3 {
			for i, word := range words {
				// The faces within the four are right or left, and bottom or top.
				if part>>i&1 != 0 && word&(openRight>>(i&1)) != 0 && words[i^1]&openAll != 0 {
					part |= 1 << (i ^ 1)
				}
				if part>>i&1 != 0 && word&(openBottom>>(i>>1)) != 0 && words[i^2]&openAll != 0 {
					part |= 1 << (i ^ 2)
				}
			}
		}
		if bits.OnesCount(uint(part)) > bits.OnesCount(uint(kept)) {
			kept = part
		}
	}
	return kept
}

func (l *levelWords) inCore(p image.Point) bool {
	return l.core(image.Pt(p.X>>1, p.Y>>1))>>(p.X&1+2*(p.Y&1))&1 != 0
}

// findParents chooses for the cells that lie in a box of coarse ones.
func (l *levelWords) findParents(box image.Rectangle) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if 2*x+1 < l.bounds.Max.X && 2*y+1 < l.bounds.Max.Y {
				upper, lower := l.words[2*y*l.width+2*x:][:2], l.words[(2*y+1)*l.width+2*x:][:2]
				all, some := upper[0]&upper[1]&lower[0]&lower[1], upper[0]|upper[1]|lower[0]|lower[1]
				if all&openAll == openAll || some&openAll == 0 {
					parent := parentNone &^ (all << 6) // none if they are closed
					upper[0], upper[1] = upper[0]&^parentBits|parent, upper[1]&^parentBits|parent
					lower[0], lower[1] = lower[0]&^parentBits|parent, lower[1]&^parentBits|parent
					continue
				}
			}
			kept := l.core(image.Pt(x, y))
			for i := range 4 {
				if p := image.Pt(2*x+i&1, 2*y+i>>1); p.In(l.bounds) {
					word := l.at(p)
					if *word &^= parentBits; kept>>i&1 == 0 {
						*word |= l.adoptiveParent(p)
					}
				}
			}
		}
	}
}

// adoptiveParent is the parent bits of a cell that is not in a core.
func (l *levelWords) adoptiveParent(p image.Point) int32 {
	word := l.word(p)
	if word&openAll == 0 {
		return parentNone
	}
	acrossFace, downFace := p.X&1, 2+p.Y&1
	across, down := p.Add(faceSteps[acrossFace]), p.Add(faceSteps[downFace])
	opensAcross, opensDown := word>>acrossFace&1 != 0, word>>downFace&1 != 0
	switch {
	case opensAcross && l.inCore(across):
		return parentAcross
	case opensDown && l.inCore(down):
		return parentDown
	case (opensAcross && l.word(across)>>downFace&1 != 0) || (opensDown && l.word(down)>>acrossFace&1 != 0):
		if l.inCore(image.Pt(across.X, down.Y)) {
			return parentAcross | parentDown
		}
	}
	for face, step := range faceSteps {
		if word>>face&1 != 0 && !p.Add(step).In(l.bounds) {
			return parentNone // the air keeps its pressure near 0
		}
	}
	// Staying joins it to cells that it is not open to. That slows convergence there, but
	// leaving it out could overshoot.
	return 0
}

// parent is a cell's, if it has one.
func (l *levelWords) parent(p image.Point) (parent image.Point, ok bool) {
	word := l.word(p)
	return image.Pt(int(parentOf(int32(p.X), word&parentAcross)), int(parentOf(int32(p.Y), word&parentDown))), word&parentNone == 0
}

// coarseWord is all but the parent bits of a coarse cell.
func (l *levelWords) coarseWord(coarse image.Point, coarseBounds image.Rectangle) (word int32) {
	corner := coarse.Mul(2).Sub(image.Pt(1, 1))
	if corner.In(l.bounds) && corner.Add(image.Pt(3, 3)).In(l.bounds) {
		all, some := openAll, int32(0)
		for y := range 4 {
			row := l.words[(corner.Y+y)*l.width+corner.X:][:4]
			all, some = all&row[0]&row[1]&row[2]&row[3], some|row[0]|row[1]|row[2]|row[3]
		}
		if all == openAll && some&^(openAll|irregularBit) == 0 {
			return openAll
		}
		if some&openAll == 0 {
			return 0
		}
	}
	var links links
	links.find(l, coarse, coarseBounds)
	if links.irregular {
		word |= irregularBit
	}
	for face, sum := range links.faces {
		if sum > 0 {
			word |= 1<<face | min(max(floorInt((coarsened(sum)-1)/conductanceUnit+0.5), -15), 15)&31<<(8+5*face)
		}
	}
	// A level has no link between cells that share no face. Usually a third cell joins
	// them. If none does, dropping the link would make a part of the grid seem more closed
	// than it is, and its pressure would overshoot. A leak errs the safe way.
	for _, far := range links.far[:links.farCount] {
		if !links.reaches(l, coarse, far.cell, coarseBounds) {
			links.leak += far.conductance
		}
	}
	return word | min(int32(math.Ceil(float64(coarsened(links.leak)/leakUnit))), 15)<<28
}

// coarsened is the conductance of a coarse face whose finer ones have some sum. They are
// in series with half of the coarse cell that the flow spreads out in, so two open ones give 1.
// Plain averaging would halve a door on every level, and then overshoot.
func coarsened(sum float32) float32 {
	return sum / (1 + sum/2)
}

// links is what a coarse cell's children are open to, as sums of conductances.
type links struct {
	faces     [4]float32
	leak      float32
	irregular bool
	// far has the links to coarse cells that share no face with this one.
	far [4 * 16]struct {
		cell        image.Point
		conductance float32
	}
	farCount int
}

func (k *links) find(l *levelWords, coarse image.Point, coarseBounds image.Rectangle) {
	for i := range 16 {
		child := image.Pt(2*coarse.X-1+i&3, 2*coarse.Y-1+i>>2)
		parent, ok := l.parent(child)
		isChild, liesIn := ok && parent == coarse, child.X>>1 == coarse.X && child.Y>>1 == coarse.Y
		if k.irregular = k.irregular || isChild != liesIn; !isChild {
			continue
		}
		word := *l.at(child)
		k.leak += leakOf(word)
		for face, step := range faceSteps {
			if word>>face&1 == 0 {
				continue
			}
			other, ok := l.parent(child.Add(step))
			if ok && other == coarse {
				continue
			}
			through := conductance(word, int32(face))
			switch toward := slices.Index(faceSteps[:], other.Sub(coarse)); {
			case ok && toward >= 0:
				k.faces[toward] += through
			case ok:
				k.far[k.farCount].cell, k.far[k.farCount].conductance = other, through
				k.farCount++
			case !coarse.Add(step).In(coarseBounds):
				k.faces[face] += through
			case !child.Add(step).In(l.bounds):
				k.leak += through * nearEdge
			default:
				k.leak += through
			}
		}
	}
}

// reaches says that some neighbour joins a coarse cell, whose links these are, to a far one.
func (k *links) reaches(l *levelWords, coarse, far image.Point, coarseBounds image.Rectangle) bool {
	var theirs links
	theirs.find(l, far, coarseBounds)
	for face, step := range faceSteps {
		if back := slices.Index(faceSteps[:], coarse.Add(step).Sub(far)); back >= 0 && k.faces[face] > 0 && theirs.faces[back] > 0 {
			return true
		}
	}
	return false
}
