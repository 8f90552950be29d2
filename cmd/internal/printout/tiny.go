package printout

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/queens/queens/solvers"
)

// A matchReader reads boards that are too small to have a shape: those of
// n = 0 and n = 1, and empty lists. Each match of a pattern is a board.
type matchReader struct {
	pattern *regexp.Regexp // its first group is the board
	board   func(match []byte) []solvers.Square
	emit    func(Board)
	skip    int64 // a line that holds the count
}

func (m *matchReader) read(l line) {
	if l.number == m.skip {
		return
	}
	for _, at := range m.pattern.FindAllSubmatchIndex(l.text, -1) {
		match := l.text[at[2]:at[3]]
		m.emit(Board{Line: l.number, Queens: m.board(match)})
		take(match)
	}
}

func (*matchReader) finish() {}

// matches returns the boards that pattern finds in the sample, and their lines.
func matches(pattern *regexp.Regexp, sample []line) (found [][]byte, lines []int64) {
	for _, l := range sample {
		for _, match := range pattern.FindAllSubmatch(l.text, -1) {
			found, lines = append(found, match[1]), append(lines, l.number)
		}
	}
	return found, lines
}

var emptyList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\[ *\]|\( *\)|\{ *\})`) })

// inferEmptyLists finds "[[], []]". One "[]" alone is a list of no boards instead.
func inferEmptyLists(t *text, sample []line) reader {
	found, lines := matches(emptyList(), sample)
	if len(found) == 0 {
		return nil
	}
	var brackets []byte
	for _, l := range sample {
		if l.number >= lines[0]-1 && l.number <= lines[0]+1 {
			brackets = append(brackets, bytes.Join(bytes.Fields(l.text), nil)...)
		}
	}
	nested := slices.ContainsFunc([]string{"[[]", "[()", "(()", "{{}"}, func(s string) bool { return bytes.Contains(brackets, []byte(s)) })
	if !nested && (len(found) == 1 || t.N < 4) && (t.N > 0 || t.Form.Auto()) {
		return nil
	}
	return &matchReader{pattern: emptyList(), board: noQueens, emit: t.Found("columns", "empty lists")}
}

func noQueens([]byte) []solvers.Square { return nil }

// A tinyForm is a way to write the board of n = 1.
type tinyForm struct {
	name, description string
	pattern           *regexp.Regexp
	bare              bool // a count would look the same
}

var tinyList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\[({] *(-?\d+)\.? *,? *[\])}]`) })

// tinyForms come plainest first. The first that the text has is the one read.
var tinyForms = sync.OnceValue(func() []tinyForm {
	const (
		frame = `[\s|│┃║\[\]"',]*`
		label = `^(?:.*[:?=>])?`
	)
	return []tinyForm{
		{"grid", "a drawn board", regexp.MustCompile(`(?:^|[^\pL\d-])([` + queenRunes + `]1?)(?:$|[\s|│┃║\])"',;_]+(?:$|[^\s=:\pL])|[|│┃║\])"',;#*])`), false},
		{"fen", "FEN", regexp.MustCompile(`\b(Q) [wb] `), false},
		{"pairs", "pairs of row and column", regexp.MustCompile(`\b[qQ]\w*\((-?\d+, *-?\d+)\)`), false},
		{"pairs", "pairs of row and column", regexp.MustCompile(`[\[({] *(-?\d+ *[,:;/ -] *-?\d+) *[\])}]`), false},
		{"columns", "lists of the column in each row", tinyList(), false},
		{"chess", "chess squares", regexp.MustCompile(`\bQ?([aA]1)\b`), false},
		{"grid", "a drawn board", regexp.MustCompile(label + frame + `(?:[01]\s)?` + frame + `([xoA-MO-Z*#@●■█]|[tT]rue)` + frame + `$`), false},
		{"pairs", "pairs of row and column", regexp.MustCompile(`(?i)(?:(?:row|col|queen)[a-z]*\W*|^\s*)(\d+(?:[^\d.]*(?:row|col)[a-z]*\W*|[ ,:>-]+)\d+)\W*$`), false},
		{"columns", "lists of the column in each row", regexp.MustCompile(`(?:^|^[^=]*\d\s*[:.)]\s|^[^=]*\?|(?i:enter|input|solution\b|board\b)[^=]*:)` + frame + `(-?\d+)` + frame + `$`), true},
		{"grid", "a drawn board", regexp.MustCompile(`^` + frame + `([._]|false|False)` + frame + `$`), false},
	}
})

var integers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^-|\B-)?\d+`) })

func inferTiny(t *text, sample []line) reader {
	if t.N == 0 {
		return inferEmptyLists(t, sample)
	}
	for _, form := range tinyForms() {
		found, lines := matches(form.pattern, sample)
		if len(found) == 0 || form.bare && string(found[0]) == "-1" {
			continue
		}
		m := &matchReader{pattern: form.pattern}
		if one := slices.IndexFunc(found, func(b []byte) bool { return string(b) == "1" }); form.bare && len(found) > 1 && one >= 0 {
			if string(found[len(found)-1]) == "1" {
				one = len(found) - 1
			}
			m.skip, found = lines[one], slices.Delete(found, one, one+1)
		}
		description, base := form.description, 0
		if form.name == "pairs" || form.name == "columns" {
			var vote baseVote
			vote.add(1, numbersIn(found[0])...)
			base = vote.decide(t.Form)
			description += fmt.Sprintf(", counted from %d", base)
		}
		m.board = func(match []byte) []solvers.Square { return tinyBoard(form.name, match, base) }
		m.emit = t.Found(form.name, description)
		if form.name != "grid" {
			return m
		}
		t.start(m, sample)
		// The same board may follow as a list, which is no count.
		return &matchReader{pattern: tinyList(), board: noQueens, emit: func(Board) {}}
	}
	return inferEmptyLists(t, sample)
}

func numbersIn(match []byte) (numbers []int) {
	for _, digits := range integers().FindAll(match, -1) {
		number, _ := strconv.ParseInt(string(digits), 10, 30) // too large is clamped, and so off the board
		numbers = append(numbers, int(number))
	}
	return numbers
}

func tinyBoard(family string, match []byte, base int) []solvers.Square {
	switch numbers := numbersIn(match); {
	case family == "columns":
		return []solvers.Square{{Col: numbers[0] - base}}
	case family == "pairs":
		return []solvers.Square{{Row: numbers[0] - base, Col: numbers[1] - base}}
	case bytes.ContainsAny(match[:1], "._fF"):
		return nil
	}
	return []solvers.Square{{}}
}
