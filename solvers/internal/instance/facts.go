package instance

import "strings"

// A span is a range such as 1..20, or one number as both of its ends.
type span [2]number

// facts holds what an ASP program has said so far.
type facts struct {
	*scanner
	constants map[string]*constant
	lines     []span    // of num
	blocks    [][2]span // rows and columns
	depth     int       // of the brackets and the constants that are being read
}

// A constant is a name that #const gives a value.
type constant struct {
	term           scanner // at the start of that value
	value          int32
	reading, known bool
}

// readFacts reads num(1..20). and block(3,4). with ranges, pools, sums and #const.
func readFacts(s *scanner) Instance {
	f := facts{scanner: s, constants: map[string]*constant{}}
	f.findConstants()
	for s.more() {
		switch {
		case s.accept("#const"):
			s.take()
			s.take()
			f.readSum()
		case f.atHarmlessDirective():
			f.skipDirective()
		case s.accept("num"):
			f.readPool(func() { f.lines = append(f.lines, f.readTerm()...) })
		case s.accept("block"):
			f.readPool(f.readBlock)
		default:
			s.want("a fact num(...) or block(...)")
		}
		s.expect(".")
	}
	n := f.boardSize()
	return Instance{N: n, Blocked: f.blocked(n)}
}

// atHarmlessDirective reports whether a directive comes next that changes no fact.
func (f *facts) atHarmlessDirective() bool {
	return f.token.is("#show") || f.token.is("#defined") || f.token.is("#program") && f.peek().is("base")
}

// skipDirective stops at a full stop, or where a missing one would swallow a fact.
func (f *facts) skipDirective() {
	for last := f.take(); f.more() && !f.token.is("."); last = f.take() {
		atAtom := (f.token.is("block") || f.token.is("num")) && f.peek().is("(")
		atomMayFollow := last.is("#show") || last.is(":") || last.is(",") || last.is("not")
		if atAtom && !atomMayFollow {
			return
		}
	}
}

// findConstants goes through the file ahead of its facts, since a constant may be given after its use.
func (f *facts) findConstants() {
	if !strings.Contains(strings.ToLower(f.text), "#const") {
		return
	}
	ahead := *f.scanner
	for ahead.more() {
		if !ahead.take().is("#const") {
			continue
		}
		if ahead.token.kind != word {
			ahead.want("the name of a constant")
		}
		name := ahead.take()
		key := strings.ToLower(name.text)
		if _, known := f.constants[key]; known {
			ahead.failAt(name.at, "%v is given twice", name)
		}
		ahead.expect("=")
		f.constants[key] = &constant{term: ahead}
	}
	if ahead.err != nil {
		*f.scanner = ahead
	}
}

func (f *facts) readBlock() {
	rows := f.readTerm()
	f.expect(",")
	for _, cols := range f.readTerm() {
		if len(f.blocks)+len(rows) > maxSquares {
			f.failAt(cols[0].at, "%w", errTooManyBlocks)
			return
		}
		for _, some := range rows {
			f.blocks = append(f.blocks, [2]span{some, cols})
		}
	}
}

var errTooManyBlocks = limitf("the ranges are too large: an instance may block up to %d squares", maxSquares)

// readPool reads the arguments of one fact, or of several as in num(1;2;3).
func (f *facts) readPool(arguments func()) {
	f.expect("(")
	for arguments(); f.accept(";"); {
		arguments()
	}
	f.expect(")")
}

// nested calls read, unless that would go too deep.
func (f *facts) nested(read func()) {
	const deepest = 32
	f.depth++
	if f.depth > deepest {
		f.failAt(f.token.at, "this is nested over %d deep", deepest)
	} else {
		read()
	}
	f.depth--
}

// readTerm reads a number, a range, or a pool of those in brackets.
func (f *facts) readTerm() (spans []span) {
	if f.startsPool() {
		f.nested(func() { f.readPool(func() { spans = append(spans, f.readTerm()...) }) })
		return spans
	}
	first := f.readSum()
	if !f.accept("..") {
		return []span{{first, first}}
	}
	last := f.readSum()
	if last.value < first.value {
		f.failAt(first.at, "the range %d..%d runs backwards", first.value, last.value)
	}
	return []span{{first, last}}
}

// startsPool reports whether brackets come next that hold more than a sum.
func (f *facts) startsPool() bool {
	ahead := *f.scanner
	for depth := 0; ahead.more() && (depth > 0 || ahead.token.at == f.token.at && f.token.is("(")); {
		switch ahead.take().text {
		case "(":
			depth++
		case ")":
			depth--
		case ";", "..":
			return true
		}
	}
	return false
}

// readSum reads a term such as n - 1. The scanner gives "-1" as one number.
func (f *facts) readSum() number {
	first := f.readNumber()
	sum := int64(first.value)
	for {
		switch {
		case f.accept("+"), f.token.kind == numeral && strings.ContainsAny(f.token.text[:1], "+-"):
			sum += int64(f.readNumber().value)
		case f.accept("-"):
			sum -= int64(f.readNumber().value)
		case sum != int64(int32(sum)):
			f.failAt(first.at, "the number %d is too large for any board", sum)
			return first
		default:
			return number{int32(sum), first.at}
		}
	}
}

func (f *facts) readNumber() (n number) {
	if f.token.is("(") {
		f.nested(func() {
			f.take()
			n = f.readSum()
			f.expect(")")
		})
		return n
	}
	c := f.constants[strings.ToLower(f.token.text)]
	if c == nil {
		return f.number()
	}
	return f.valueOf(c, f.take().at)
}

// valueOf returns the value of a constant that is used at the given place.
func (f *facts) valueOf(c *constant, at int32) number {
	switch {
	case c.reading:
		f.failAt(at, "a constant is given by itself")
	case !c.known && f.err == nil:
		rest := *f.scanner
		*f.scanner, c.reading = c.term, true
		f.nested(func() { c.value = f.readSum().value })
		c.reading, c.known = false, true
		if f.err == nil {
			*f.scanner = rest
		}
	}
	return number{c.value, at}
}

// boardSize returns n, given num facts for all of 1..n and nothing else. With no num fact, #const n gives it.
func (f *facts) boardSize() int {
	if len(f.lines) == 0 {
		if n := f.constants["n"]; n != nil {
			return f.size(f.valueOf(n, n.term.token.at))
		}
		f.failAt(f.token.at, "the file ends without a num fact to give the size")
	}
	var largest number
	reach := map[int32]int32{} // the furthest end of a span from each start
	for _, s := range f.lines {
		if s[0].value < 1 {
			f.failAt(s[0].at, "num(%d) is off the board: this form counts from 1", s[0].value)
		}
		f.size(s[1])
		if f.err != nil {
			return 0
		}
		reach[s[0].value] = max(reach[s[0].value], s[1].value)
		if s[1].value > largest.value {
			largest = s[1]
		}
	}
	for line, covered := int32(1), int32(0); line <= largest.value; line++ {
		covered = max(covered, reach[line])
		if covered < line {
			const gap = "num(%d) is here but num(%d) is missing: write num(1..%[1]d) for a board of that size"
			f.failAt(largest.at, gap, largest.value, line)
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
			f.failAt(rows[0].at, "%w", errTooManyBlocks)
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
