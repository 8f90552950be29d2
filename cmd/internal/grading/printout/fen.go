package printout

import (
	"bytes"
	"fmt"

	"github.com/queens/queens/solvers"
)

// A fenReader reads the chess notation in which a number stands for that many
// empty squares: "1Q2/3Q/Q3/2Q1".
type fenReader struct{ n int }

func proposeFEN(q *Request, _ *page) reader { return fenReader{q.N} }

func (fenReader) describe() string { return "FEN, with the first rank printed as row 0" }

// fenTail is the side to move, the rights and the move counters.
var fenTail = compile(`^ [wb] - -(?: \d+ \d+)?`)

func (f fenReader) read(p *page, found *finds) {
	isQueens := func(i int) bool { return p.kind(i) == word && len(bytes.Trim(p.token(i), "Qq")) == 0 }
	inRank := func(i int) bool { return p.kind(i) == integer || isQueens(i) }
	for i := 0; i < len(p.tokens); i++ {
		if !inRank(i) || p.glued(i) && p.kind(i-1)&(word|slash) != 0 { // not a piece of a path
			continue
		}
		s, ranks := span{i, i + 1}, 1
		for ; p.glued(s.end) && (inRank(s.end) || p.kind(s.end) == slash && inRank(s.end+1)); s.end++ {
			if p.kind(s.end) == slash {
				ranks++
			}
		}
		i = s.end - 1
		isOnlyNumbers := !p.has(s, word) && (ranks != f.n || f.n < 4)
		if ranks < min(f.n, 3) || isOnlyNumbers || p.glued(s.end) && p.kind(s.end) == word {
			continue
		}
		tail := int32(len(fenTail().Find(p.text[p.tokens[i].end:])))
		for end := p.tokens[i].end + tail; p.kind(i+1) != newline && p.tokens[i+1].end <= end; {
			i++
		}
		if ranks > 1 || tail > 0 { // or else nothing shows that it is FEN
			found.add(f.position(p, s))
			found.claim(span{s.first, i + 1}, i+1-s.first)
		}
	}
}

func (f fenReader) position(p *page, s span) Board {
	b := p.board(s)
	row, col := 0, 0
	for i := s.first; i <= s.end; i++ {
		switch {
		case i == s.end || p.kind(i) == slash:
			if col != f.n && b.Defect == "" {
				b.Defect = fmt.Sprintf("row %d has %d squares, not %d", row, col, f.n)
			}
			row, col = row+1, 0
		case p.kind(i) == integer:
			col = min(col+max(int(p.tokens[i].value), 0), farOff)
		default:
			for range p.token(i) {
				b.Queens, col = append(b.Queens, solvers.Square{Row: row, Col: col}), col+1
			}
		}
	}
	if row != f.n {
		b.Defect = fmt.Sprintf("the board has %d rows, not %d", row, f.n)
	}
	return b
}
