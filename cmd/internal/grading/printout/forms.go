package printout

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// forms are the ways to write a board. Where two explain as much, the first is taken.
var forms = [...]struct {
	name string // for [ParseForm]

	// propose returns a reader for the boards that a page has in this form, or nil.
	propose func(*Request, *page) reader

	smallest, largest int // the sizes that can be written so
	unlikeCount       int // below this size, such a board looks like a count or a row of a table
}{
	{"grid", proposeGrid, 1, maxGrid, 2},
	{"fen", proposeFEN, 1, maxGrid, 0},
	{"chess", proposeChess, 1, 26, 2},
	{"columns", proposeColumns, 1, anySize, 0},
	{"pairs", proposePairs, 1, anySize, 4},
	{"grid", proposeIndented, 1, maxGrid, 2},
	{"columns", proposeDigits, 1, 10, anySize},
	{"columns", proposeTallLists, 4, anySize, anySize},
	{"columns", proposeMisfitLists, 0, anySize, anySize},
}

const (
	maxGrid = 1 << 15 // the largest board whose squares fit in a gigabyte
	anySize = math.MaxInt
)

// A Form overrides what would be inferred. The zero value overrides nothing.
type Form struct {
	family     string
	fixedBase  bool
	base       int   // the number of the first row and column, if fixedBase
	transposed bool  // lists give the row in each column; pairs give the column first
	queen      glyph // in a grid
}

// Forms lists the names that [ParseForm] takes, besides grid:GLYPH.
func Forms() []string {
	return []string{
		"auto", "grid", "fen", "chess", "count",
		"columns", "columns0", "columns1", "rows", "rows0", "rows1",
		"pairs", "pairs0", "pairs1", "xy", "xy0", "xy1",
	}
}

// ParseForm reads the name of a form. The empty name means auto.
func ParseForm(name string) (Form, error) {
	if name == "" || name == "auto" {
		return Form{}, nil
	}
	if queen, ok := strings.CutPrefix(name, "grid:"); ok && queen != "" && len(queen) <= maxGlyph {
		return Form{family: "grid", queen: glyphOf(shown([]byte(queen)))}, nil
	}
	if !slices.Contains(Forms(), name) {
		return Form{}, fmt.Errorf("no form is called %q: choose from %s, or name the queen, as in grid:X", name, strings.Join(Forms(), ", "))
	}
	f := Form{family: strings.TrimRight(name, "01")}
	if f.family != name {
		f.fixedBase, f.base = true, int(name[len(name)-1]-'0')
	}
	if family, ok := map[string]string{"rows": "columns", "xy": "pairs"}[f.family]; ok {
		f.family, f.transposed = family, true
	}
	return f, nil
}

// Auto reports whether the form overrides nothing.
func (f Form) Auto() bool { return f.family == "" }

// base decides whether an output with these rows and columns counts from 0 or from 1.
// Only the first has a use for 0, and only the second for n. One decision holds for
// all of the output: made board by board, it would let an off-by-one pass.
func (q *Request) base(numbers []int) int {
	if q.Form.fixedBase {
		return q.Form.base
	}
	votes := slices.DeleteFunc(numbers, func(number int) bool { return number != 0 && number != q.N })
	lead := 0 // of n over 0
	for _, number := range votes {
		lead += 2*min(number, 1) - 1
	}
	if lead > 0 || lead == 0 && len(votes) > 0 && votes[0] > 0 { // the first breaks a tie
		return 1
	}
	return 0
}

// nearBoard reports whether most of numbers are on the board or just off it,
// which dates, times and tables of counts are not.
func nearBoard(n int, numbers []int) bool {
	far := 0
	for _, number := range numbers {
		if number < -1 || number > n+1 {
			far++
		}
	}
	return 4*far <= len(numbers)
}
