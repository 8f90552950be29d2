package lattice

// On an even board, two mirrors each keep one colour's count. Take the rows, which
// are numbered from 0 to n-1; the columns behave alike.
//
//   - The even mirror, r -> n-r, leaves row 0 where it is.
//   - The odd mirror, r -> n-2-r, leaves row n-1 where it is.
//
// That row is the mirror's edge. If a colour has no queen on it, the mirror moves
// all the colour's queens together, and keeps each on its own lattice. They stay at
// peace, so the colour has the same count as before.

// A choice is the lines that white takes, of the rows or of the columns: the even set and the odd one.
type choice [2]lineSet

// mirrorSet applies the mirror with the given edge to the lines of one parity.
func (b board) mirrorSet(set lineSet, parity, edge int) lineSet {
	switch {
	case parity != edge:
		return b.reversed(set, parity)
	case parity == even:
		return b.reversed(b.rotated(set), parity)
	}
	return b.rotated(b.reversed(set, parity))
}

// rotated moves each line of a set down by one, and the first to the end.
func (b board) rotated(set lineSet) lineSet { return set>>1 | set&1<<(b.n/2-1) }

func (b board) mirror(c choice, edge int) choice {
	return choice{b.mirrorSet(c[even], even, edge), b.mirrorSet(c[odd], odd, edge)}
}

// halfTurn makes line i line n-1-i. Done to both rows and columns, it keeps each colour and its count.
func (b board) halfTurn(c choice) choice {
	return choice{b.reversed(c[odd], odd), b.reversed(c[even], even)}
}

// exchange gives white the lines that black had.
func (b board) exchange(c choice) choice {
	return choice{c[even] ^ b.allLines(even), c[odd] ^ b.allLines(odd)}
}

// hasEdge reports whether a set has the edge line of its parity.
func (b board) hasEdge(set lineSet, parity int) bool { return set>>(parity*(b.n/2-1))&1 == 1 }
