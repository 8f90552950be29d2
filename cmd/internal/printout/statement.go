package printout

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
)

// A Statement is what a text says apart from its boards.
type Statement struct {
	Numbers []Number // in the order of the text; of lines that are alike, those that matter
	Doubt   *Doubt   // why the text cannot be read, if that is so
	Blank   bool     // there is nothing but white space

	None   int64 // the last line that says that there is no solution, or 0
	Denial int64 // the same, for one that can mean nothing else
	Empty  bool  // it says so with an empty list
}

// A Number is one that may be a count of solutions.
type Number struct {
	Value     *big.Int // nil if it has a fraction or a multiplier
	Text      string
	Line      int64
	Rank      Rank
	Classes   bool // it is called unique or fundamental
	Described bool // it has a label of its own, or a word after it
}

// A Doubt is a line that looks like part of the answer, but cannot be read.
type Doubt struct {
	Line   int64
	Reason string // what the line does, as in "has a board in yet another form"
}

// A phrase is a kind of line: its words, whatever its numbers.
type phrase struct {
	first, last []Number // those above Aside
	lines       int
	sum         big.Int
	falls       bool // its number was once below the one before
	indexed     bool // it has another number too, as in "thread 3: 46 solutions"
}

// maxPhrases bounds the memory for the phrases of each rank.
const maxPhrases = 1 << 12

// leftovers reads the text that no reader of boards claimed.
type leftovers struct {
	Statement
	sentence
	header     []meaning // of the last line of words alone, which may head a table
	phrases    map[string]*phrase
	held       [Named + 1]int
	aside      *Number // the first
	lastBoard  int64
	vague      int64 // the last line with a vague denial
	vagueLines int
	numbers    []ranked
	key        []byte
}

func newLeftovers(n int) *leftovers {
	return &leftovers{Statement: Statement{Blank: true}, sentence: sentence{n: n}, phrases: map[string]*phrase{}}
}

func (l *leftovers) doubt(d *Doubt) { l.Doubt = cmp.Or(l.Doubt, d) }

// shortened is how Node's console.log leaves out items, and arrays in arrays.
var shortened = regexp.MustCompile(`\.\.\. \d+ more items?|\[Array\]`)

func (l *leftovers) read(p *page) {
	for line := range p.lines(p.all()) {
		l.Blank = false
		besideBoard, at := p.has(line, claimed), p.line(line.first)
		if besideBoard {
			l.lastBoard = p.line(line.end - 1)
		}
		// Claimed tokens part a line into stretches, whose text is not the line's own.
		for s := (span{line.first, line.first}); s.end <= line.end; s.end++ {
			if s.end == line.end || p.kind(s.end) == claimed {
				if s.end > s.first {
					l.readWords(p, s, besideBoard)
				}
				s.first = s.end + 1
			}
		}
		if p.has(line, number) {
			l.split(p, line)
			l.numbers = l.rank(l.numbers[:0], besideBoard, l.header)
			l.keep(at)
		} else if l.lastBoard == 0 && p.has(line, word) && line.end-line.first < maxClause {
			l.header = l.header[:0]
			for i := line.first; i < line.end; i++ {
				if p.kind(i) == word && l.meaningOf(p.token(i)) != filler {
					l.header = append(l.header, l.meaningOf(p.token(i)))
				}
			}
		}
	}
}

// readWords looks for a claim that there is no solution, and for a sign that boards were left out.
func (l *leftovers) readWords(p *page, s span, besideBoard bool) {
	if besideBoard && !p.has(s, word) {
		return
	}
	text, line := p.spanned(s), p.line(s.first)
	if (bytes.Contains(text, []byte("more item")) || bytes.Contains(text, []byte("[Array]"))) && shortened.Match(text) {
		l.doubt(&Doubt{line, "shows that console.log has cut the list short: print JSON.stringify of it"})
	}
	says := denialIn(text)
	if says != noDenial && !besideBoard {
		l.None, l.Empty = line, bytes.HasSuffix(text, []byte("[]"))
	}
	// With another number in it, the line is about another size, or one branch of a search.
	if says < vagueDenial || slices.ContainsFunc(p.tokens[s.first:s.end], func(t token) bool { return t.kind == integer && int(t.value) != l.n }) {
		return
	}
	if says == plainDenial {
		l.Denial = line
	} else if l.vagueLines++; l.lastBoard > 0 && !besideBoard {
		l.vague = line
	}
}

// keep adds the numbers of the current sentence to its phrase.
func (l *leftovers) keep(line int64) {
	var numbers []Number
	top := Aside
	for _, r := range l.numbers {
		if string(r.text) == "-1" { // that says that there is none; another negative count has wrapped
			r.rank = Aside
		}
		if r.rank == Aside && l.aside != nil {
			continue
		}
		n := Number{Text: string(r.text[:min(len(r.text), maxDigits)]), Line: line, Rank: r.rank, Classes: r.classes, Described: r.described}
		if !r.inexact {
			n.Value = valueOf(n.Text)
		}
		if r.rank == Aside {
			l.aside = &n
		} else if top = max(top, r.rank); len(numbers) < maxClause || r.rank == Named {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		return
	}
	l.key = append(l.key[:0], byte(len(numbers)))
	for _, t := range l.parts {
		if l.key = append(l.key, byte(t.kind)); t.kind == word {
			l.key = append(l.key, t.text...)
		}
	}
	p := l.phrases[string(l.key)]
	if p == nil {
		if l.held[top]++; l.held[top] > maxPhrases {
			if top > Stray {
				l.doubt(&Doubt{line, fmt.Sprintf("has yet another count, past the limit of %d", maxPhrases)})
			}
			return
		}
		p = &phrase{first: numbers, last: numbers, indexed: len(l.numbers) > 1}
		l.phrases[string(l.key)] = p
	}
	if now, before := numbers[0].Value, p.last[0].Value; now != nil && before != nil {
		p.sum.Add(&p.sum, now)
		p.falls = p.falls || now.Cmp(before) < 0
	}
	p.last = numbers
	p.lines++
}

func (l *leftovers) statement() Statement {
	if l.vagueLines == 1 && l.vague > l.lastBoard { // said once and after all boards, it is about no branch
		l.Denial = max(l.Denial, l.vague)
	}
	var total Number // the last count that is the only one of its kind
	for _, p := range l.phrases {
		if n := p.last[0]; p.lines == 1 && n.Rank == Named && n.Value != nil && n.Line > total.Line {
			total = n
		}
	}
	is := func(n Number, value int) bool { return n.Value != nil && n.Value.Cmp(big.NewInt(int64(value))) == 0 }
	echo := func(n Number) bool { return n.Rank != Named && is(n, l.n) } // of the size that was typed
	for _, p := range l.phrases {
		first, last := p.first[0], p.last[0]
		numbers := p.last
		fromStart := is(first, 0) || is(first, 1)
		switch {
		case last.Line < l.lastBoard && (echo(last) || p.lines > 2 || p.lines == 2 && !echo(first)), // serial numbers
			p.lines > 1 && first.Line < l.lastBoard && is(first, 0) && is(last, p.lines-1),                                  // the same, from 0
			p.lines > 1 && last.Line < total.Line && (p.indexed || fromStart || p.lines > 2 || p.sum.Cmp(total.Value) == 0), // subtotals
			last.Line < l.None && echo(last):
			for i := range numbers {
				numbers[i].Rank = Aside
			}
		case p.lines == 1, echo(first):
		case last.Rank == Bare && l.lastBoard == 0, !fromStart && (p.lines == 2 || p.falls): // nothing makes it a running count
			numbers = slices.Concat(p.first, p.last)
		}
		l.Numbers = append(l.Numbers, numbers...)
	}
	if l.aside != nil {
		l.Numbers = append(l.Numbers, *l.aside)
	}
	slices.SortStableFunc(l.Numbers, func(a, b Number) int { return cmp.Compare(a.Line, b.Line) })
	return l.Statement
}
