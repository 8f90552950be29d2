package printout

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
)

// A Statement is what a text says apart from its boards.
type Statement struct {
	Counts []Count // the numbers that may be its count of solutions
	None   int64   // a line that says that there is no solution, or 0
	Blank  bool    // there is nothing but white space
	Empty  bool    // it says so with an empty list
}

// A Count is a number that may be a count of solutions.
type Count struct {
	Value   *big.Int
	Line    int64
	Clarity Clarity
	Classes bool // it is called unique or fundamental
}

// Clarity is how plainly a text calls a number its count.
type Clarity int

// The degrees of clarity.
const (
	Stray Clarity = iota // in a sentence that was not understood
	Bare                 // alone in its line, or after n in a table
	Named                // beside a word such as "solutions"
)

const (
	maxSentence = 400 // bytes; a longer line is data
	maxPhrases  = 256 // kinds of line that are remembered
)

// A countReader reads the text that no reader of boards took.
type countReader struct {
	n         int
	tokens    tokenizer
	header    []token // the last line of words alone, which may head a table
	phrases   []*phrase
	key       []byte
	lastBoard int64
	none      int64
	empty     bool
	inked     bool
}

// A phrase is a kind of line: its words, whatever its numbers.
type phrase struct {
	key    string
	counts []Count // of its last line
	first  []Count
	lines  int
}

func (c *countReader) read(l line) {
	text := l.text
	shared := bytes.IndexByte(text, taken) >= 0
	if shared {
		c.lastBoard, c.inked = l.number, true
		if bytes.Count(text, []byte{taken}) == len(text) {
			return
		}
	}
	c.inked = c.inked || !isBlank(text)
	if c.none == 0 && c.lastBoard == 0 && len(text) > 1 && saysNone(text) {
		c.none, c.empty = l.number, bytes.HasSuffix(bytes.TrimSpace(text), []byte("[]"))
	}
	if !slices.ContainsFunc(text, isDigit) {
		if c.lastBoard == 0 && len(text) > 2 && len(text) < maxSentence && slices.ContainsFunc(text, isLetter) {
			c.header = append(c.header[:0], c.tokens.split(text, c.n)...)
		}
		return
	}
	if len(text) > maxSentence && !shared {
		return
	}
	tokens := c.tokens.split(text, c.n)
	counts := c.countsIn(tokens, shared)
	// A negative count is a total that wrapped, but -1 says that there is none.
	counts = slices.DeleteFunc(counts, func(c Count) bool { return c.Value.IsInt64() && c.Value.Int64() == -1 })
	if len(counts) == 0 {
		return
	}
	c.key = c.key[:0]
	for _, t := range tokens {
		if t.kind == word {
			c.key = append(c.key, t.text...)
		}
		c.key = append(c.key, byte(t.kind))
	}
	for i := range counts {
		counts[i].Line = l.number
	}
	i := slices.IndexFunc(c.phrases, func(p *phrase) bool { return p.key == string(c.key) })
	if i < 0 {
		if len(c.phrases) == maxPhrases {
			c.phrases = c.phrases[1:] // the total comes last more often than first
		}
		i, c.phrases = len(c.phrases), append(c.phrases, &phrase{key: string(c.key), first: counts})
	}
	c.phrases[i].counts = counts
	c.phrases[i].lines++
}

// countsIn picks the numbers of one line that may be counts for this n.
func (c *countReader) countsIn(tokens []token, besideBoard bool) (counts []Count) {
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.kind == assign }); i >= 0 &&
		slices.ContainsFunc(tokens[:i], func(t token) bool { return t.meaning == prompt }) {
		if tokens = tokens[i+1:]; len(tokens) == 1 && tokens[0].is(c.n) && c.n > 1 {
			return nil // what was typed
		}
	}
	isWord := func(t token) bool { return t.kind == word }
	if !slices.ContainsFunc(tokens, isWord) {
		if besideBoard {
			return nil
		}
		return c.countsInRow(slices.DeleteFunc(tokens, func(t token) bool { return t.kind != integer && t.kind != decimal }))
	}
	otherSize := false
	for i, t := range tokens {
		if t.kind != integer && t.kind != decimal {
			continue
		}
		role, classes := roleOf(tokens, i, c.n)
		switch {
		case role == size && t.kind == integer:
			otherSize = !t.is(c.n)
		case otherSize, t.value() == nil:
		case role == plural:
			counts = append(counts, Count{Value: t.value(), Clarity: Named, Classes: classes})
		case role == unknown && t.kind == integer && !besideBoard:
			counts = append(counts, Count{Value: t.value(), Classes: classes})
		}
	}
	if otherSize && len(counts) == 1 { // "2 solutions for n = 4" is about another board
		if i := slices.IndexFunc(tokens, func(t token) bool { return t.is(c.n) }); i < 0 {
			return nil
		}
	}
	return counts
}

// countsInRow reads a line of numbers alone: a count, or a row of a table that starts with n.
func (c *countReader) countsInRow(numbers []token) []Count {
	header := slices.DeleteFunc(slices.Clone(c.header), func(t token) bool { return t.kind != word || t.meaning == filler })
	column := slices.IndexFunc(header, func(t token) bool { return t.meaning == plural || t.meaning == total })
	switch {
	case len(numbers) == 1 && numbers[0].kind == integer && numbers[0].value() != nil:
		counts := []Count{{Value: numbers[0].value(), Clarity: Bare}}
		// "10,724" at n = 10 is one number, or n and the count.
		if first, rest, ok := strings.Cut(numbers[0].text, ","); ok && (token{kind: integer, text: first}).is(c.n) && !strings.Contains(rest, ",") {
			counts = append(counts, Count{Value: token{kind: integer, text: rest}.value(), Clarity: Bare})
		}
		return counts
	case len(numbers) < 2:
		return nil
	case numbers[1].kind == decimal && len(numbers) == 2: // the count, then a time
		column = 0
	case numbers[0].is(c.n):
		if column < 1 || column >= len(numbers) || len(header) < len(numbers) || header[0].meaning == plural {
			column = 1
		}
	default:
		return nil
	}
	if t := numbers[column]; t.kind == integer && t.value() != nil {
		return []Count{{Value: t.value(), Clarity: Bare}}
	}
	return nil
}

// roleOf says what the number tokens[i] is: plural for a count of solutions,
// size, unknown, or another meaning for a number that is neither.
func roleOf(tokens []token, i, n int) (role meaning, classes bool) {
	after, direct, classesAfter := neighbour(tokens, i, +1)
	before, adjacent, classesBefore := neighbour(tokens, i, -1)
	labelled := i > 0 && tokens[i-1].kind == assign
	titled := i+1 < len(tokens) && tokens[i+1].kind == assign
	var earlier meaning // the word before that one: "total" in "total solution: 92"
	if j := slices.IndexFunc(tokens[:i], func(t token) bool { return t.meaning == total || t.meaning == serial }); j >= 0 && j+2 < i {
		earlier = total
	}
	isN := tokens[i].is(n)
	switch {
	case direct && after == measure && (!labelled || before != plural && before != total || endsClause(tokens, i+2)):
		return measure, false
	case direct && after == queens, before == queens && adjacent && tokens[i-1].isTimes():
		return size, false
	case before == size && (adjacent || labelled) && (isN || !slices.ContainsFunc(tokens[:i], func(t token) bool { return t.is(n) })):
		return size, false
	case before == serial && !labelled, before == singular && adjacent && after != plural, before == measure && (adjacent || labelled):
		return serial, false
	case titled && isN && n > 1 && before != total:
		return size, false
	case labelled && (before == plural || before == total || before == singular && earlier == total):
		return plural, classesBefore
	case after == plural, after == singular && (!isN || n == 1), after == total && direct && endsClause(tokens, i+2):
		return plural, classesAfter
	case isN && n > 1, titled:
		return size, false
	case before == plural, before == total:
		return plural, classesBefore
	case before == measure:
		return measure, false
	case classesBefore, classesAfter:
		return plural, true
	}
	return unknown, classesBefore
}

func endsClause(tokens []token, i int) bool { return i >= len(tokens) || tokens[i].kind != assign }

// neighbour gives the meaning of the nearest telling word on one side of
// tokens[i], in its clause, and whether that word is right beside it.
func neighbour(tokens []token, i, step int) (m meaning, adjacent, classes bool) {
	for j := i + step; j >= 0 && j < len(tokens); j += step {
		t := tokens[j]
		switch {
		case t.kind == assign && step < 0:
			continue
		case t.kind != word:
			return m, adjacent, classes
		case t.meaning == qualifier:
			classes = true
		case m == unknown && t.meaning != filler && t.meaning != unknown:
			m, adjacent = t.meaning, j == i+step
		case m == total && (t.meaning == measure || t.meaning == queens && step > 0 || t.meaning == plural):
			m = t.meaning // "node count", "total solutions"
		}
		if step > 0 && m != unknown && m != total {
			break
		}
	}
	return m, adjacent, classes
}

func (c *countReader) statement() Statement {
	s := Statement{None: c.none, Empty: c.empty, Blank: !c.inked}
	var lastTotal int64 // the last line that names a count and is the only one of its kind
	for _, p := range c.phrases {
		if p.lines == 1 && p.counts[0].Clarity == Named {
			lastTotal = max(lastTotal, p.counts[0].Line)
		}
	}
	for _, p := range c.phrases {
		first, last := p.first[0], p.counts[0]
		echo := func(count Count) bool {
			return count.Clarity != Named && count.Value.IsInt64() && count.Value.Int64() == int64(c.n)
		}
		serials := p.lines > 2 || p.lines == 2 && !echo(first)
		ruler := c.n == 1 && last.Clarity == Bare && last.Value.Sign() == 0
		switch {
		case last.Line < c.lastBoard && (serials || ruler || echo(last)):
		case p.lines > 1 && last.Line < lastTotal: // subtotals
		case p.lines > 1 && first.Line < c.lastBoard && first.Value.Sign() == 0 && last.Value.Cmp(big.NewInt(int64(p.lines-1))) == 0: // serials from 0
		case last.Line < c.none && echo(last):
		case c.lastBoard == 0 && p.lines > 1 && last.Clarity == Bare && !echo(first):
			s.Counts = slices.Concat(s.Counts, p.first, p.counts) // nothing says which is the count
		default:
			s.Counts = append(s.Counts, p.counts...)
		}
	}
	return s
}
