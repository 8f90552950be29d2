package printout

import (
	"cmp"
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
		const message = "no form is called %q: choose from %s, or name the queen, as in grid:X"
		return Form{}, fmt.Errorf(message, name, strings.Join(Forms(), ", "))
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
	lead, first := 0, 0 // of n over 0, and the first vote, which breaks a tie
	for _, number := range numbers {
		if number == 0 || number == q.N {
			vote := 2*min(number, 1) - 1
			lead, first = lead+vote, cmp.Or(first, vote)
		}
	}
	if cmp.Or(lead, first) > 0 {
		return 1
	}
	return 0
}

// hugeBoard is the number of queens from which a board may not fit in a page.
const hugeBoard = 1 << 16

// withRoom makes room for a whole board at once, when a list has outgrown any page. To grow
// step by step takes several times the memory, and so would room in each reader that is only tried.
func withRoom[T any](list []T, size int) []T {
	const pastAnyPage = 32 * hugeBoard
	if len(list) == pastAnyPage && size > len(list) {
		return slices.Grow(list, size-len(list))
	}
	return list
}

// startsHugeBoard reports whether the numbers with which a page ends are the first of a board that no page can hold.
func (q *Request) startsHugeBoard(p *page, numbers []int) bool {
	const enough = 1 << 10
	return q.N >= hugeBoard && !p.last && len(numbers) >= enough && nearBoard(q.N, numbers[:enough]) &&
		distinct(numbers[:enough]) > enough/4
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
