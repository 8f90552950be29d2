package lattice

// A span is the numbers from first up to end.
type span struct{ first, end int }

func (s span) len() int { return max(s.end-s.first, 0) }

// with returns the least span that holds both.
func (s span) with(t span) span {
	if s.len() == 0 {
		return t
	}
	if t.len() == 0 {
		return s
	}
	return span{min(s.first, t.first), max(s.end, t.end)}
}

// piece returns one of several nearly equal pieces.
func (s span) piece(i, pieces int) span {
	at := func(i int) int { return s.first + int(int64(s.len())*int64(i)/int64(pieces)) }
	return span{at(i), at(i + 1)}
}

func (s span) has(number int) bool { return number >= s.first && number < s.end }

// roundUp returns the least multiple of step that is not below n.
func roundUp(n, step int) int { return (n + step - 1) / step * step }

// piecesOf returns how many pieces of the given size it takes to hold n.
func piecesOf(n, size int) int { return (n + size - 1) / size }
