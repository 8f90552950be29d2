package printout

import (
	"bytes"
	"slices"
)

// A list is a series of numbers with only punctuation between them.
type list struct {
	shape
	numbers []int
	line    int64
}

// A shape is how a list is set in the text.
type shape struct {
	opener byte // the bracket just before it, or 0
	worded bool // words stand between it and the last list or the start of the line
}

// A listScanner finds lists. One in brackets may run over several lines.
type listScanner struct {
	n      int
	tall   bool             // so may any other, up to a blank line or a word
	digits bool             // a word of n digits is a list
	found  func(*list) bool // reports whether the list was a board
	known  func(shape) bool // reports whether boards come in this shape

	list
	firstGap, gap uint8 // the kinds of punctuation after the first number, and after the last
}

// gapKinds gives a bit for each byte that may stand between the numbers of a list.
var gapKinds = [256]uint8{' ': spaceGap, '\t': spaceGap, '-': dashGap, '>': dashGap, ',': 4, ';': 8, '"': 16, '\'': 16, '|': 32}

const (
	spaceGap = 1
	dashGap  = 2
)

func (s *listScanner) scan(l line) {
	const numpyInteger = "np.int64("
	text, start, end, wrapped := l.text, 0, 0, false
	stop := func(next shape) {
		if len(s.numbers) > 0 && s.found(&s.list) {
			take(text[start:end])
		}
		s.numbers, s.shape, s.gap = s.numbers[:0], next, 0
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case isDigit(c):
			value, next, whole := integerAt(text, i)
			switch {
			case !whole || isLetter(at(text, i-1)) || isLetter(at(text, next)) || at(text, next) == ':':
				stop(shape{worded: true})
			case s.digits && next-i == s.n:
				stop(s.shape)
				for _, digit := range text[i:next] {
					s.numbers = append(s.numbers, int(digit-'0'))
				}
				s.line, start, end = l.number, i, next
				stop(s.shape)
			case !s.digits:
				if s.gap &^= spaceGap; value < 0 {
					s.gap &^= dashGap
				}
				switch size := len(s.numbers); {
				case size == s.n && s.gap&^s.firstGap != 0: // between two boards: "1 3 0 2; 2 0 3 1"
					stop(s.shape)
				case size == 2 && s.gap != s.firstGap && s.numbers[1] >= 0: // after a label, or in pairs: "7 - 1 3 0 2", "0,1 1,3"
					s.numbers = slices.Delete(s.numbers, 0, 1)
				}
				if len(s.numbers) == 0 {
					s.line, start = l.number, i
				} else if len(s.numbers) == 1 {
					s.firstGap = s.gap
				}
				s.numbers, s.gap, end = append(s.numbers, value), 0, next
				s.spill()
			}
			i = next - 1
		case gapKinds[c] != 0:
			s.gap |= gapKinds[c]
		case isOpener(c):
			stop(shape{c, s.worded && len(s.numbers) == 0})
		case c == '.' && isDigit(at(text, i-1)) && s.opener != 0: // numpy writes 2.0 as "2."
		case c == 'n' && bytes.HasPrefix(text[i:], []byte(numpyInteger)):
			i, wrapped = i+len(numpyInteger)-1, true
		case c|0x20 == 'n' && s.opener != 0 && !s.digits && unsetAt(text, i) > 0:
			if len(s.numbers) == 0 {
				s.line, start = l.number, i
			}
			end = i + unsetAt(text, i)
			s.numbers, s.gap, i = append(s.numbers, -1), 0, end-1
		case c == ')' && wrapped:
			wrapped = false
		default:
			if isCloser(c) && s.opener != 0 && len(s.numbers) == 0 && isOpener(at(text, i-1)) && s.known(s.shape) {
				s.line = l.number
				s.found(&s.list)
			}
			stop(shape{worded: isLetter(c) || c > '~' || s.worded && len(s.numbers) == 0})
		}
	}
	switch {
	case !l.cut && s.opener == 0 && (!s.tall || end == 0):
		stop(shape{})
	case s.known(s.shape):
		take(text[start:end])
	}
}

// unsetAt gives the length of the word at text[i] if it stands for no column, or else 0.
func unsetAt(text []byte, i int) int {
	for _, word := range [...]string{"None", "null", "nil"} {
		if bytes.HasPrefix(text[i:], []byte(word)) && !isAlnum(at(text, i+len(word))) {
			return len(word)
		}
	}
	return 0
}

// spill keeps an endless list from filling the memory.
func (s *listScanner) spill() {
	if size := len(s.numbers); size >= 1<<20 && size >= 2*s.n && size%s.n == 0 {
		s.found(&s.list)
		s.numbers = s.numbers[:0]
	}
}

func (s *listScanner) finish() {
	if len(s.numbers) > 0 {
		s.found(&s.list)
	}
	s.numbers = s.numbers[:0]
}

// survey calls found for each list of the sample, and changes nothing.
func (s listScanner) survey(sample []line, found func(*list)) {
	s.found = func(l *list) bool { found(l); return false }
	s.known = func(shape) bool { return false }
	for _, l := range sample {
		s.scan(l)
	}
	s.finish()
}
