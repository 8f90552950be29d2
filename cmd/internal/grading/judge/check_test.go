package judge_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/queens/queens/cmd/internal/draw"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func solutions(tb testing.TB, n, limit int) (boards []solvers.Board) {
	tb.Helper()
	for b, err := range solvers.Solutions(tb.Context(), solvers.Problem{N: n}, solvers.Options{}) {
		if err != nil {
			tb.Fatal(err)
		}
		boards = append(boards, b)
		if len(boards) == limit {
			break
		}
	}
	return boards
}

func spell(s judge.Setting) string {
	return map[judge.Option]string{judge.Expecting: "--expect ", judge.ReadingAs: "--read "}[s.Option] + s.Value
}

// outcome gives "ok", "unreadable" or the kinds of fault, and the full report.
func outcome(t *testing.T, p solvers.Problem, text string, expect judge.Expect, form string) (short, report string) {
	t.Helper()
	request := judge.Request{Problem: p, Expect: expect, Form: form}
	v, err := judge.Check(t.Context(), strings.NewReader(text), request)
	if err != nil {
		t.Fatal(err)
	}
	if v.Verdict != judge.Wrong {
		return string(v.Verdict), v.Text(spell)
	}
	var kinds []string
	for _, f := range v.Faults {
		kinds = append(kinds, string(f.Kind))
	}
	return strings.Join(kinds, " "), v.Text(spell)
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
				if n == 11 && s.statesTotal(4, solvers.Board{1, 3, 0, 2}) {
					continue
				} else if n == 11 {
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
				// One list does not show the first two, and the others would state a total of 1.
				if s.name != "numbered with nothing" && s.name != "slot 0 unused" && !s.statesTotal(n, all[0]) {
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
			sheet := format(&text, solvers.Problem{N: n})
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

var allOfFour = judge.Request{Problem: solvers.Problem{N: 4}, Expect: judge.All}

func TestCorpus(t *testing.T) {
	corpus, err := os.ReadFile("../../../../testdata/printouts.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(corpus)) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		fields := strings.Split(line, "\t")
		n, errN := strconv.Atoi(fields[0])
		text, errText := strconv.Unquote(fields[4])
		if err := errors.Join(errN, errText); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		got, report := outcome(t, solvers.Problem{N: n}, text, judge.Expect(fields[1]), "")
		if got != fields[2] || fields[3] != "-" && !strings.Contains(report, fields[3]) {
			t.Errorf("%s\ngot %s: %s", line, got, report)
		}
	}
}

func TestBinaryFilesAreUnreadable(t *testing.T) {
	noise := make([]byte, 20_000)
	for seed := range byte(5) {
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(noise) // it never fails
		if got, report := outcome(t, solvers.Problem{N: 8}, string(noise), judge.All, ""); got != "unreadable" {
			t.Errorf("seed %d: %s", seed, report)
		}
	}
}

// Each sentence must pass with the true count, and fail with another.
func TestCountSentences(t *testing.T) {
	//nolint:lll // a table
	for _, sentence := range []string{
		"{c}", "{c}.0", "Enter N: {c}", "Enter the number of queens: {c}", "n = {n}\n{c}", "{n}\n{c}", "{n} {c}", "{n}: {c}", "{n} -> {c}", "{n}\t{c}\t0.25",
		"{n},{c},0.002", "{c} 0.25", "{c}\n0.25", "Q({n}) = {c}", "queens({n}) = {c}", "N={n}: {c}", "n={n} count={c} time=3", "{c} solutions", "{c} solution(s)",
		"There are {c} distinct solutions to the {n}-queens problem.", "Number of solutions for {n} queens: {c}", "Number of solutions for n = {n} is {c}",
		"Total solutions {c} for boardsize {n}", "The total number of solutions are: {c}", "Solutions for a {n}x{n} board: {c}", "total {c} solutions",
		"Found {c} solutions in 15 ms using 4 threads", "Solutions: {c}\nNodes visited: 2057\nTime: 15", "Solution count: {c}", "solutionCount={c}",
		"Total time: 15 ms\nTotal: {c}", "Result: {c}", "Answer = {c}", "The answer is {c}", "No. of solutions: {c}", "# of solutions = {c}",
		`{"n": {n}, "solutions": {c}, "seconds": 2}`, "n,threads,solutions\n{n},4,{c}", " N:   Total   Unique   hh:mm:ss.ms\n{n}:   {c}   {u}   00:00:00.01",
		"20 39029188884\n{n} {c}\n21 314666222712", "n=20: 39029188884 solutions\nn={n}: {c} solutions", "[2026-01-05 12:30:45] {c} solutions",
		"{c} solutions\nreal\t0m0.012s\nuser\t0m0.010s", "{n} reinas: {c} soluciones en 1.2ms", "Nombre de solutions : {c}", "Anzahl der Lösungen: {c}",
		"{n}皇后问题共有{c}种解法", "解の個数: {c}", "Количество решений: {c}", "Megoldások száma {c}", "Solutions 0\nSolutions {c}",
	} {
		for n, count := range map[int]int{1: 1, 2: 0, 4: 2, 6: 4, 8: 92, 12: 14200} {
			for stated, want := range map[int]string{count: "ok", count + 5: "count"} {
				_, unique, _ := verify.Published(n)
				fill := strings.NewReplacer("{n}", fmt.Sprint(n), "{c}", fmt.Sprint(stated), "{u}", unique.String())
				text := fill.Replace(sentence)
				if got, report := outcome(t, solvers.Problem{N: n}, text, judge.Count, ""); got != want {
					t.Errorf("n = %d, %q: got %s, want %s: %s", n, text, got, want, report)
				}
			}
		}
	}
	for _, text := range []string{
		"14,772,512", "14_772_512", "14 772 512 solutions", "14'772'512", "14.772.512 Lösungen", "14.772.512",
		"16 14,772,512", "1.4772512e+07",
	} {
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
	const text = "0 1 2 3\n3 2 1 0\n1 3 0 3\n1 3 0 2\n1 3 0 2\n"
	v, err := judge.Check(t.Context(), strings.NewReader(text), allOfFour)
	if err != nil {
		t.Fatal(err)
	}
	want := judge.Counts{Boards: 5, Invalid: 3, Repeated: 1, Distinct: 1}
	want.Flaws = [judge.NumFlaws]int64{judge.FallingDiagonal: 1, judge.RisingDiagonal: 1, judge.SameColumn: 1}
	if v.Counts != want || v.Missing.Int64() != 1 {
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
		v, err := judge.Check(t.Context(), iotest.OneByteReader(strings.NewReader(encoded)), allOfFour)
		if err != nil || !v.OK() {
			t.Errorf("%s: %+v, %v", name, v, err)
		}
	}
}
