package loose

// A direction is that of the columns, or of one kind of diagonal.
type direction uint8

const (
	down    direction = iota // numbered by col
	rising                   // numbered by row + col
	falling                  // numbered by n + row - col
)

// A pairing says that in a solution each row, or each column, has a partner of its own:
// the line of some other direction that goes through its queen.
type pairing struct {
	ofRows   bool
	partners direction
}

// pairings has the rows and columns first, since what they drop narrows the diagonals.
var pairings = [...]pairing{{true, down}, {true, rising}, {true, falling}, {false, rising}, {false, falling}}

// linesThrough returns the line and the partner that meet on a square.
func (p pairing) linesThrough(n, row, col int32) (line, partner int32) {
	line, _ = square(row, col, p.ofRows)
	return line, [...]int32{down: col, rising: row + col, falling: n + row - col}[p.partners]
}

// meeting returns the square on which a line meets a partner, and whether that is on the board.
func (p pairing) meeting(n, line, partner int32) (row, col int32, ok bool) {
	crossing := partner
	switch {
	case p.partners == rising:
		crossing = partner - line
	case p.partners == falling && p.ofRows:
		crossing = n + line - partner
	case p.partners == falling:
		crossing = partner + line - n
	}
	row, col = square(line, crossing, p.ofRows)
	return row, col, crossing >= 0 && crossing < n
}

// A matching gives each line of a pairing a partner of its own, which it meets on an open square.
type matching struct {
	*prover
	pairing
	lines   []int32
	free    []int32 // the partners that no line has
	taken   []int32 // the others, of which a search has yet to reach the first few
	holder  []int32 // the line that has each partner
	reached []move
}

// A move is a line that a search could move to another partner, and how it came there.
type move struct {
	line, partner int32 // the partner that the line has
	from          int32 // the move whose line would take that partner
}

func (p *prover) newMatching(pair pairing) *matching {
	m := &matching{prover: p, pairing: pair, lines: p.cols, free: p.shuffled(p.partnersOf(pair.partners))}
	if pair.ofRows {
		m.lines = p.rows
	}
	m.holder = make([]int32, 2*p.n)
	return m
}

func (m *matching) meets(line, partner int32) bool {
	row, col, ok := m.meeting(m.n, line, partner)
	return ok && m.look(row, col)
}

// complete reports whether every line has got a partner.
func (m *matching) complete() bool {
	for _, line := range m.shuffled(m.lines) {
		if m.left <= 0 || !m.add(line) {
			return false
		}
	}
	return true
}

// add finds a partner for a line, breadth first, by moving other lines on. A partner that has
// been reached leaves the list, so a search costs one look for each partner and each closed square.
func (m *matching) add(line int32) bool {
	m.reached = append(m.reached[:0], move{line, nobody, nobody})
	if m.augment() {
		return true
	}
	unreached := len(m.taken)
	for at := 0; at < len(m.reached) && m.left > 0; at++ {
		for i := unreached - 1; i >= 0; i-- {
			partner := m.taken[i]
			if !m.meets(m.reached[at].line, partner) {
				continue
			}
			unreached--
			m.taken[i], m.taken[unreached] = m.taken[unreached], partner
			m.reached = append(m.reached, move{m.holder[partner], partner, int32(at)})
			if m.augment() {
				return true
			}
		}
	}
	return false
}

// augment gives the last line that was reached a free partner, if it meets one, and moves up
// the lines that led to it.
func (m *matching) augment() bool {
	at := int32(len(m.reached) - 1)
	i := m.findFree(m.reached[at].line)
	if i == nobody {
		return false
	}
	partner, last := m.free[i], len(m.free)-1
	m.free[i] = m.free[last]
	m.free, m.taken = m.free[:last], append(m.taken, partner)
	for ; at != nobody; at = m.reached[at].from {
		m.holder[partner], partner = m.reached[at].line, m.reached[at].partner
	}
	return true
}

// findFree returns the place in m.free of a partner that a line meets, or nobody.
func (m *matching) findFree(line int32) int {
	i := m.random.IntN(len(m.free) + 1)
	for range m.free {
		i++
		if i >= len(m.free) {
			i = 0
		}
		if m.meets(line, m.free[i]) {
			return i
		}
	}
	return nobody
}
