package world

// Log keeps the latest of a series of changes, for readers that each remember how many
// they have seen.
type Log[T any] struct {
	// Count is the changes so far.
	Count  int
	Latest []T
}

// longestLog is the most changes kept. A reader that is further behind starts afresh.
const longestLog = 1024

func (l *Log[T]) add(change T) {
	if l.Latest == nil {
		l.Latest = make([]T, 0, longestLog)
	}
	if len(l.Latest) == longestLog {
		l.Latest = l.Latest[:copy(l.Latest, l.Latest[longestLog/2:])]
	}
	l.Latest, l.Count = append(l.Latest, change), l.Count+1
}

// reset notes that anything may have changed.
func (l *Log[T]) reset() { l.Latest, l.Count = l.Latest[:0], l.Count+1 }

// Since returns the changes after the first seen, unless they are no longer all known.
func (l *Log[T]) Since(seen int) (changes []T, known bool) {
	if missed := l.Count - seen; missed >= 0 && missed <= len(l.Latest) {
		return l.Latest[len(l.Latest)-missed:], true
	}
	return nil, false
}
