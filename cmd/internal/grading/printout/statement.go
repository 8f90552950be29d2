package printout

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
)

// A Statement is what a text says apart from its boards. A line is 0 if there is no such line.
type Statement struct {
	Claims []Claim // in the order of the text; of lines that are alike, those that differ
	Titles []int64 // the lines whose words are like those of no other
	Doubt  string  // why the text cannot be read, if that is so
	Crash  bool    // the doubt is a runtime's report of a crash

	None    int64 // the last line that says that there is no solution
	Denial  int64 // the same, for one that can mean nothing else
	Success int64 // the last line that says that there is one
	Empty   bool  // the line of None is an empty list

	UnreadTotal int64 // the last line that names a total which is not read as a number

	// Marks counts the symbols, the single letters and the numbers up to n that are in no board.
	// A board in an unknown form has at least n.
	Marks int

	NamesN     bool // n is named as a size
	Blank      bool // there is nothing but white space
	MuchUnread bool // what no form explains, words apart, is more than a quarter of what they do
	OtherSizes bool // a size other than n is named
}

// A Claim is a number that no role explains, and so may be a count of solutions.
type Claim struct {
	Role
	Line   int64
	Label  string   // the same for this number at every size
	Number string   // as it is printed
	Value  *big.Int // nil if it has a fraction or a multiplier
	Recurs bool     // other lines are like this one
}

// maxPhrases bounds the memory for the kinds of line, and maxNumbers that for one of them.
const maxPhrases, maxNumbers = 1 << 12, 64

// A phrase is a kind of line: its words, whatever its numbers.
type phrase struct {
	remark
	lines  int
	last   int64
	worded bool
	unread bool              // it names a total that is not read as a number
	roles  map[string][]Role // by which of its numbers are n
	series map[place]*series
}

// A place is a number of a phrase, and the line that last named a size other than n, if it still holds.
type place struct {
	index     int
	otherSize string
}

// leftovers reads the text that no reader of boards claimed.
type leftovers struct {
	Statement
	sentence
	n                     int
	phrases               map[string]*phrase
	numbered              int             // phrases with a number
	header                []byte          // the last line of words alone, while it may head a table
	otherSize             string          // as in a place
	namedN                map[string]bool // the patterns that have named n
	echo                  *Claim          // n alone in a line, before all other numbers
	labelled              bool            // the line before ends in a colon, so a number that stands alone is no echo
	firstBoard, lastBoard int64
	vague, vagueLines     int64 // the last vague denial, and how many there are
	read, unread          int   // bytes
	key                   []byte
}

func (l *leftovers) doubt(line int64, format string, args ...any) {
	l.Doubt = cmp.Or(l.Doubt, fmt.Sprintf("line %d ", line)+fmt.Sprintf(format, args...))
}

func (l *leftovers) readPage(p *page) {
	for i := range p.tokens {
		l.measure(p, i)
	}
	for line := range p.lines(p.all()) {
		l.Blank = false
		besideBoard := p.has(line, claimed)
		if besideBoard {
			l.firstBoard, l.lastBoard = cmp.Or(l.firstBoard, p.line(line.first)), p.line(line.end-1)
			l.otherSize, l.header = "", l.header[:0]
		}
		if l.Doubt == "" && (!besideBoard || p.has(line, word|number)) {
			l.readLine(p, line, besideBoard)
		}
	}
}

// measure adds token i to what has been read, or to what may be part of a board and has not.
func (l *leftovers) measure(p *page, i int) {
	t := p.tokens[i]
	size := int(t.end - t.start)
	switch {
	case t.kind == claimed:
		l.read += size
	case t.kind&(number|symbol) != 0, t.kind == word && size < 3:
		l.unread += size
		if l.mayBeSquare(p, i) {
			l.Marks++
		}
	}
}

// mayBeSquare reports whether token i, which is a number, a symbol or a short word, may be part of a board.
func (l *leftovers) mayBeSquare(p *page, i int) bool {
	switch t := p.tokens[i]; t.kind {
	case integer:
		return int(t.value) <= l.n
	case word:
		return t.end-t.start == 1 && classOf(p.token(i)) != "size"
	case symbol:
		endsSentence := p.kind(i-1) == word && p.glued(i) && p.kind(i+1) == newline
		return !endsSentence
	}
	return false
}

func (l *leftovers) readLine(p *page, line span, besideBoard bool) {
	l.split(p, line, l.n)
	at, text, worded := p.line(line.first), p.spanned(line), p.has(line, word)
	f := l.phraseOfSentence(at, worded)
	f.lines, f.last = f.lines+1, at
	answers := len(l.numbers) > 0 && l.readNumbers(f, at, besideBoard)
	if worded && !besideBoard {
		l.header = l.header[:0]
		if len(l.numbers) == 0 {
			l.header = append(l.header, text[:min(len(text), maxQuoted)]...)
		}
	}
	deniesOtherSize := f.remark == loneDenial && l.otherSize != ""
	if f.unread && !deniesOtherSize {
		l.UnreadTotal = at
	}
	l.labelled = bytes.HasSuffix(text, []byte(":"))
	l.note(f.remark, at, text, besideBoard)
	if answers {
		l.otherSize = ""
	}
}

// phraseOfSentence returns the phrase of the current sentence. A row of numbers goes with its header.
func (l *leftovers) phraseOfSentence(line int64, worded bool) *phrase {
	hasNumber := len(l.numbers) > 0
	l.key = append(l.key[:0], l.pattern...)
	if hasNumber && !worded {
		l.key = append(append(l.key, '\n'), l.header...)
	}
	if f := l.phrases[string(l.key)]; f != nil {
		return f
	}
	f := &phrase{remark: remarkIn(l.pattern), worded: worded, roles: map[string][]Role{}, series: map[place]*series{}}
	mayStateTotal := f.remark == noRemark || f.remark == success || f.remark == loneDenial
	f.unread = worded && mayStateTotal && l.hasUnreadTotal(l.n)
	if hasNumber {
		l.numbered++
	}
	if l.numbered > maxPhrases {
		l.doubt(line, "has yet another phrase with a number, past the limit of %d", maxPhrases)
	} else if hasNumber || len(l.phrases) < maxPhrases {
		l.phrases[string(l.key)] = f
	}
	return f
}

// note records what a line says in words.
func (l *leftovers) note(r remark, line int64, text []byte, besideBoard bool) {
	// With another number in it, a denial is about another size, or one branch of a search.
	isN := func(i int) bool { return int(l.tokens[i].value) == l.n }
	elsewhere := len(l.numbers) > 0 && !slices.ContainsFunc(l.numbers, isN)
	if r == plainDenial && elsewhere && len(l.numbers) == 1 && l.class(l.numbers[0]+1) == "measure" {
		r, elsewhere = vagueDenial, false // after 1000 steps, a search may start again
	}
	switch {
	case r == crash:
		l.Crash = true
		l.doubt(line, "is the report of a crash: %q", quoted(text))
	case r == cutShort:
		const remedy = "print all of it, with JSON.stringify in Node or to_csv in pandas"
		l.doubt(line, "shows that the list was cut short: "+remedy)
	case r == noRemark, l.otherSize != "":
	case r == success:
		l.Success = line
	case r == plainDenial && !elsewhere:
		l.None, l.Denial = line, line
	case !besideBoard:
		l.None, l.Empty = line, bytes.HasSuffix(text, []byte("[]"))
		if r == vagueDenial && !elsewhere {
			l.vague, l.vagueLines = line, l.vagueLines+1
		}
	}
}

// maxQuoted is the most bytes of a line that a message repeats.
const maxQuoted = 200

func quoted(text []byte) string {
	return string(bytes.ToValidUTF8(text[:min(len(text), maxQuoted)], nil))
}

// rolesIn gives the roles of the current sentence, which it works out once for a phrase.
func (l *leftovers) rolesIn(f *phrase) []Role {
	if len(l.numbers) > maxNumbers {
		return []Role{{Rank: Vague}}
	}
	l.key = l.key[:0]
	for k := range l.numbers {
		l.key = strconv.AppendBool(l.key, l.value(k) == l.n)
	}
	roles, ok := f.roles[string(l.key)]
	if !ok {
		cells := bytes.Count(l.pattern, []byte("0")) - bytes.Count(l.pattern, []byte("0.0"))
		roles = l.roles(l.n, headingsOf(string(l.header), cells))
		if len(f.roles) < maxNumbers {
			f.roles[string(l.key)] = roles
		}
	}
	return roles
}

// readNumbers reports whether the line names a size and also answers for it,
// so that the next line is not about that size.
func (l *leftovers) readNumbers(f *phrase, line int64, besideBoard bool) bool {
	roles := l.rolesIn(f)
	// A number is about the last size before it in its line, or else the first after it.
	sized := slices.IndexFunc(roles, func(r Role) bool { return r.Rank == isSize })
	if sized >= 0 {
		l.nameSize(sized)
	}
	for k, role := range roles {
		value, printed := l.value(k), l.token(l.numbers[k])
		switch {
		case role.Rank == isSize:
			l.nameSize(k)
		case value == -1 && role.Rank > Mention && !besideBoard: // any other negative count has wrapped
			if role.Rank == Total && l.otherSize == "" {
				l.UnreadTotal = line
			}
			role.Rank, l.None = explained, line
		case (f.remark == plainDenial || f.remark == vagueDenial) && role.Rank < Total: // "No solution for 2 or 3"
			role.Rank = explained
		case sized >= 0 && l.otherSize != "":
			role.Rank = min(role.Rank, Mention)
		}
		claim := func() Claim {
			label := fmt.Sprint(quoted(l.pattern), " #", k+1)
			c := Claim{Role: role, Line: line, Label: label, Number: quoted(printed)}
			if !role.inexact {
				c.Value = valueOf(printed)
			}
			return c
		}
		isBareN := role.Rank == Bare && value == l.n && sized < 0 && !l.labelled
		if isBareN && l.echo == nil && l.lastBoard == 0 && len(f.series) == 0 {
			l.echo = new(claim())
			continue
		}
		s := f.series[place{k, l.otherSize}]
		if s == nil {
			s = &series{}
			f.series[place{k, l.otherSize}] = s
		}
		s.add(value, l.n, line, role.Rank >= Mention, claim)
	}
	mayCount := func(r Role) bool { return r.Rank >= Vague }
	return sized >= 0 && (f.remark != noRemark || slices.ContainsFunc(roles, mayCount))
}

// nameSize takes note of the size that is number k of the sentence.
func (l *leftovers) nameSize(k int) {
	if l.value(k) != l.n {
		l.otherSize, l.OtherSizes = string(l.pattern), true
		return
	}
	l.otherSize, l.NamesN = "", true
	if !l.namedN[string(l.pattern)] { // a look-up makes no copy of the pattern
		l.namedN[string(l.pattern)] = true
	}
}

func (l *leftovers) statement() Statement {
	if l.vagueLines == 1 && l.vague > l.lastBoard { // said once and after all boards, it is about no branch
		l.Denial = max(l.Denial, l.vague)
	}
	var all []*series
	var total Claim // the last that is the only one of its kind
	for _, f := range l.phrases {
		if f.lines == 1 && f.worded {
			l.Titles = append(l.Titles, f.last)
		}
		for place, s := range f.series {
			// Words that name n in one line and another size in the next set the parts of a text apart.
			if len(s.kept) == 0 || l.namedN[place.otherSize] {
				continue
			}
			all = append(all, s)
			if s.lines == 1 && s.kept[0].Rank == Total && s.kept[0].Line > total.Line {
				total = s.kept[0].Claim
			}
		}
	}
	for _, s := range all {
		l.Claims = append(l.Claims, s.claims(l.n, l.firstBoard, l.lastBoard, total)...)
	}
	if l.echo != nil && len(l.Claims) == 0 && l.lastBoard == 0 && l.None == 0 {
		l.Claims = append(l.Claims, *l.echo)
	}
	slices.SortFunc(l.Claims, func(a, b Claim) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Label, b.Label))
	})
	l.MuchUnread = 4*l.unread > l.read
	return l.Statement
}
