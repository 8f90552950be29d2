package printout

import (
	"bytes"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A part is a piece of a sentence: a word, a whole number with any marks that group
// its digits, a decimal, a label's end, or a comma for any end of a clause.
type part struct {
	kind    kind
	text    []byte
	meaning meaning // of a word
}

func (t part) is(n int) bool { return t.kind == integer && string(t.text) == strconv.Itoa(n) }

// maxDigits keeps an endless number from taking long. No count has as many.
const maxDigits = 100

// valueOf gives a number, or nil if it is not whole. A point before each three
// digits groups them, since a count has no fraction.
func valueOf(text string) *big.Int {
	text = text[:min(len(text), maxDigits)]
	if groups := strings.Split(text, "."); len(groups) > 1 && text[0] != '0' && len(groups[0]) <= 3 &&
		!slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
		text = strings.Join(groups, "")
	}
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); len(exponent) > 3 {
		return nil
	}
	exact, ok := new(big.Rat).SetString(ungrouped.Replace(strings.TrimSuffix(text, ")")))
	if !ok || !exact.IsInt() {
		return nil
	}
	return exact.Num()
}

var ungrouped = strings.NewReplacer(",", "", "_", "", "'", "", " ", "", "np.int64(", "")

// A sentence is the parts of one line.
type sentence struct {
	n        int
	parts    []part
	meanings map[string]meaning // of the words met so far
}

func (s *sentence) split(p *page, line span) {
	s.parts = s.parts[:0]
	for i := line.first; i < line.end; i++ {
		t := part{kind: p.kind(i), text: p.token(i)}
		switch first := t.text[0]; {
		case t.kind == integer:
			end := groupsEnd(p, i, s.n)
			if _, fraction, _ := bytes.Cut(t.text, []byte(".")); len(fraction) > 1 && first != 'n' {
				t.kind = decimal // "0.000" is a time
			}
			t.text, i = p.spanned(span{i, end}), end-1
		case t.kind == decimal:
			if bytes.ContainsAny(t.text, "eE") || bytes.Count(t.text, []byte(".")) > 1 && valueOf(string(t.text)) != nil {
				t.kind = integer // a count kept in a float, or with points between its thousands
			}
		case t.kind == word, t.kind == symbol && bytes.ContainsAny(t.text, "#%№×"):
			t.kind, t.meaning = word, s.meaningOf(t.text)
			if bytes.HasPrefix(p.text[p.tokens[i].end:], []byte("(s)")) {
				i += 3
			}
		case t.kind == symbol && first == '*' && p.kind(i-1)&p.kind(i+1) == integer:
			t = part{kind: word, text: []byte("x"), meaning: queens}
		case t.kind == label, t.kind == symbol && bytes.ContainsAny(t.text, ":=>→?"):
			t.kind = label
		case t.kind&(claimed|comma|opener|bar) != 0, first == '!', first == '.' && s.at(len(s.parts)-1).meaning != serial: // not "No."
			t.kind = comma
		default:
			continue
		}
		if t.kind&(comma|label) == 0 || s.at(len(s.parts)-1).kind&(t.kind|newline) == 0 {
			s.parts = append(s.parts, t)
		}
	}
}

func (s *sentence) meaningOf(word []byte) meaning {
	m, ok := s.meanings[string(word)]
	if !ok {
		if len(s.meanings) > 1<<14 || s.meanings == nil {
			s.meanings = map[string]meaning{}
		}
		m = meaningOf(word)
		s.meanings[string(word)] = m
	}
	return m
}

// groupsEnd finds the end of a number such as "14,200" that starts at token i. That
// is the token alone if other numbers adjoin, as in the row "10,724,0.002".
func groupsEnd(p *page, i, n int) int {
	mark, first := at(p.text, int(p.tokens[i].end)), p.token(i)
	step := 2
	if mark == ' ' {
		step = 1
	}
	joined := func(i int) bool { // to the number before it
		return p.kind(i)&number != 0 && p.kind(i-step)&number != 0 && p.tokens[i].start == p.tokens[i-step].end+1 && p.text[p.tokens[i].start-1] == mark
	}
	// A space after n sets the columns of a table apart.
	if strings.IndexByte(",_' ", mark) < 0 || len(first) > 3 || first[0] == '0' || joined(i) || mark == ' ' && int(p.tokens[i].value) == n {
		return i + 1
	}
	last := i
	for joined(last+step) && p.kind(last+step) == integer && len(p.token(last+step)) == 3 {
		last += step
	}
	if mark != ' ' && joined(last+step) {
		return i + 1
	}
	return last + 1
}

// at gives a part. A sentence has a newline on each side.
func (s *sentence) at(i int) part {
	if i < 0 || i >= len(s.parts) {
		return part{kind: newline}
	}
	return s.parts[i]
}

// A wording is what the words on one side of a number say of it.
type wording struct {
	meaning  meaning
	adjacent bool // the word that says so is right beside it
	classes  bool
	quoted   bool
	counted  bool // "total" or "number" stands before that word
}

// maxClause is the most parts on each side of a number that can rank it.
const maxClause = 16

// after reads the words that follow the number at i, up to the first that tells.
func (s *sentence) after(i int) (w wording) {
	for j := i + 1; j < i+maxClause && s.at(j).kind == word && (w.meaning == unknown || w.meaning == total); j++ {
		switch m := s.parts[j].meaning; {
		case m == qualifier:
			w.classes = true
		case m == quoted:
			w.quoted = true
		case w.meaning == unknown && m > link:
			w.meaning, w.adjacent = m, j == i+1
		case m == measure || m == queens || m == plural:
			w.meaning = m // "total solutions"
		}
	}
	return w
}

// before reads the label of the number at i. Its head is the word that tells, in the
// first phrase that has one: "solutions" in "solutions by backtracking".
func (s *sentence) before(i int) (w wording) {
	linked := false
	for j := i - 1; j > i-maxClause && s.at(j).kind&(word|label) != 0; j-- {
		switch m := s.parts[j].meaning; {
		case m == qualifier:
			w.classes = true
		case m == quoted:
			w.quoted = true
		case m == link:
			linked = true
		case m <= link:
		case w.meaning == unknown, linked && w.meaning != size && (m == plural || m == measure || m == total):
			w.meaning, w.adjacent, linked = m, j == i-1, false
		case w.meaning == total && (m == measure || m == plural):
			w.meaning = m // "node count"
		case m == total || m == serial:
			w.counted = true
		}
	}
	return w
}
