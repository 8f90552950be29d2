package printout

import "slices"

// A list is a series of integers with only punctuation between them.
type list struct {
	span
	shape
	numbers []int
	line    int64
	call    bool // its bracket follows a name, as in "queens(8)" or "count (1)"
}

// A shape is how a list is set in the text.
type shape struct {
	opener byte // the bracket just before it, or 0
	worded bool // words stand between it and the last list or the start of the line
}

// A listScanner finds lists. One in brackets may run over several lines.
type listScanner struct {
	n    int
	tall bool // so may any other, up to a blank line or a word

	list
	firstGap, gap kind // the punctuation after the first number, and after the last
}

// scan calls yield for each list of a page. If the last goes on in the next
// page, it returns where that starts in this one.
func (s *listScanner) scan(p *page, yield func(*list)) (open span) {
	s.span = span{}
	stop := func(next shape) {
		if len(s.numbers) > 0 {
			yield(&s.list)
		}
		s.numbers, s.shape, s.gap = s.numbers[:0], next, 0
	}
	for i, t := range p.tokens {
		value, isEntry := int(t.value), t.kind == integer && !isPartOfLabel(p, i)
		if t.kind == word && s.opener != 0 && slices.Contains([]string{"None", "null", "nil"}, string(p.token(i))) {
			value, isEntry = -1, true
		}
		switch first := p.text[t.start]; {
		case isEntry:
			switch size := len(s.numbers); {
			case size == s.n && size > 1 && s.gap&^s.firstGap != 0: // between two boards: "1 3 0 2; 2 0 3 1"
				stop(s.shape)
			// After a label, or in pairs: "7 - 1 3 0 2", "0,1 1,3".
			case size == 2 && s.gap != s.firstGap && s.numbers[1] >= 0:
				s.numbers, s.first = slices.Delete(s.numbers, 0, 1), max(s.end-1, 0)
			case size > 1<<20 && size >= 2*s.n && size%s.n == 0: // an endless list must not fill the memory
				stop(s.shape)
			}
			if len(s.numbers) == 0 {
				s.line, s.first = p.line(i), i
			} else if len(s.numbers) == 1 {
				s.firstGap = s.gap
			}
			s.numbers, s.gap, s.end = append(withRoom(s.numbers, s.n+1), value), 0, i+1
		case first == ';':
			s.gap |= slash
		case t.kind&(comma|quote|bar) != 0:
			s.gap |= t.kind
		case t.kind != claimed && (first == '-' || first == '>'):
			s.gap |= symbol
		case t.kind == opener:
			stop(shape{first, s.worded && len(s.numbers) == 0})
			s.call = p.kind(i-1) == word && (p.glued(i) || s.n == 1 && classOf(p.token(i-1)) == "total")
		case t.kind == newline:
			if s.opener == 0 && (!s.tall || p.kind(i-1) == newline) {
				stop(shape{})
			}
		case t.kind == symbol && first == '.' && s.opener != 0 && p.kind(i-1) == integer: // numpy writes 2.0 as "2."
		case t.kind == closer && p.kind(i-1) == opener && p.glued(i) && !s.call:
			s.span, s.line = span{i - 1, i + 1}, p.line(i)
			yield(&s.list)
			stop(shape{})
		default:
			if t.kind == word { // the bracket holds prose, as in "(1 solution)"
				s.opener = 0
			}
			stop(shape{worded: t.kind&(word|number) != 0 || s.worded && len(s.numbers) == 0})
		}
	}
	if p.last {
		stop(shape{})
	}
	if len(s.numbers) == 0 {
		return span{}
	}
	return s.span
}

// isPartOfLabel reports whether the integer at i is one as in "Q1", "2nd" or "3:".
func isPartOfLabel(p *page, i int) bool {
	return p.kind(i-1) == word && p.glued(i) && isLetter(p.text[p.tokens[i].start-1]) ||
		p.kind(i+1)&(word|label) != 0 && p.glued(i+1) && (isLetter(p.token(i + 1)[0]) || p.token(i + 1)[0] == ':')
}
