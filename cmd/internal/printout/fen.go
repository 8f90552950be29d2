package printout

import (
	"bytes"
	"fmt"

	"github.com/queens/queens/solvers"
)

// A fenReader reads the chess notation in which a number stands for that many
// empty squares: "1Q2/3Q/Q3/2Q1".
type fenReader struct {
	n     int
	emit  func(Board)
	board Board
}

func inferFEN(t *text, sample []line) reader {
	for _, l := range sample {
		if _, end := nextFEN(l.text, 0, t.N); end > 0 {
			return &fenReader{n: t.N, emit: t.sink("fen", "FEN, with the first rank printed as row 0")}
		}
	}
	return nil
}

// nextFEN finds a position in text[from:]. It gives an end of 0 if there is none.
func nextFEN(text []byte, from, n int) (start, end int) {
	if bytes.IndexByte(text[from:], '/') < 0 {
		return 0, 0
	}
	for start = from; start < len(text); start = end + 1 {
		for end = start; end < len(text) && (isDigit(text[end]) || text[end]|0x20 == 'q' || text[end] == '/'); {
			end++
		}
		word := text[start:end]
		ranks := bytes.Count(word, []byte("/")) + 1
		apart := !isLetter(at(text, start-1)) && !isLetter(at(text, end)) && at(text, start) != '/' // not a piece of a path
		if apart && ranks >= min(n, 3) && (bytes.ContainsAny(word, "Qq") || ranks == n && n > 3) {
			return start, end
		}
	}
	return 0, 0
}

func (f *fenReader) read(l line) {
	for start, end := nextFEN(l.text, 0, f.n); end > 0; start, end = nextFEN(l.text, end, f.n) {
		f.position(l.number, bytes.TrimRight(l.text[start:end], "/"))
		take(l.text[start:end])
		if rest := l.text[end:]; bytes.HasPrefix(rest, []byte(" w - - ")) || bytes.HasPrefix(rest, []byte(" b - - ")) {
			counters := digitsEnd(rest, digitsEnd(rest, len(" w - - "))+1)
			take(rest[:min(counters, len(rest))]) // the move counters are no pair
		}
	}
}

func (f *fenReader) position(number int64, word []byte) {
	f.board = Board{Line: number, Queens: f.board.Queens[:0]}
	row := 0
	for rank := range bytes.SplitSeq(word, []byte("/")) {
		col := 0
		for i := 0; i < len(rank); {
			squares, end := 1, i+1
			if isDigit(rank[i]) {
				squares, end, _ = integerAt(rank, i)
			} else {
				f.board.Queens = append(f.board.Queens, solvers.Square{Row: row, Col: col})
			}
			col, i = min(col+squares, farOff), end
		}
		if col != f.n && f.board.Defect == "" {
			f.board.Defect = fmt.Sprintf("row %d has %d squares, not %d", row, col, f.n)
		}
		row++
	}
	if row != f.n {
		f.board.Defect = fmt.Sprintf("the board has %d rows, not %d", row, f.n)
	}
	f.emit(f.board)
}

func (*fenReader) finish() {}
