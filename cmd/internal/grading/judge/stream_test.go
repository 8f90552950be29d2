package judge_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/queens/queens/cmd/internal/draw"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
)

// The form is settled on the start of a text. A fault far beyond it must still show.
func TestLongTexts(t *testing.T) {
	if testing.Short() {
		t.Skip("reads megabytes")
	}
	const n = 12
	all := solutions(t, n, 0)
	longStyles := []string{"packed", "columns", "JSON rows", "JSON columns", "JSON pairs", "boards apart by semicolons"}
	for _, s := range styles {
		if !slices.Contains(longStyles, s.name) {
			continue
		}
		right := strings.Repeat("thinking\n", 40_000) + s.print(n, all)
		if got, report := outcome(t, solvers.Problem{N: n}, right, judge.All, ""); got != "ok" {
			t.Errorf("%s: %s", s.name, report)
		}
		wrong := append(slices.Clone(all[:len(all)-1]), all[0])
		got, report := outcome(t, solvers.Problem{N: n}, s.print(n, wrong), judge.All, "")
		if got != "repeated missing" {
			t.Errorf("%s: %s", s.name, report)
		}
	}
}

// staircase solves a board whose size is 4 more than a multiple of 6.
func staircase(n int) []byte {
	var text []byte
	for row := range n {
		text = fmt.Appendf(text, "%d ", (2*row+1)%(n+1))
	}
	return text
}

func TestHugeBoard(t *testing.T) {
	p := solvers.Problem{N: 100_000}
	text := string(staircase(p.N))
	if got, report := outcome(t, p, text, judge.First, ""); got != "ok" {
		t.Error(report)
	}
	if got, report := outcome(t, p, "3"+text[1:], judge.First, ""); got != "invalid" || len(report) > 500 {
		t.Errorf("%.400s", report)
	}
}

func TestErrors(t *testing.T) {
	broken := errors.New("broken pipe")
	cutOff := io.MultiReader(strings.NewReader(lists4), iotest.ErrReader(broken))
	if _, err := judge.Check(t.Context(), cutOff, allOfFour); !errors.Is(err, broken) {
		t.Errorf("a failed read: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := judge.Check(ctx, strings.NewReader(lists4), allOfFour); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context: got %v", err)
	}
}

func FuzzCheck(f *testing.F) {
	for i, s := range styles {
		n := []int{1, 4, 5}[i%3]
		f.Add(uint8(n), uint8(i), uint8(0), s.print(n, solutions(f, n, 2)))
	}
	f.Fuzz(func(t *testing.T, n, expect, form uint8, text string) {
		forms := printout.Forms()
		request := judge.Request{
			Problem: solvers.Problem{N: int(n % 10)},
			Expect:  judge.Expect(judge.Expectations()[expect%5]),
			Form:    forms[int(form)%len(forms)],
		}
		v, err := judge.Check(t.Context(), strings.NewReader(text), request)
		if err != nil {
			t.Fatal(err)
		}
		if v.Boards != v.Invalid+v.Repeated+v.Distinct || v.Invalid > 0 && v.Expect != judge.Count && v.OK() {
			t.Fatalf("%+v", v)
		}
		if v.OK() && v.Expect == judge.All && v.Distinct != int64(len(solutions(t, v.Problem.N, 0))) {
			t.Fatalf("passed without every solution: %+v", v)
		}
		if v.Text(spell) == "" {
			t.Fatalf("no report of %+v", v)
		}
	})
}

func BenchmarkMillionBoards(b *testing.B) {
	const n = 15
	boards := solutions(b, n, 1_000_000)
	for _, name := range []string{"columns", "grid", "json"} {
		var text bytes.Buffer
		sheet := draw.Formats[name](&text, solvers.Problem{})
		for _, board := range boards {
			if err := sheet.Add(board); err != nil {
				b.Fatal(err)
			}
		}
		b.Run(name, func(b *testing.B) { benchmark(b, n, text.Bytes(), len(boards)) })
	}
}

func BenchmarkMillionQueens(b *testing.B) { benchmark(b, 1_000_000, staircase(1_000_000), 1) }

func benchmark(b *testing.B, n int, text []byte, boards int) {
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		request := judge.Request{Problem: solvers.Problem{N: n}, Expect: judge.First}
		v, err := judge.Check(b.Context(), bytes.NewReader(text), request)
		if err != nil || !v.OK() || v.Distinct != int64(boards) {
			b.Fatalf("%+v, %v", v, err)
		}
	}
}
