package printout

import (
	"bytes"
	"slices"

	"github.com/queens/queens/solvers"
)

// chessSpots finds squares such as "b1", "Qb1", "1b" and "('B', 1)", also run together.
// Each has its rank for a row and its file for a column, from 1.
func chessSpots(p *page) (spots []spot) {
	done := 0
	goesOn := func(i int) bool { return p.glued(i) && p.kind(i-1)&content != 0 && p.kind(i)&content != 0 }
	for i, t := range p.tokens {
		if t.kind != integer {
			continue
		}
		file, s := i-1, span{i - 1, i + 1}
		switch {
		case p.kind(i-1) == word && p.glued(i) && i > done:
		case p.kind(i+1) == word && p.glued(i+1):
			file, s = i+1, span{i, i + 2}
		case p.kind(i+1) == closer && p.kind(i-1) == comma && p.kind(i-2) == quote:
			file, s.first = i-3, i-3
		default:
			continue
		}
		if p.kind(file) != word || goesOn(s.first) && s.first > done || goesOn(s.end) && !goesOn(s.end+1) {
			continue
		}
		if letters := bytes.TrimPrefix(p.token(file), []byte("Q")); len(letters) == 1 {
			spots = append(spots, spot{s, solvers.Square{Row: int(t.value), Col: int(letters[0]|0x20-'a') + 1}})
			done = s.end
		}
	}
	return spots
}

func proposeChess(q *Request, p *page) reader {
	spots := chessSpots(p)
	// In "R0 C2 R1 C0", the letters name the row and the column.
	named := len(spots) >= 2*q.N && spots[0].Col != spots[1].Col &&
		slices.EqualFunc(spots[2:], spots[:len(spots)-2], func(a, b spot) bool { return a.Col == b.Col })
	r := fitSquares(q, p, spots)
	if r == nil || named && q.N > 2 {
		return nil
	}
	r.base, r.description = 0, func() string { return "chess squares, with a1 at the bottom left" }
	r.find = func(p *page) []spot {
		spots := chessSpots(p)
		for i, s := range spots {
			spots[i].Square = solvers.Square{Row: q.N - s.Row, Col: s.Col - 1}
		}
		return spots
	}
	return r
}
