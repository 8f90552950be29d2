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
	class := []source.Submission{{Path: filepath.Join(t.TempDir(), "gone.c")}, {Path: "ada.zip", Skipped: "it is an archive"}}
	rows, err := p.Grade(t.Context(), class, nil, func(float64) {})
	if err != nil || rows[0].Verdict != judge.Skipped || rows[0].Score != nil || !strings.Contains(rows[0].Reason, "gone.c") || rows[1].Reason != class[1].Skipped {
		t.Errorf("%+v, %v", rows, err)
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
	for name, c := range map[string]struct {
		request    Request
		text, want string
	}{
		"one board":              {text: read + "show(every[:1])", want: `^ok; one board; 1,3-6; 100%`},
		"all are demanded":       {Request{Expect: judge.All}, read + "show(every[:1])", `^wrong at n = 4; all boards; 1,3; 0%.*first solution`},
		"one is lost":            {text: read + "show(every[:9])", want: `^wrong at n = 5; all boards; 1,3-4,6;`},
		"three and the count":    {text: read + "show(every[:3]); print('Total:', len(every))", want: `^ok; one board`},
		"a wrong count":          {text: read + "print(len(every) + (n == 5))", want: `^wrong at n = 5; a count; 1,3-4,6;`},
		"candidates":             {text: read + "show([[0] * n, [1] * n] + every[:1] if every else [])", want: `^ok; its last board`},
		"fixed":                  {text: "show(boards(7))", want: `^ok; all boards; 7; -;.*fixed at 7`},
		"fixed count":            {text: "print(len(list(boards(6))))", want: `^ok; a count; 6;`},
		"fixed and wrong":        {text: "show(list(boards(7)) + [list(range(7))])", want: `^wrong at n = 7; all boards; none; -;`},
		"fixed and large":        {text: "print(list(range(1, 40, 2)) + list(range(0, 40, 2)))", want: `^ok; one board; 40;`},
		"fixed, others asked":    {Request{SizesNamed: true}, "show(boards(6))", `^wrong at n = 1; all boards; 6; 20%`},
		"fixed, a wrong count":   {text: "N = 8\nprint(len(list(boards(N, (0,)))))", want: `^wrong at n = 8; a count; none`},
		"a constant":             {text: "print(2)", want: `^wrong at n = 1; a count; 4; 20%`},
		"a table":                {text: "for n in range(1, 8): print(n, len(list(boards(n))))", want: `^ok; a count; 1,3-6`},
		"a menu":                 {text: "input('1 solves: '); show(boards(int(input())))", want: `^crash.*more input than n`},
		"finds nothing":          {text: "print(0)", want: `^wrong at n = 1; a count; 3; 0%; [^[]*\[\]`},
		"a function and a demo":  {text: "def totalNQueens(n): return n - 2\nprint(totalNQueens(4))", want: `^wrong at n = 1; a count; 4,6;`},
		"a function that prints": {text: "def solveNQueens(n): show(boards(n))\nsolveNQueens(6)", want: `^ok; all boards; 6;`},
		"two functions":          {Request{Expect: judge.Count}, "def solveNQueens(n): return list(boards(n))\ndef totalNQueens(n): return 7", `^wrong.*solveNQueens is not called`},
		"returns one board":      {text: "def solveNQueens(n): return list(boards(n))[:1]", want: `^wrong at n = 4; all boards`},
		"asks again":             {text: "while True: show(boards(int(input('n? '))))", want: `^ok;.*asks for more input`},
		"asks for ever":          {text: "n = int(input())\nshow(boards(n))\nwhile True: print('Again? ' * 99)", want: `^ok;.*does not stop`},
		"stray exit, wrong":      {text: read + "show(every + every); sys.exit(3)", want: `^wrong at n = 1`},
		"throws at the end":      {text: read + "show(every); 1 / 0", want: `^crash at n = 1;.*ZeroDivisionError`},
		"refuses small sizes":    {text: read + "if n < 4: sys.exit('too small')\nshow(every)", want: `^crash at n = 1; all boards; 4-6; 60%`},
		"says nothing":           {text: "print('hello')", want: `^unreadable at n = 1; all boards; 3; -;`},
		"has its own folder":     {text: read + "open('mark', 'x'); show(every)", want: `^ok`},
		"right only when tiny":   {text: "print('Q' if input() == '1' else 'No solution')", want: `^wrong at n = 4; all boards; 1,3; 0%`},
		"ignores its n":          {text: "n = int(input('Size? '))\nshow(boards(6))", want: `^wrong at n = 1; all boards; 6; 20%; it reads n, but`},
		"waits for a key":        {text: "show(boards(6))\ninput('Press Enter')", want: `^ok; all boards; 6; -;`},
		"two sizes":              {text: "for k in 4, 6:\n    print('Size', k); show(boards(k))", want: `^ok; all boards; 4,6; -;`},
		"boards up to n":         {text: "for k in range(1, int(input()) + 1):\n    print('n =', k); show(boards(k))", want: `^ok; all boards; 1,3-6; 100%`},
		"counts from 4 up to n":  {text: "for k in range(4, int(input()) + 1): print(k, len(list(boards(k))))", want: `^ok; a count; 3-6; 100%`},
		"a statistic":            {text: read + "show(every); print('zork:', 3 ** n + 9)", want: `^ok; all boards; 1,3-6; 100%`},
		"a total in free words":  {text: read + "show(every); print('zork:', 2 * len(every))", want: `^wrong at n = 1;.*stated count is 2`},
		"hides its traceback":    {text: read + "import traceback\ntry: print(every[0])\nexcept IndexError: traceback.print_exc()", want: `^crash at n = 3; one board; 1,4-6;`},
		"only defines":           {text: "def count(n): return len(list(boards(n)))", want: `^unreadable at n = 1; -; none; -; .*solveNQueens or totalNQueens`},
		"keeps state": {text: "found = []\ndef totalNQueens(n):\n    found.extend(boards(n))\n    return len(found)",
			want: `^wrong at n = 1;.*state kept between calls`},
		"prints, not returns": {text: "def solveNQueens(n):\n    show(boards(n))", want: `^wrong at n = 1;.*solveNQueens returned null`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.request.Sizes = []int{1, 3, 4, 5, 6}
			r := gradeText(t, c.request, "mine.py", prelude+c.text+"\n")
			got := fmt.Sprintf("%s; %s; %s; %s; %s %v %v", r.verdictAt(), r.heldTo(), sizeList(r.Passed), r.percent(), r.Reason, r.Hints, r.Notes)
			if !regexp.MustCompile(c.want).MatchString(got) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestSlowProgramIsGivenUp(t *testing.T) {
	testenv.Need(t, "python3")
	request := Request{Sizes: []int{4, 5, 6, 7}, Limits: program.Program{Timeout: 50 * time.Millisecond}}
	if r := gradeText(t, request, "mine.py", "import time\ntime.sleep(600)\n"); r.Verdict != judge.TimeOut || !strings.HasSuffix(r.Notes[0], "not tried at 6-7") {
		t.Errorf("got %s, with the notes %q", r.Verdict, r.Notes)
	}
}

func TestMissingToolchainIsNoFault(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if r := gradeText(t, Request{Sizes: []int{4}}, "mine.rs", "fn main() {}"); r.Verdict != judge.Skipped || r.Score != nil || !strings.Contains(r.Reason, "rustc") {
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
			if r.Verdict != judge.Unreadable || r.Score != nil || r.Cases > 0 || !regexp.MustCompile(`(?i)solve_?n_?queens or total_?n_?queens`).MatchString(r.Detail) {
				t.Errorf("got %s:\n%s", r.Verdict, r.Detail)
			}
		})
	}
}
