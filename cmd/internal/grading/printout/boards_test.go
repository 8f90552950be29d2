package printout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

// A find is a board, with the form that it was found in.
type find struct {
	form, description string
	Board
}

func readAll(t *testing.T, n int, text string, pageSize int) (finds []find, said Statement) {
	t.Helper()
	q := Request{N: n, Found: func(form, description string) func(Board) {
		return func(b Board) {
			b.Queens = slices.Clone(b.Queens)
			finds = append(finds, find{form, description, b})
		}
	}}
	said, err := read(t.Context(), strings.NewReader(text), q, pageSize)
	if err != nil {
		t.Fatal(err)
	}
	return finds, said
}

// String gives the form, and the column in each row, as in "grid 1302".
func (f find) String() string {
	text := f.form + " "
	byRow := func(a, b solvers.Square) int { return a.Row - b.Row }
	for _, s := range slices.SortedFunc(slices.Values(f.Queens), byRow) {
		text += fmt.Sprint(s.Col)
	}
	if f.Defect != "" {
		return text + " misshapen"
	}
	return text
}

const drawing = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n"

func TestBoards(t *testing.T) {
	counter := func(format string) (text string) {
		for step := range 8 {
			text += fmt.Sprintf(format, step+1)
		}
		return text
	}
	const labelled = "   1  2  3  4\n1  X  Q  X  X\n2  X  X  X  Q\n3  Q  X  X  X\n4  X  X  Q  X\n"
	for _, c := range []struct{ text, want string }{
		{drawing, "[grid 1302]"},
		{" Q\n   Q\nQ\n  Q\n", "[grid 1302]"},
		{"0100/0001/1000/0010", "[grid 1302]"},
		{"[2, 4, 1, 3]\n[3, 1, 4, 2]", "[columns 1302 columns 2031]"},
		{"2413", "[columns 1302]"},
		{"(1,2) (2,4) (3,1) (4,3)", "[pairs 1302]"},
		{"b4 d3 a2 c1", "[chess 1302]"},
		{"1Q2/3Q/Q3/2Q1", "[fen 1302]"},

		// A board is read by its shape, whether it is a solution or not.
		{"[0, 0, 0, 0]", "[columns 0000]"},
		{"[1, 3, 0, 2]\n[1, 3, 0]", "[columns 1302 columns 130 misshapen]"},
		{drawing + "\n. Q . .\n. . . Q\n", "[grid 1302 grid 13 misshapen]"},

		// Neither a counter nor FEN is a row of a drawing.
		{counter("Step %d/1000\n") + drawing, "[grid 1302]"},
		{counter("Step %d of 1000\n") + drawing, "[grid 1302]"},
		{labelled + "1Q2/3Q/Q3/2Q1\n", "[grid 1302 fen 1302]"},
	} {
		if finds, _ := readAll(t, 4, c.text, 1<<18); fmt.Sprint(finds) != c.want {
			t.Errorf("%q: got %v, want %s", c.text, finds, c.want)
		}
	}
}

// The first page of a huge board need not show whether it counts from 0 or from 1.
func TestBoardsLargerThanAPage(t *testing.T) {
	const n = hugeBoard + 6
	for _, format := range []string{"%[2]d ", "%[2]d,\n", "(%d, %d) ", "%d %d\n"} {
		for base := range 2 {
			var text strings.Builder
			want := make([]solvers.Square, n)
			for i := range want {
				want[i] = solvers.Square{Row: i, Col: (2*i + 1) % (n + 1)}
				fmt.Fprintf(&text, format, i+base, want[i].Col+base)
			}
			whole := text.String()
			if strings.HasSuffix(format, ",\n") {
				whole = "[" + whole + "]"
			}
			finds, said := readAll(t, n, whole, 1<<17)
			isRead := len(finds) == 1 && slices.Equal(finds[0].Queens, want) && len(said.Claims) == 0
			if !isRead || !strings.HasSuffix(finds[0].description, fmt.Sprint("from ", base)) {
				t.Errorf("%q from %d: got %d boards and %d claims", format, base, len(finds), len(said.Claims))
			}
		}
	}
}
