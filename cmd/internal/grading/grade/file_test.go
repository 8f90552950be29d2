package grade

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/testenv"
)

func spell(s judge.Setting) string { return fmt.Sprint(s) }

func noReplay(exam.Candidate, judge.Result) string { return "" }

func gradeText(t *testing.T, p Request, name, text string) Row {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Form, p.Spell, p.Replay, p.Sandbox = judge.Auto, spell, noReplay, sandbox.Open(false)
	rows, err := p.Grade(t.Context(), []source.Submission{{Path: path}}, nil, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return rows[0]
}

func TestFileThatCannotBeTriedStopsNoOther(t *testing.T) {
	testenv.Need(t, "cc")
	p := Request{Sizes: []int{4}, Spell: spell, Sandbox: sandbox.Open(false)}
	class := []source.Submission{
		{Path: filepath.Join(t.TempDir(), "gone.c")},
		{Path: "ada.zip", Skipped: "it is an archive"},
	}
	rows, err := p.Grade(t.Context(), class, nil, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	isSkipped := rows[0].Verdict == judge.Skipped && rows[0].Score == nil
	if !isSkipped || !strings.Contains(rows[0].Reason, "gone.c") || rows[1].Reason != class[1].Skipped {
		t.Errorf("%+v", rows)
	}
}

// prelude stands before each program of TestKindsOfProgram.
const prelude = `import sys
def boards(n, cols=()):
    if len(cols) == n:
        yield list(cols)
    for c in range(n):
        if all(abs(c - q) not in (0, len(cols) - r) for r, q in enumerate(cols)):
            yield from boards(n, cols + (c,))
def show(some):
    for b in some:
        print(b)
`

func TestKindsOfProgram(t *testing.T) {
	if testing.Short() {
		t.Skip("runs Python")
	}
	testenv.Need(t, "python3")
	const read = "n = int(sys.argv[1]); every = list(boards(n))\n"
	// What needs no process is tested in package exam.
	for _, c := range []struct {
		name, text, want string
		expect           judge.Expect
	}{{
		name: "one board", text: read + "show(every[:1])",
		want: `^ok; one board; 1,3-6; 100%`,
	}, {
		name: "all are demanded", text: read + "show(every[:1])", expect: judge.All,
		want: `^wrong at n = 4; all boards; 1,3; 0%.*first solution`,
	}, {
		name: "fixed", text: "show(boards(7))",
		want: `^ok; all boards; 7; -;.*fixed at 7`,
	}, {
		name: "fixed and large", text: "print(list(range(1, 40, 2)) + list(range(0, 40, 2)))",
		want: `^ok; one board; 40;`,
	}, {
		name: "a menu", text: "input('1 solves: '); show(boards(int(input())))",
		want: `^unreadable.*; -;.*more input than n`,
	}, {
		name: "finds nothing", text: "print(0)",
		want: `^wrong at n = 1; a count; 3; 0%; [^[]*\[\]`,
	}, {
		name: "a function and a demo", text: "def totalNQueens(n): return n - 2\nprint(totalNQueens(4))",
		want: `^wrong at n = 1; a count; 4,6;`,
	}, {
		name: "a function that prints", text: "def solveNQueens(n): show(boards(n))\nsolveNQueens(6)",
		want: `^ok; all boards; 6;`,
	}, {
		name: "two functions", expect: judge.Count,
		text: "def solveNQueens(n): return list(boards(n))\ndef totalNQueens(n): return 7",
		want: `^wrong.*solveNQueens is not called`,
	}, {
		name: "returns one board, with a demo",
		text: "def solveNQueens(n): return list(boards(n))[:1]\nprint(solveNQueens(4))",
		want: `^wrong at n = 4; all boards`,
	}, {
		name: "asks again", text: "while True: show(boards(int(input('n? '))))",
		want: `^ok;.*asks for more input`,
	}, {
		name: "asks for ever", text: "n = int(input())\nshow(boards(n))\nwhile True: print('Again? ' * 99)",
		want: `^ok;.*does not stop`,
	}, {
		name: "stray exit, wrong", text: read + "show(every + every); sys.exit(3)",
		want: `^wrong at n = 1`,
	}, {
		name: "throws at the end", text: read + "show(every); 1 / 0",
		want: `^crash at n = 1;.*ZeroDivisionError`,
	}, {
		name: "refuses small sizes", text: read + "if n < 4: sys.exit('too small')\nshow(every)",
		want: `^crash at n = 1; all boards; 4-6; 60%`,
	}, {
		name: "says nothing", text: "print('hello')",
		want: `^unreadable at n = 1; -; none; -;`,
	}, {
		name: "writes a file", text: read + "print(every, file=open('answers.txt', 'x'))",
		want: `^unreadable.*writes answers.txt`,
	}, {
		name: "right only when tiny", text: "print('Q' if input() == '1' else 'No solution')",
		want: `^wrong at n = 4; all boards; 1,3; 0%`,
	}, {
		name: "ignores its argument", text: "n = int(sys.argv[1])\nshow(boards(6))",
		want: `^wrong at n = 1; all boards; 6; 20%; it takes n, but`,
	}, {
		name: "may ignore its input", text: "n = int(input('Size? '))\nshow(boards(6))",
		want: `^unreadable at n = 6; all boards; none; -;.*reads its input`,
	}, {
		name: "waits for a key", text: "show(boards(6))\ninput('Press Enter')",
		want: `^ok; all boards; 6; -;`,
	}, {
		name: "hides its traceback",
		text: read + "import traceback\ntry: print(every[0])\nexcept IndexError: traceback.print_exc()",
		want: `^crash at n = 3; one board; 1,4-6;`,
	}, {
		name: "only defines", text: "def count(n): return len(list(boards(n)))",
		want: `^unreadable.*; -; none; -; .*solveNQueens or totalNQueens`,
	}, {
		name: "keeps state",
		text: "found = []\ndef totalNQueens(n):\n    found.extend(boards(n))\n    return len(found)",
		want: `^wrong at n = 1;.*state kept between calls`,
	}, {
		name: "prints, not returns", text: "def solveNQueens(n):\n    show(boards(n))",
		want: `^wrong at n = 1;.*solveNQueens returned null`,
	}} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := gradeText(t, Request{Sizes: []int{1, 3, 4, 5, 6}, Expect: c.expect}, "mine.py", prelude+c.text+"\n")
			marks := []string{r.verdictAt(), r.heldTo(), sizeList(r.Passed), r.percent(), r.Reason}
			got := fmt.Sprintf("%s %v %v", strings.Join(marks, "; "), r.Hints, r.Notes)
			if !regexp.MustCompile(c.want).MatchString(got) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestSlowProgramIsGivenUp(t *testing.T) {
	testenv.Need(t, "python3")
	request := Request{Sizes: []int{4, 5, 6, 7}, Limits: program.Program{Timeout: 50 * time.Millisecond}}
	r := gradeText(t, request, "mine.py", "import time\ntime.sleep(600)\n")
	if r.Verdict != judge.TimeOut || !strings.HasSuffix(r.Notes[0], "not tried at 6-7") {
		t.Errorf("got %s, with the notes %q", r.Verdict, r.Notes)
	}
}

func TestMissingToolchainIsNoFault(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	r := gradeText(t, Request{Sizes: []int{4}}, "mine.rs", "fn main() {}")
	if r.Verdict != judge.Skipped || r.Score != nil || !strings.Contains(r.Reason, "rustc") {
		t.Errorf("got %s: %s", r.Verdict, r.Reason)
	}
}

func TestScore(t *testing.T) {
	for _, c := range []struct {
		passed, asked []int
		want          float64
	}{
		{[]int{1, 2, 3}, []int{1, 2, 3, 4}, 0},
		{[]int{1, 2, 4}, []int{1, 2, 3, 4}, 0.75},
		{[]int{1}, []int{1, 2}, 0.5},
	} {
		if got := score(c.passed, c.asked); got != c.want {
			t.Errorf("%v of %v: got %v, want %v", c.passed, c.asked, got, c.want)
		}
	}
}

func TestFunctionUnderAnotherName(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the compilers")
	}
	for _, c := range []struct{ tool, name, text string }{
		{"cc", "mine.c", "int count(int n) { return n; }"},
		{"go", "mine.go", "package mine\n\nfunc count(n int) int { return n }"},
		{"javac", "Mine.java", "class Mine { static int count(int n) { return n; } }"},
		{"node", "mine.js", "function count(n) { return n; }"},
		{"rustc", "mine.rs", "fn count(n: i32) -> i32 { n }"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, c.tool)
			r := gradeText(t, Request{Sizes: []int{2, 4}}, c.name, c.text+"\n")
			namesBoth := regexp.MustCompile(`(?i)solve_?n_?queens or total_?n_?queens`).MatchString(r.Detail)
			if r.Verdict != judge.Unreadable || r.Score != nil || r.Cases > 0 || !namesBoth {
				t.Errorf("got %s:\n%s", r.Verdict, r.Detail)
			}
		})
	}
}
