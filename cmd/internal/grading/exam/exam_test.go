package exam

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/solvers"
)

// summary gives the verdict, the task, the sizes that passed, the reason and the remarks.
func summary(d Decision) string {
	var passed []int
	for _, r := range d.Results {
		if r.OK() {
			passed = append(passed, r.Problem.N)
		}
	}
	failure, failed := d.Failure()
	if !failed {
		return fmt.Sprintf("ok; %s; %s", d.Task, ranges.Format(passed))
	}
	return fmt.Sprintf("%s at %d; %s; %s; %s %q", failure.Verdict, failure.Problem.N, d.Task,
		ranges.Format(passed), failure.Reason(spell), failure.Remarks(spell))
}

// An example is a program, what the user states of it, and a pattern for the summary of its decision.
type example struct {
	name    string
	program fake
	stated  Stated
	want    string
}

func try(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		e.stated.SizesNamed = e.stated.Sizes != nil
		if !e.stated.SizesNamed {
			e.stated.Sizes = []int{1, 2, 3, 4, 5, 6, 7, 8, 9}
		}
		d := e.program.decision(rules, Subject{Kind: Program, NoFunction: "it has no function"}, e.stated)
		if got := summary(d); !regexp.MustCompile("^" + e.want).MatchString(got) {
			t.Errorf("%s:\ngot  %s\nwant %s", e.name, got, e.want)
		}
	}
}

func sizes(asked ...int) Stated { return Stated{Sizes: asked} }

func counting(format string, value func(n, count int) int) fake {
	return printing(func(n int) string { return fmt.Sprintf(format, value(n, len(solutions(n)))) })
}

func trueCount(_, count int) int { return count }

// except gives another output at some sizes.
func (f fake) except(instead output, sizes ...int) fake {
	return func(n int) output {
		if slices.Contains(sizes, n) {
			return instead
		}
		return f(n)
	}
}

// ending gives each run of the fake another ending.
func (f fake) ending(ending Ending, process program.Result) fake {
	return func(n int) output { return output{f(n).text, ending, process} }
}

var readsInput = program.Result{TookInput: true}

func upTo(first int, part func(size int) string) fake {
	return printing(func(n int) (text string) {
		for size := first; size <= n; size++ {
			text += part(size)
		}
		return text
	})
}

func TestTasks(t *testing.T) {
	total := func(n int) string { return fmt.Sprintf("Total: %d\n", len(solutions(n))) }
	row := func(n int) string { return fmt.Sprintln(n, len(solutions(n))) }
	try(t, []example{
		{name: "a table", program: upTo(1, row), want: "ok; count; 1-9"},
		{name: "a table from 4", program: upTo(4, row), want: "ok; count; 2-9"},
		{name: "a table from 4, asked for 1", program: upTo(4, row), stated: sizes(1, 4), want: "unreadable at 1"},
		{name: "boards up to n", want: "ok; all; 1-9", program: upTo(1, func(n int) string {
			return fmt.Sprintf("n = %d\n%s", n, listed(n))
		})},
		{name: "boards only while they are few", want: "ok; count; 1-9", program: printing(func(n int) string {
			if n > 6 {
				return total(n)
			}
			return listed(n) + total(n)
		})},
		{name: "short boards under a right total", want: "wrong at 4; all", program: printing(func(n int) string {
			short := slices.Clone(solutions(n))
			for i, b := range short {
				short[i] = b[:n-1]
			}
			return lines(short) + total(n)
		}), stated: sizes(4, 5, 6)},
		{name: "short boards under their numbers", want: "(wrong|unreadable) at 4; all; ;", stated: sizes(4, 5, 6),
			program: printing(func(n int) (text string) {
				for i, b := range solutions(n) {
					text += fmt.Sprintf("solution %d is\n%s\n", i+1, strings.Trim(fmt.Sprint(b[:n-1]), "[]"))
				}
				return text
			})},
		{name: "an empty board, and a count", want: "unreadable.*--expect count", program: printing(func(n int) string {
			return strings.Repeat(strings.Repeat(".", n)+"\n", n) + total(n)
		}), stated: sizes(5)},
		{name: "one board where all are stated", stated: Stated{Task: judge.All},
			program: printing(func(n int) string { return lines(solutions(n)[:min(1, len(solutions(n)))]) }),
			want:    `wrong at 4; all; 1-3; [^[]*\["the one board[^"]*--expect first"\]`},
		{name: "half, not doubled", program: counting("%d", func(_, count int) int { return (count + 1) / 2 }),
			want: `wrong at 4; count; 1-3; [^[]*\[\]`},
	})
}

func TestFixedSizes(t *testing.T) {
	const bits = "0 1 0 0\n0 0 0 1\n1 0 0 0\n"
	matrix := func(n int) string {
		return strings.NewReplacer(".", "0 ", "Q", "1 ").Replace(strings.Join(solutions(n)[0].Rows(), "\n")) + "\n\n"
	}
	seven := always(listed(7))
	try(t, []example{
		{name: "at its size", program: seven, want: "ok; all; 7$"},
		{name: "at another", program: seven, stated: sizes(2, 7), want: "wrong at 2; all; 7;.*--sizes 7"},
		{name: "a grid of bits", program: always(bits + "0 0 1 0\n"), want: "ok; first; 4$"},
		{name: "a wrong such grid", program: always(bits + "0 0 0 1\n"), want: "wrong at 4; first"},
		{name: "one board twice", program: always("[1 3 0 2]\n[1 3 0 2]\n"), want: "wrong at 4; all"},
		{name: "two sizes", program: always(listed(4) + "\n" + listed(6)), want: "ok; all; 4,6$"},
		{name: "a small and a large grid of bits", program: always(matrix(4) + matrix(8)), want: "ok; first; 4,8$"},
		{name: "a table", program: always("4 2\n5 10\n6 4\n"), want: "ok; count; 4-6$"},
		{name: "a wrong row", program: always("n = 6: 4\nn = 7: 41\nn = 8: 92\n"), want: "wrong at 7; count; 6,8;"},
		{name: "92", program: always("92"), want: "ok; count; 8$"},
		{name: "a count of no size", program: always("40"), want: "unreadable at 7;.*--sizes 7"},
		{name: "with its size stated", program: always("40"), stated: sizes(7), want: "ok; count; 7$"},
		{name: "with another stated", program: always("40"), stated: sizes(8), want: "wrong at 8;.*count is 40"},
		{name: "a count that names its size", program: always("7 queens: 40 ways"), want: "ok; count; 7$"},
		{name: "and is off by one", program: always("8 queens: 40 ways"), want: "wrong at 8"},
		{name: "a count that no board has", program: always("91"), want: "wrong at 1; count; ;"},
		{name: "a title that names 8", program: counting("8 queens puzzle\nSolutions: %d", trueCount),
			want: "ok; count; 1-9"},
		{name: "a default for small sizes", program: printing(func(n int) string { return listed(max(n, 7)) }),
			want: "wrong at 1; all; 7-9;"},
		{name: "needs an argument", program: seven.except(crashed, bare), want: "wrong at 1; all; 7; it takes n, but"},
		{name: "reads its input", program: seven.ending(Finished, readsInput), want: "unreadable at 7;.*--sizes 7"},
		{name: "reads it, at a stated size", program: seven.ending(Finished, readsInput), stated: sizes(7), want: "ok"},
		{name: "reads it, and is wrong", program: always(listed(7)+"[0 1 2 3 4 5 6]").ending(Finished, readsInput),
			want: "wrong at 7"},
		{name: "pauses at its end", program: seven.ending(OutOfInput, readsInput), want: "ok; all; 7$"},
		{name: "takes a seed", program: printing(func(seed int) string { return fmt.Sprint(solutions(7)[seed]) }),
			want: "unreadable at 7"},
		{name: "is slow in the bare run", program: seven.except(timedOut, bare), want: "unreadable at 7"},
		{name: "is slow once", program: seven.except(timedOut, 8), want: "ok; all; 7$"},
		{name: "is slow three times", program: seven.except(timedOut, 5, 7, 8), want: "time-out at 5; all; ;"},
	})
}

func TestFixedSizeEndsTheRuns(t *testing.T) {
	d := always(listed(8)).decision(rules, Subject{Kind: Program}, Stated{Sizes: askedSizes})
	if len(d.seen.BySize) != 3 || d.seen.Bare == nil {
		t.Errorf("got %d runs at sizes, and the bare run %v", len(d.seen.BySize), d.seen.Bare)
	}
}

func TestSizesWithNoAnswer(t *testing.T) {
	right := printing(listed)
	saying := func(text string, sizes ...int) fake { return right.except(output{text: text}, sizes...) }
	exit7 := program.Result{Outcome: program.Crashed, Reason: "exit code 7"}
	try(t, []example{
		{name: "silent", program: saying("", 6), want: "wrong at 6; all; 1-5,7-9;"},
		{name: "in its own words", program: saying("Ei löydy koolle 6.", 6), want: "wrong at 6"},
		{name: "when only that size is asked", program: saying("", 6), stated: sizes(6), want: "wrong at 6"},
		{name: "a refusal", program: saying("N must be at least 4", 1, 2, 3), want: "wrong at 1; all; 2-9;"},
		{name: "one with an exit code", program: right.except(output{"Need N >= 4", StrayExit, exit7}, 1),
			want: "crash at 1"},
		{name: "one queen in other words", program: saying("Queen 0 stands in place 0", 1), want: "unreadable at 1"},
		{name: "at the largest sizes", program: saying("Too many to show", 8, 9), want: "unreadable at 8"},
		{name: "in a form that is not known", program: saying("b/d/f/a/c/e", 6), want: "unreadable at 6"},
		{name: "with a number", program: saying("Hits 17", 6), want: "unreadable at 6"},
		{name: "no count of 0", program: counting("%d", trueCount).except(output{}, 2, 3), want: "ok; count; 1-9"},
		{name: "nothing at all", program: always(""), want: "unreadable at 1; ; ;.*has no function.*--func"},
		{name: "nothing, at n = 3", program: always("hello"), stated: sizes(3), want: "unreadable at 3"},
		{name: "a menu", program: always("Quit or solve").ending(OutOfInput, readsInput), want: "unreadable.*--exec"},
		{name: "a stray exit is no crash", program: always("done").ending(StrayExit, exit7), want: "unreadable"},
	})
}

func TestFileThatWasWrittenIsNamed(t *testing.T) {
	o := output{}.observe(Program, 4, "")
	o.Wrote = []string{"answers.txt"}
	d := Decide(Subject{Kind: Program}, sizes(4), Observations{BySize: map[int]Observation{4: o}})
	if got := summary(d); !strings.HasPrefix(got, "unreadable") || !strings.Contains(got, "writes answers.txt") {
		t.Error(got)
	}
}

// The words of the number say nothing, so only its values can tell what it is.
func TestOtherSizesTellATotalFromAStatistic(t *testing.T) {
	beside := func(name, words string, value func(n, count int) int, want string) example {
		number := counting(words+": %d\n", value)
		return example{name, printing(func(n int) string { return listed(n) + number(n).text }), sizes(9), want}
	}
	try(t, []example{
		beside("the count", "zork", trueCount, "ok"),
		beside("doubled", "zork", func(_, count int) int { return 2 * count }, "wrong"),
		beside("off by one", "zork", func(_, count int) int { return count + 1 }, "wrong"),
		beside("wrong from 9", "zork", func(_, count int) int { return count % 256 }, "wrong"),
		beside("wrong at odd sizes", "zork", func(n, count int) int { return count + n%2*(n+40) }, "wrong"),
		beside("the work", "zork", func(n, _ int) int { return 3 << n }, "ok"),
		beside("meets the count", "zork", func(n, _ int) int { return n*n - 15 }, "ok"),
		beside("never moves", "zork", func(int, int) int { return 311 }, "ok"),
		beside("never raised", "zork", func(int, int) int { return 0 }, "unreadable"),
		beside("written in", "zork", func(int, int) int { return 92 }, "unreadable"),
		beside("roughly follows", "zork", func(n, count int) int { return n * count }, "unreadable"),
		beside("called a total", "Total solutions", func(n, _ int) int { return 3 << n }, "wrong"),
	})
}

func TestTrueCountBesideAWrongOneDoesNotPass(t *testing.T) {
	var examples []example
	for _, words := range []string{
		"Expected: %d\nGot: %d\n", "Expected solutions: %d\nGot: %d\n", "Known: %d\nResult: %d\n", "zork: %d\n%d\n",
	} {
		both := printing(func(n int) string { return fmt.Sprintf(words, len(solutions(n)), 3<<n) })
		examples = append(examples, example{words, both, sizes(9), "(wrong|unreadable)"})
	}
	try(t, examples)
}

func TestWhichIsTheEntry(t *testing.T) {
	demo, right := always(listed(4)), printing(listed)
	for _, c := range []struct {
		name            string
		whole, function fake
		want            Kind
	}{
		{"only a function", always(""), right, Function},
		{"a function and a demo", demo, right, Function},
		{"one that returns one board", demo, printing(func(n int) string { return lines(solutions(n)[:1]) }), Function},
		{"one that is slow once", demo, func(int) output { return timedOut }, Function},
		{"one that prints", demo, always("null"), Program},
		{"one that returns a flag", demo, always("1"), Program},
		{"one that nothing calls", always("hello"), always("null"), Function},
		{"n as an argument", right, right, Program},
		{"n as input", right.ending(Finished, readsInput), right, Program},
	} {
		got, err := isProgram(func(kind Kind, n int) (Observation, error) {
			return map[Kind]fake{Program: c.whole, Function: c.function}[kind](n).observe(kind, n, ""), nil
		})
		if err != nil || got != (c.want == Program) {
			t.Errorf("%s: it is taken for a program: %t (%v)", c.name, got, err)
		}
	}
}

func finished(n int, text string, process program.Result) *Run {
	r := &Run{N: n, Result: process, answers: []answer{{n, held([]byte(text))}}}
	r.classifyEnding(true)
	return r
}

func TestCrashReportNeverPasses(t *testing.T) {
	const traceback = "Traceback (most recent call last):\n  File \"mine.py\", line 3\nIndexError: out of range\n"
	for stderr, want := range map[string]judge.Verdict{traceback: judge.Crash, "searching\n": judge.OK} {
		for _, n := range []int{3, 4} {
			result, err := finished(n, listed(n), program.Result{Stderr: stderr}).Judge(t.Context(), judge.All)
			if err != nil || result.Verdict != want {
				t.Errorf("n = %d, stderr %q: got %s (%v), want %s", n, stderr, result.Verdict, err, want)
			}
		}
	}
}

func TestConstrainedProblem(t *testing.T) {
	p := solvers.Problem{N: 4, Placed: []solvers.Square{{Row: 0, Col: 1}}}
	for text, want := range map[string]judge.Verdict{lines(solutions(4)[:1]): judge.OK, listed(4): judge.Wrong} {
		result, err := finished(4, text, program.Result{}).JudgeAs(t.Context(), p, judge.All)
		if err != nil || result.Verdict != want {
			t.Errorf("%q: got %s (%v), want %s", text, result.Verdict, err, want)
		}
	}
}

func TestOnlyItsOwnFaultCounts(t *testing.T) {
	const network, memory = "it tried to use the network", "it used too much memory"
	failing := func(process program.Result) fake {
		process.Outcome = program.Crashed
		return always("").ending(Failed, process)
	}
	refused := program.Result{Refused: network, Blocked: network}
	try(t, []example{
		{name: "a guard", program: failing(refused), want: "skipped.*" + network + ".*--no-sandbox"},
		{name: "full machine", program: failing(program.Result{OutOfMemory: true}), want: `skipped.*out of memory`},
		{name: "no terminal", program: failing(program.Result{NoTerminal: true}), want: `skipped.*terminal[^-]*$`},
		{name: "a cap", program: failing(program.Result{Reason: memory, Blocked: memory}), want: "crash.*" + memory},
		{name: "it does without", program: printing(listed).ending(Finished, refused), want: "ok", stated: sizes(3, 4)},
	})
}

func TestUnbuilt(t *testing.T) {
	for err, want := range map[error]judge.Verdict{
		&source.CompileError{Output: "error: no"}:                      judge.CompileError,
		&source.CompileError{Output: "error: no", Refused: "it tried"}: judge.Skipped,
		&source.NoFunctionError{}:                                      judge.Unreadable,
		&source.UnbuildableError{}:                                     judge.Skipped,
		&source.MissingToolError{}:                                     judge.Skipped,
		&source.ModuleError{}:                                          judge.Skipped,
		errors.New("the disk is full"):                                 "",
	} {
		if result, ok := Unbuilt(err); result.Verdict != want || ok != (want != "") {
			t.Errorf("%T: got %q, want %q", err, result.Verdict, want)
		}
	}
}

func TestRepetition(t *testing.T) {
	for text, want := range map[string][2]int{
		"ok\n" + strings.Repeat("more? ", 9):         {3, 6},
		"ok\n" + strings.Repeat("more? ", 9) + "mor": {3, 6},
		"ok\n" + strings.Repeat("more? ", 3):         {3, 6},
		"ok\n" + strings.Repeat("more? ", 2):         {0, 0},
		"a long answer, and ababab":                  {0, 0},
		"":                                           {0, 0},
	} {
		if start, period := repetition([]byte(text)); [2]int{start, period} != want {
			t.Errorf("%q: got the start %d and the period %d, want %v", text, start, period, want)
		}
	}
}

func TestOutputLimitGrowsToAGigabyte(t *testing.T) {
	for n, want := range map[int]int64{0: 64 << 20, 4: 64 << 20, 10: 68 << 20, 14: 1 << 30, 28: 1 << 30, 999: 1 << 30} {
		if got := (Candidate{}).Limited(n).MaxOutput; got != want {
			t.Errorf("n = %d: the limit is %d, want %d", n, got, want)
		}
	}
}
