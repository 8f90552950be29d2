package exam

import (
	"math/big"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func hintOf(t *testing.T, v judge.Result) string {
	return strings.Join(symptoms(v, true).Hints(t.Context()), "; ")
}

func TestHintsForCounts(t *testing.T) {
	for _, c := range []struct {
		n      int
		stated int64
		hint   string // its start
	}{
		{1, 0, "the 1 by 1 board"},
		{1, 2, "a doubled middle column?"},
		{2, 1, "a missed diagonal?"},
		{2, 2, "no column check, or no diagonal check?"},
		{3, 6, "no diagonal check?"},
		{3, 5, "no column check?"},
		{4, 0, ""},
		{9, 352 - 256, "a count wrapped at 8 bits"},
		{5, 12, "a doubled middle column?"},
		{8, 2113, "a missed diagonal?"}, // the semi-queens, OEIS A099152
		{13, 73712 - 1<<16, "a count wrapped at 16 bits"},
		{19, 4968057848 - 1<<32, "a count wrapped at 32 bits"},
		{22, 2691008701644 - 627<<32, "a count wrapped at 32 bits"}, // signed, and so negative
		{5, 11, ""},
		{8, 93, ""},
		{17, 95815000, ""},
		{19, 4968057847, ""},
	} {
		want, _, _ := verify.Published(c.n)
		got := hintOf(t, judge.Result{Problem: solvers.Problem{N: c.n}, Want: want, Stated: big.NewInt(c.stated)})
		if !strings.HasPrefix(got, c.hint) || (got == "") != (c.hint == "") {
			t.Errorf("%d at n = %d: got the hint %q, want %q", c.stated, c.n, got, c.hint)
		}
	}
}

func TestHintsForBoards(t *testing.T) {
	for _, c := range []struct {
		n          int
		text, hint string
	}{
		{4, "....\n....\n....\n....\n\n....\n....\n....\n....\n", "an aliased board?"},
		{4, "[-1, -1, -1, -1]\n[-1, -1, -1, -1]\n", "an aliased board?"},
		{4, "[3, 3, 3, 3]\n[3, 3, 3, 3]\n", "an aliased board?"},
		{2, "Q.\n.Q\n\n.Q\nQ.\n", "a missed diagonal? Two"},
		{6, "1 3 5 0 2 4\n2 5 1 4 0 3\n1 3 5 0 2 4\n2 5 1 4 0 3\n", "the number of boards is right"},
		{6, "1 3 5 0 2 4\n2 5 1 4 0 3\n", ""},
		{4, "1 3 0 2\n2 0 3 1\n0 0 0 0\n", ""}, // a search with no column check finds more
		{5, "0 0 0 0 0\n", "no column check?"},
		{5, "0 1 2 3 4\n", ""}, // any broken test of the diagonals starts there
		{5, "0 2 4 1 1\n", ""}, // where a hill climb sticks
		{5, "1 3 0 2 2\n", ""},
		// A damaged board stands in the place of a solution.
		{6, "1 3 5 0 2 4\n2 5 1 4 0 3\n3 0 4 1 5 2\n4 4 4 4 4 4\n", ""},
		{4, "0 0 1 3\n1 3 0 2\n", ""},
	} {
		request := judge.Request{Problem: solvers.Problem{N: c.n}, Expect: judge.All}
		v, err := judge.Check(t.Context(), strings.NewReader(c.text), request)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := hintOf(t, v); !strings.HasPrefix(got, c.hint) || (got == "") != (c.hint == "") {
			t.Errorf("%q: got the hint %q, want %q", c.text, got, c.hint)
		}
	}
}
