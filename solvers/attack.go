package solvers

// Attack returns the first two placed queens that share a row, a column or a
// diagonal, if there are any. Such a problem is valid, and has no solution.
func (p Problem) Attack() (a, b Square, found bool) {
	// A line is a row, a column, a rising or a falling diagonal, and its number.
	type line struct{ family, number int }
	holder := map[line]Square{}
	for _, s := range p.Placed {
		for family, number := range [...]int{s.Row, s.Col, s.Row + s.Col, s.Row - s.Col} {
			if other, held := holder[line{family, number}]; held && other != s {
				return other, s, true
			}
			holder[line{family, number}] = s
		}
	}
	return Square{}, Square{}, false
}
