package printout

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
)

// A sentence is a line that no reader of boards explained in full.
// It is a page of its own, with one integer token for a number such as "14,200".
type sentence struct {
	page
	pattern []byte // the line, with 0 for each number and … for each board
	numbers []int  // which of the tokens are whole numbers
}

func (s *sentence) split(p *page, line span, n int) {
	s.text, s.pattern, s.tokens, s.numbers = p.text, s.pattern[:0], s.tokens[:0], s.numbers[:0]
	besideBoard := p.has(line, claimed)
	for i := line.first; i < line.end; i++ {
		// An answer set has other predicates than its queens, such as "diag(1,2,3)".
		if besideBoard && isAtom(p, i) {
			for i += 2; p.kind(i)&(integer|comma) != 0; {
				i++
			}
			continue
		}
		t := p.tokens[i]
		if !p.glued(i) && len(s.tokens) > 0 {
			s.pattern = append(s.pattern, ' ')
		}
		switch {
		case t.kind == claimed:
			s.pattern, t.end = append(s.pattern, "…"...), t.start
		case t.kind&number == 0:
			s.pattern = append(s.pattern, p.token(i)...)
		case isCount(p, i):
			i = groupsEnd(p, i, n) - 1
			if p.tokens[i].end > t.end || t.kind == decimal {
				t.kind, t.end, t.value = integer, p.tokens[i].end, farOff
			}
			s.pattern, s.numbers = append(s.pattern, '0'), append(s.numbers, len(s.tokens))
		default:
			t.kind, s.pattern = decimal, append(s.pattern, "0.0"...)
		}
		s.tokens = append(s.tokens, t)
	}
}

// isAtom reports whether token i starts a predicate of numbers whose name is no word for a count.
func isAtom(p *page, i int) bool {
	hasArguments := p.glued(i+1) && p.kind(i+1) == opener && p.kind(i+2) == integer
	return p.kind(i) == word && hasArguments && !namesCount(classOf(p.token(i)))
}

// value gives number k of the sentence, up to farOff.
func (s *sentence) value(k int) int { return int(s.tokens[s.numbers[k]].value) }

// is reports whether there is a token i, and it is one of some words.
func (s *sentence) is(i int, words string) bool {
	return s.kind(i) != newline && slices.Contains(strings.Fields(words), string(s.token(i)))
}

func namesCount(c class) bool {
	return c == "solutions" || c == "boards" || c == "total" || c == "found"
}

// isCount reports whether the number at i is written as a count could be: whole,
// or as a float prints one, or with points between its thousands. "0.000" is a time.
func isCount(p *page, i int) bool {
	text := p.token(i)
	_, fraction, _ := bytes.Cut(text, []byte("."))
	switch {
	case p.kind(i) == integer:
		return len(fraction) < 2 || text[0] != '0'
	case p.kind(i+1) == word && (classOf(p.token(i+1)) == "k" || classOf(p.token(i+1)) == "solutions"):
		return true
	}
	return (bytes.ContainsAny(text, "eE") || bytes.IndexByte(fraction, '.') >= 0) && valueOf(text) != nil
}

var grouped = compile(`^(-?[1-9]\d{0,2}(?:(?:[,_']\d{3})+|(?: \d{3})+))(?:$|[^\d,.]|[,.]\D|[,.]$)`)

// groupsEnd finds the end of a number such as "14,200" that starts at token i. That is
// the token alone in a row of a table, such as "10,724,0.002" or one that starts with n.
func groupsEnd(p *page, i, n int) (end int) {
	t := p.tokens[i]
	startsWithN := p.kind(i-1) == newline && int(t.value) == n
	isBetweenSpaces := p.kind(i-1) == integer && at(p.text, int(t.end)) == ' '
	inRow := startsWithN || isBetweenSpaces || p.kind(i-2)&number != 0 && p.glued(i)
	if !isDigit(at(p.text, int(t.end)+3)) || inRow {
		return i + 1
	}
	match := grouped().FindSubmatch(p.text[t.start:min(len(p.text), int(t.start)+maxDigits)])
	for end = i + 1; match != nil && p.kind(end) != newline && int(p.tokens[end].end-t.start) <= len(match[1]); {
		end++
	}
	return end
}

// maxDigits keeps an endless number from taking long. No count has as many.
const maxDigits = 100

var (
	pointedGroups = compile(`^[1-9]\d{0,2}(\.\d{3})+$`)
	hugeExponent  = compile(`[eE].{4}`)
	ungrouped     = strings.NewReplacer(",", "", "_", "", "'", "", " ", "", "np.int64(", "", ")", "")
)

// valueOf gives a number, or nil if it is not whole.
func valueOf(text []byte) *big.Int {
	text = text[:min(len(text), maxDigits)]
	if pointedGroups().Match(text) && !bytes.HasSuffix(text, []byte(".000")) {
		text = bytes.ReplaceAll(text, []byte("."), nil)
	} else if hugeExponent().Match(text) {
		return nil
	}
	if exact, ok := new(big.Rat).SetString(ungrouped.Replace(string(text))); ok && exact.IsInt() {
		return exact.Num()
	}
	return nil
}

// class gives the class of a token. Besides those of words, # is a whole number,
// x joins the two sides of a board, a colon ends a label, and a comma a clause.
func (s *sentence) class(i int) class {
	switch k := s.kind(i); {
	case k == integer:
		return "#"
	case k == decimal:
		return "decimal"
	case k&(claimed|comma|bar) != 0, s.is(i, "!"):
		return ","
	case s.is(i, ".") && (i == 0 || classOf(s.token(i-1)) != "number"): // not "No."
		return ","
	case s.kind(i-1)&s.kind(i+1) == integer && s.is(i, "x X × * by"):
		return "x"
	case s.is(i, "s S") && s.kind(i-1)&(opener|quote) != 0 && s.glued(i-1), k == opener && s.is(i+1, "s") && s.glued(i):
		return filler // "solution(s)", "queen's"
	case s.kind(i-1) == integer && s.is(i, "M B G"):
		return "k"
	case k == word && classOf(s.token(i)) == outcome:
		return "solution"
	case k == word, bytes.ContainsAny(s.token(i), "#%№"):
		return classOf(s.token(i))
	case k == label, bytes.ContainsAny(s.token(i), ":=>→?"):
		return ":"
	}
	return map[kind]class{opener: "link", slash: "per"}[s.kind(i)]
}
