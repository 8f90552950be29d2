package instance

import (
	"fmt"
	"strings"
)

// A span is a range such as 1..20, or one number as both of its ends.
type span [2]number

// facts holds what an ASP program has said so far.
type facts struct {
	*scanner
	constants map[string]int32
	lines     []span    // of num
	blocks    [][2]span // rows and columns
}

// readFacts reads num(1..20). and block(3,4). with ranges, pools and #const.
func readFacts(s *scanner) Instance {
	f := facts{scanner: s, constants: map[string]int32{}}
	for s.more() {
		switch {
		case s.accept("#const"):
			f.readConstant()
		case s.accept("num"):
			f.readPool(func() { f.lines = append(f.lines, f.readSpan()) })
		case s.accept("block"):
			f.readPool(func() {
				rows := f.readSpan()
				s.expect(",")
				f.blocks = append(f.blocks, [2]span{rows, f.readSpan()})
			})
		default:
			s.want("a fact num(...) or block(...)")
		}
		s.expect(".")
	}
	n := f.boardSize()
	return Instance{N: n, Blocked: f.blocked(n)}
}

func (f *facts) readConstant() {
	if f.token.kind != word {
		f.want("the name of a constant")
	}
	name := f.take()
	key := strings.ToLower(name.text)
	if _, known := f.constants[key]; known {
		f.failAt(name.at, "%v is given twice", name)
	}
	f.expect("=")
	f.constants[key] = f.number().value
}

// readPool reads the arguments of one fact, or of several as in num(1;2;3).
func (f *facts) readPool(arguments func()) {
	f.expect("(")
	for arguments(); f.accept(";"); {
		arguments()
	}
	f.expect(")")
}

func (f *facts) readSpan() span {
	first := f.readTerm()
	if !f.accept("..") {
		return span{first, first}
	}
	last := f.readTerm()
	if last.value < first.value {
		f.failAt(first.at, "the range %d..%d runs backwards", first.value, last.value)
	}
	return span{first, last}
}

func (f *facts) readTerm() number {
	if value, known := f.constants[strings.ToLower(f.token.text)]; known {
		return number{value, f.take().at}
	}
	return f.number()
}

// boardSize returns n, given num facts for all of 1..n and nothing else.
func (f *facts) boardSize() int {
	if len(f.lines) == 0 {
		f.failAt(f.token.at, "the file ends without a num fact to give the size")
	}
	var largest number
	reach := make([]int32, maxN+1) // the furthest end of a span from each start
	for _, s := range f.lines {
		if s[0].value < 1 {
			f.failAt(s[0].at, "num(%d) is off the board: this form counts from 1", s[0].value)
		}
		if f.size(s[1]); f.err != nil {
			return 0
		}
		reach[s[0].value] = max(reach[s[0].value], s[1].value)
		if s[1].value > largest.value {
			largest = s[1]
		}
	}
	for line, covered := int32(1), int32(0); line <= largest.value; line++ {
		if covered = max(covered, reach[line]); covered < line {
			f.failAt(largest.at, "num(%d) is here but num(%d) is missing: write num(1..%d) for a board of that size", largest.value, line, largest.value)
			break
		}
	}
	return int(largest.value)
}

func (f *facts) blocked(n int) []Square {
	var squares []Square
	for _, b := range f.blocks {
		rows, cols := b[0], b[1]
		corners := f.squares([]pair{{rows[0], cols[0]}, {rows[1], cols[1]}}, n, 1)
		if f.err != nil {
			return nil
		}
		first, last := corners[0], corners[1]
		if len(squares)+int(last.Row-first.Row+1)*int(last.Col-first.Col+1) > maxSquares {
			f.failAt(rows[0].at, "%w", LimitError(fmt.Sprintf("the ranges are too large: an instance may block up to %d squares", maxSquares)))
			return nil
		}
		for row := first.Row; row <= last.Row; row++ {
			for col := first.Col; col <= last.Col; col++ {
				squares = append(squares, Square{row, col})
			}
		}
	}
	return squares
}
