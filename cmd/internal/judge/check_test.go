package judge_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/queens/queens/cmd/internal/draw"
	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/solvers"
)

func solutions(tb testing.TB, n, limit int) (boards []solvers.Board) {
	tb.Helper()
	for b, err := range solvers.Solutions(tb.Context(), solvers.Problem{N: n}, solvers.Options{}) {
		if err != nil {
			tb.Fatal(err)
		}
		if boards = append(boards, b); len(boards) == limit {
			break
		}
	}
	return boards
}

// outcome gives "ok", "unreadable" or the kinds of fault, and the full report.
func outcome(t *testing.T, p solvers.Problem, text string, expect judge.Expect, form string) (short, report string) {
	t.Helper()
	v, err := judge.Check(t.Context(), p, strings.NewReader(text), expect, form)
	if errors.As(err, new(*judge.Unreadable)) {
		return "unreadable", err.Error()
	}
	if err != nil {
		t.Fatal(err)
	}
	var full strings.Builder
	if err := v.WriteText(&full); err != nil {
		t.Fatal(err)
	}
	if v.OK() {
		return "ok", full.String()
	}
	var kinds []string
	for _, f := range v.Faults {
		kinds = append(kinds, string(f.Kind))
	}
	return strings.Join(kinds, " "), full.String()
}

// Each style must pass when it is right, and show each fault when it is wrong.
func TestStyles(t *testing.T) {
	for _, s := range styles {
		t.Run(s.name, func(t *testing.T) {
			for _, n := range []int{1, 2, 3, 4, 5, 6, 8, 11} {
				if n < s.from || s.to > 0 && n > s.to || testing.Short() && n == 8 {
					continue
				}
				try := func(what string, boards []solvers.Board, expect judge.Expect, want string) {
					text := s.print(n, boards)
					got, report := outcome(t, solvers.Problem{N: n}, text, expect, "")
					if got != want && got != want+" count" || want == "ok" && got != want {
						t.Fatalf("n = %d, %s: got %s, want %s\n%.500s\n%.300s", n, what, got, want, report, text)
					}
				}
				if n == 11 {
					try("two-digit columns", solutions(t, n, 5), judge.First, "ok")
					continue
				}
				all := solutions(t, n, 0)
				try("right", all, judge.All, "ok")
				if n < 4 || n > 6 {
					continue
				}
				last := len(all) - 1
				swapped, doubled := slices.Clone(all[last]), slices.Clone(all[last])
				swapped[0], swapped[2] = swapped[2], swapped[0]
				doubled[1] = doubled[2]
				if s.name != "numbered with nothing" && s.name != "slot 0 unused" { // one list does not show these
					try("the first", all[:1], judge.First, "ok")
				}
				try("one repeated", append(all[:last+1:last+1], all[0]), judge.All, "repeated")
				try("one in another's place", append(all[:last:last], all[0]), judge.All, "repeated missing")
				try("one with a diagonal pair", append(all[:last:last], swapped), judge.All, "invalid missing")
				try("one more, with a column pair", append(all[:last+1:last+1], doubled), judge.All, "invalid")
				if n > 4 {
					try("one missing", all[1:], judge.All, "missing")
				}
			}
		})
	}
}

func TestOwnFormats(t *testing.T) {
	for name, format := range draw.Formats {
		for n := 0; n <= 9 && name != "svg"; n++ {
			var text strings.Builder
			sheet := format(&text)
			for _, b := range solutions(t, n, 0) {
				if err := sheet.Add(b); err != nil {
					t.Fatal(err)
				}
			}
			if err := sheet.Close(); err != nil {
				t.Fatal(err)
			}
			if got, report := outcome(t, solvers.Problem{N: n}, text.String(), judge.All, ""); got != "ok" {
				t.Errorf("%s at n = %d: %s", name, n, report)
			}
		}
	}
}

const (
	lists4 = "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"
	gridA  = ".Q..\n...Q\nQ...\n..Q.\n"
	gridB  = "..Q.\nQ...\n...Q\n.Q..\n"
)

func TestTexts(t *testing.T) {
	for _, c := range []struct {
		n          int
		expect     judge.Expect
		text       string
		want, says string
	}{
		// One base for the whole output, and squares off the board.
		{4, "all", "1 3 0 2\n3 1 4 2\n", "invalid missing", "off the board"},
		{4, "all", "(0,2) (1,4) (2,1) (3,3)\n(0,3) (1,1) (2,4) (3,2)\n", "invalid missing", "off the board"},
		{4, "first", "[9, 9, 9, 9]", "invalid", "0,9 is off the board"},
		{4, "first", "[1, 3, 0, 99999999999999999999]", "invalid", "off the board"},
		{4, "first", "[-1, -1, -1, -1]", "invalid", "0,-1 is off the board"},
		{4, "first", "b1 d2 a3 c9", "invalid", "off the board"},
		{4, "first", "(0,1) (1,3) (2,0) (3,20)", "invalid", "3,20 is off the board"},
		{4, "first", "1Q2/4Q/Q3/2Q1", "invalid", "row 1 has 5 squares"},

		// A misshapen board is wrong, even beside all the right ones.
		{4, "all", lists4 + "[0, 3, 1]\n", "invalid", "a length of 3"},
		{4, "all", lists4 + "[]\n", "invalid", "no queens"},
		{4, "all", "[1, 3, 0, 2, 2, 0, 3, 1]", "invalid missing", "a length of 8"},
		{4, "all", "[1, 3, 0]\n[2, 0, 3]\n", "invalid missing", "a length of 3"},
		{4, "all", gridA + "\n" + gridB + "\nQ...\n..Q.\n", "invalid", "ends after 2 of its 4 rows"},
		{4, "all", gridA + "\n" + gridB + "\n....\n....\n....\n....\n", "invalid", "no queens"},
		{4, "all", gridA + "\n..Q.\nQ....\n...Q\n.Q..\n", "invalid missing", "row 1 has 5 squares"},
		{4, "first", ". Q . . .\n. . . Q .\nQ . . . .\n. . Q . .\n", "invalid", "5 squares"},
		{4, "first", ".Q..\n...Q\nQ...\n", "invalid", "ends after 3"},
		{4, "first", ".Q..\n...Q\n....\nQ...\n..Q.\n", "invalid", ""},
		{4, "first", ".Q.Q\n....\nQ...\n..Q.\n", "invalid", "share a row"},
		{4, "first", "QQQQ\nQQQQ\nQQQQ\nQQQQ\n", "invalid", "16 queens"},
		{4, "first", "(0,1) (1,3) (2,0)", "invalid", "3 queens"},
		{4, "first", "(0,1) (1,3) (2,0) (3,2) (3,2)", "invalid", "5 queens"},
		{3, "first", "0\t0\t0\t\n0\t0\t0\t\n0\t0\t0\t\n", "invalid", "no queens"},
		{2, "first", "0\t0\t\n0\t0\t\n", "invalid", "no queens"},
		{4, "all", "step 1 of 4\nstep 2 of 4\nstep 3 of 4\nstep 4 of 4\n" + lists4, "ok", ""},
		{4, "all", "[[], []]", "invalid missing", "no queens"},
		{4, "all", "[[0, 0, 0, 0], [0, 0, 0, 0]]", "invalid missing", "column"},
		{2, "all", "[0, 0]\n[1, 1]\n", "invalid", "share a column"},
		{2, "all", "Q .\n. Q\n", "invalid", "share a diagonal"},
		{2, "all", "(0, 0) (1, 1)", "invalid", "share a diagonal"},
		{2, "all", "D -\n- D\n", "invalid", "share a diagonal"},
		{3, "all", "Q..\n..Q\n", "invalid", "ends after 2"},
		{4, "all", lists4 + "[1, 3, None, 2]\n", "invalid", "2,-1 is off the board"},
		{4, "first", "[0, 2, 4, 1, 3]", "invalid", "a length of 5"},
		{3, "all", "0 2 1\n", "invalid", "share a diagonal"},

		// Two forms.
		{4, "all", lists4 + gridA, "ok", "also has drawn boards"},
		{4, "all", lists4 + gridA + "\n" + gridA, "unreadable", "two readings differ"},
		{4, "all", gridA + "\n" + gridB + "[1, 3, 0, 2]\n[2, 0, 1, 3]\n", "unreadable", "--read grid or --read columns"},
		{4, "all", "[1, 3, 0, 2]\n" + gridA, "missing", "--expect first"},

		// No board.
		{4, "all", "", "unreadable", "empty"},
		{4, "all", "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\nIndexError: list index out of range\n", "unreadable", "no board"},
		{4, "all", "2\n", "unreadable", "--expect count"},
		{4, "all", "No solution exists.\n", "missing", "says that there is no solution"},
		{4, "first", "-1\n", "missing", ""},
		{4, "all", "[]\n", "missing", ""},
		{4, "all", "0 solutions\n", "missing", ""},
		{4, "count", "None\n", "missing", ""},
		{4, "count", lists4, "unreadable", "--expect all"},
		{8, "count", "[0, 4, 7, 5, 2, 6, 1, 3]", "unreadable", "--expect first"},
		{3, "all", "", "ok", ""},
		{3, "count", "", "ok", ""},
		{3, "all", "There is no way to place 3 queens on a 3x3 board...\nTime: 0.01 s\n", "ok", ""},
		{2, "all", "-- it is no go --\n", "ok", ""},
		{2, "all", "The board size must be 1 or greater than 3\n", "ok", ""},
		{2, "all", "Reading from a/q.lp\nUNSATISFIABLE\n\nModels       : 0\nCalls        : 1\n", "ok", ""},
		{3, "all", "3\nNo solution\n", "ok", ""},
		{2, "all", "n = 2\n0\n", "ok", ""},
		{3, "all", "1\n", "count", ""},
		{3, "first", "Ratkaisuja: 2\n", "count", ""},
		{3, "all", "3 solutions\n", "count", ""},

		// The smallest boards.
		{1, "all", "[0]", "ok", "from 0"},
		{1, "all", "[1]", "ok", "from 1"},
		{1, "all", "(0,)", "ok", ""},
		{1, "all", "[2]", "invalid missing", "off the board"},
		{1, "all", "[[0], [0]]", "repeated", ""},
		{1, "all", `[["."]]`, "invalid missing", "no queens"},
		{1, "all", "[]", "missing", ""},
		{1, "all", "Q\n2 solutions", "count", ""},
		{1, "all", "Total solutions: 0", "missing", ""},
		{1, "all", "Segmentation fault", "unreadable", ""},
		{1, "count", "1", "ok", ""},
		{1, "count", "0", "count", ""},
		{1, "count", "1 queens: 1 ways", "ok", ""},
		{1, "count", "1,1,0.001", "ok", ""},
		{1, "count", "n = 1, count = 0", "count", ""},
		{0, "all", "[[]]", "ok", ""},
		{0, "all", "[]", "unreadable", "two readings"},
		{0, "all", "[[], []]", "repeated", ""},
		{0, "count", "0", "count", ""},
		{0, "count", "1", "ok", ""},

		// Counts beside boards.
		{4, "all", lists4 + "3\n", "count", "stated count is 3"},
		{4, "all", "1 3 0 2\ncount = 0\n2 0 3 1\ncount = 1\n", "ok", ""},
		{8, "count", "Thread 0: 46 solutions\nThread 1: 46 solutions\nTotal: 92\n", "ok", ""},
		{4, "all", lists4 + "4\n", "count", ""},
		{4, "all", "Found 3 solutions:\n" + lists4, "count", ""},
		{4, "all", lists4 + "Number of solutions = 1\n", "count", ""},
		{4, "all", lists4 + "2 solutions, 1 unique, 17 nodes, 3 ms\n", "ok", ""},
		{4, "all", lists4 + "Solutions: 2\nTotal: 3\n", "unreadable", "two readings"},
		{4, "all", lists4 + "Askelia 17\n", "ok", "17 on line 3 was not taken"},
		{4, "first", gridA + "Found 1 solution after 26 steps\n", "ok", ""},
		{4, "first", gridA + "There are 5 solutions\n", "count", ""},

		// Classes under symmetry.
		{5, "unique", "0 2 4 1 3\n1 4 2 0 3\n", "ok", ""},
		{5, "unique", "4 2 0 3 1\n3 0 2 4 1\n2 unique of 10 solutions\n", "ok", ""},
		{5, "unique", "0 2 4 1 3\n0 3 1 4 2\n", "repeated missing", "rotation or reflection"},
		{5, "all", "0 2 4 1 3\n1 4 2 0 3\n", "missing", "--expect unique"},
		{8, "unique", "12", "ok", ""},
		{8, "unique", "total 92, unique 12", "ok", ""},
		{8, "unique", "92", "count", "--expect count"},
		{8, "count", "12", "count", "--expect unique"},

		// Doubtful counts.
		{10, "count", "10,724", "unreadable", "10724 (line 1) or 724"},
		{8, "count", "92\n93\n", "unreadable", "two readings"},
		{8, "count", "93\n17\n92\n", "unreadable", "two readings"},
		{8, "count", "error 92", "unreadable", "no count"},
		{8, "count", "Time: 92 ms", "unreadable", "no count"},
		{8, "count", "n=10: 92 solutions", "unreadable", "no count"},
		{8, "count", "91 solutions in 92 ms", "count", ""},
		{8, "count", "8", "count", ""},
		{19, "count", "673090552", "count", ""},
		{20, "count", "-1625516780", "count", ""},
	} {
		got, report := outcome(t, solvers.Problem{N: c.n}, c.text, c.expect, "")
		if got != c.want || !strings.Contains(report, c.says) {
			t.Errorf("n = %d, --expect %s, %q: got %s, want %s and %q:\n%s", c.n, c.expect, c.text, got, c.want, c.says, report)
		}
	}
}

// Each sentence must pass with the true count, and fail with another.
func TestCountSentences(t *testing.T) {
	for _, sentence := range []string{
		"{c}", "{c}.0", "Enter N: {c}", "Enter the number of queens: {c}", "n = {n}\n{c}", "{n}\n{c}", "{n} {c}", "{n}: {c}", "{n} -> {c}", "{n}\t{c}\t0.25",
		"{n},{c},0.002", "{c} 0.25", "{c}\n0.25", "Q({n}) = {c}", "queens({n}) = {c}", "N={n}: {c}", "n={n} count={c} time=3", "{c} solutions", "{c} solution(s)",
		"There are {c} distinct solutions to the {n}-queens problem.", "Number of solutions for {n} queens: {c}", "Number of solutions for n = {n} is {c}",
		"Total solutions {c} for boardsize {n}", "The total number of solutions are: {c}", "Solutions for a {n}x{n} board: {c}", "total {c} solutions",
		"Found {c} solutions in 15 ms using 4 threads", "Solutions: {c}\nNodes visited: 2057\nTime: 15", "Solution count: {c}", "solutionCount={c}",
		"Total time: 15 ms\nTotal: {c}", "Result: {c}", "Answer = {c}", "The answer is {c}", "No. of solutions: {c}", "# of solutions = {c}",
		`{"n": {n}, "solutions": {c}, "seconds": 2}`, "n,threads,solutions\n{n},4,{c}", " N:   Total   Unique   hh:mm:ss.ms\n{n}:   {c}   3   00:00:00.01",
		"20 39029188884\n{n} {c}\n21 314666222712", "n=20: 39029188884 solutions\nn={n}: {c} solutions", "[2026-01-05 12:30:45] {c} solutions",
		"{c} solutions\nreal\t0m0.012s\nuser\t0m0.010s", "{n} reinas: {c} soluciones en 1.2ms", "Nombre de solutions : {c}", "Anzahl der Lösungen: {c}",
		"{n}皇后问题共有{c}种解法", "解の個数: {c}", "Количество решений: {c}", "Megoldások száma {c}", "Solutions 1\nSolutions 2\nSolutions {c}",
	} {
		for n, count := range map[int]int{1: 1, 2: 0, 4: 2, 6: 4, 8: 92, 12: 14200} {
			for stated, want := range map[int]string{count: "ok", count + 5: "count"} {
				text := strings.NewReplacer("{n}", fmt.Sprint(n), "{c}", fmt.Sprint(stated)).Replace(sentence)
				if got, report := outcome(t, solvers.Problem{N: n}, text, judge.Count, ""); got != want {
					t.Errorf("n = %d, %q: got %s, want %s: %s", n, text, got, want, report)
				}
			}
		}
	}
	for _, text := range []string{"14,772,512", "14_772_512", "14 772 512 solutions", "14'772'512", "14.772.512 Lösungen", "14.772.512", "16 14,772,512", "1.4772512e+07"} {
		if got, report := outcome(t, solvers.Problem{N: 16}, text, judge.Count, ""); got != "ok" {
			t.Errorf("%q: %s", text, report)
		}
	}
}

func TestForms(t *testing.T) {
	placed := solvers.Problem{N: 4, Placed: []solvers.Square{{Row: 0, Col: 1}}}
	for _, c := range []struct {
		p                      solvers.Problem
		form, text, want, says string
	}{
		{solvers.Problem{N: 4}, "columns1", lists4, "invalid missing", "counted from 1"},
		{solvers.Problem{N: 4}, "columns0", "2 4 1 3\n3 1 4 2\n", "invalid missing", "counted from 0"},
		{solvers.Problem{N: 4}, "columns", lists4 + gridA + "\n" + gridA, "ok", "lists"},
		{solvers.Problem{N: 4}, "grid", lists4 + gridA + "\n" + gridA, "repeated missing", "drawn"},
		{solvers.Problem{N: 4}, "grid:.", gridA + "\n" + gridB, "invalid missing", "12 queens"},
		{solvers.Problem{N: 4}, "pairs", lists4, "unreadable", ""},
		{solvers.Problem{N: 0}, "columns", "[]", "ok", ""},
		{placed, "", "1 3 0 2", "ok", ""},
		{placed, "", "2 0 3 1", "invalid missing", "--read rows"},
		{placed, "rows", "2 0 3 1", "ok", "the row in each column"},
		{placed, "xy", "(1,0) (3,1) (0,2) (2,3)", "ok", "column and row"},
		{placed, "", "b4 d3 a2 c1", "ok", ""},
		{placed, "", "no solution", "missing", ""},
		{solvers.Problem{N: 4, Placed: []solvers.Square{{}}}, "", "no solution", "ok", ""},
	} {
		got, report := outcome(t, c.p, c.text, judge.All, c.form)
		if got != c.want || !strings.Contains(report, c.says) {
			t.Errorf("--read %s, %q: got %s, want %s and %q:\n%s", c.form, c.text, got, c.want, c.says, report)
		}
	}
}

func TestFlaws(t *testing.T) {
	v, err := judge.Check(t.Context(), solvers.Problem{N: 4}, strings.NewReader("0 1 2 3\n3 2 1 0\n1 3 0 3\n1 3 0 2\n1 3 0 2\n"), judge.All, "")
	if err != nil {
		t.Fatal(err)
	}
	want := [judge.NumFlaws]int64{judge.FallingDiagonal: 1, judge.RisingDiagonal: 1, judge.SameColumn: 1}
	if v.Flaws != want || v.Boards != 5 || v.Invalid != 3 || v.Repeated != 1 || v.Distinct != 1 || v.Missing.Int64() != 1 || v.Identical {
		t.Errorf("got %+v", v)
	}
}

func TestEncodings(t *testing.T) {
	text := strings.ReplaceAll(gridA+"\n"+gridB, "Q", "♛")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return encoded
	}
	for name, encoded := range map[string]string{
		"byte-order mark": "\ufeff" + text,
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"CR CR LF":        strings.ReplaceAll(text, "\n", "\r\r\n"),
		"UTF-16":          utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":        utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, no mark": strings.Join(strings.Split(lists4, ""), "\x00") + "\x00",
		"code page 437":   strings.NewReplacer("♛", "\xdb ", ".", "\xb0 ").Replace(text),
	} {
		v, err := judge.Check(t.Context(), solvers.Problem{N: 4}, iotest.OneByteReader(strings.NewReader(encoded)), judge.All, "")
		if err != nil || !v.OK() {
			t.Errorf("%s: %+v, %v", name, v, err)
		}
	}
}
