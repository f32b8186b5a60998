package document

// Nearest returns the known word that word may be a misspelling of, or "".
func Nearest(word string, known []string) string {
	const longest = 64 // bytes; no known word comes near it
	if word = Fold(word); len(word) > longest {
		return ""
	}
	// Up to a third of the letters may be wrong.
	best, least := "", (len(word)+1)/3+1
	for _, candidate := range known {
		if d := editDistance(word, Fold(candidate)); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps of
// neighbours that turn a into b.
func editDistance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			switch {
			case i == 0 || j == 0:
				rows[i][j] = i + j
			case a[i-1] == b[j-1]:
				rows[i][j] = rows[i-1][j-1]
			default:
				least := min(rows[i-1][j], rows[i][j-1], rows[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					least = min(least, rows[i-2][j-2])
				}
				rows[i][j] = least + 1
			}
		}
	}
	return rows[len(a)][len(b)]
}
