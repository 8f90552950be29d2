package grade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/exam"
	"github.com/queens/queens/cmd/internal/grading/genpkg"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A packageGrader takes what queensgen wrote through its sizes.
type packageGrader struct {
	*grader
	pkg    *source.Package
	checks []*packageCheck
	wrong  map[int]*verify.Failure // by size
}

// gradePackage gives each entry of what queensgen wrote to package verify, at each generated size.
func (g *grader) gradePackage(ctx context.Context, pkg *source.Package) (Row, error) {
	p := packageGrader{grader: g, pkg: pkg, checks: checksOf(pkg.Package, g.Expect), wrong: map[int]*verify.Failure{}}
	if len(p.checks) == 0 {
		return p.skipped("a package of %s cannot be held to %s", pkg.Variant, heldTo[g.Expect]), nil
	}
	sizes := pkg.Sizes
	if g.SizesNamed {
		isGenerated := func(n int) bool { return slices.Contains(pkg.Sizes, n) }
		sizes = slices.DeleteFunc(slices.Clone(g.Sizes), func(n int) bool { return !isGenerated(n) })
		if len(sizes) == 0 {
			return p.skipped("it was generated for n = %s", ranges.Format(pkg.Sizes)), nil
		}
		p.noteSizes("n = %s was not generated, and is left out", slices.DeleteFunc(slices.Clone(g.Sizes), isGenerated))
	}
	driver, err := pkg.Driver()
	if err != nil {
		return Row{}, err
	}
	g.candidate.Build, err = pkg.CompileWith(ctx, driver, source.Options{Sandbox: g.Sandbox})
	if err != nil {
		return Row{}, err
	}
	defer g.candidate.Build.Close()
	if err := p.trySizes(ctx, sizes); err != nil {
		return Row{}, err
	}
	return p.row(), nil
}

func (p packageGrader) trySizes(ctx context.Context, sizes []int) error {
	for i, n := range sizes {
		p.progress(float64(i) / float64(len(sizes)))
		result, err := p.trySize(ctx, n)
		if err != nil {
			return fmt.Errorf("at n = %d: %w", n, err)
		}
		if result.Verdict != judge.Dropped {
			result.Expect = p.Expect
			p.results = append(p.results, result)
		}
		if result.Verdict == judge.TimeOut {
			p.noteSizes("after a time-out, it was not tried at n = %s", sizes[i+1:])
			break
		}
	}
	return nil
}

// trySize makes the checks of one size until one fails. Its verdict is [judge.Dropped] if none could be made.
func (p packageGrader) trySize(ctx context.Context, n int) (judge.Result, error) {
	open := solvers.Problem{N: n}
	result := judge.Failed(judge.Dropped, open, "")
	for _, check := range p.checks {
		if !check.admits(n) {
			continue
		}
		failure, process, err := p.run(ctx, check, n)
		switch {
		case err != nil:
			return result, err
		case failure != nil:
			p.wrong[n] = failure
			return judge.Failed(verdictOf(failure), open, ""), nil
		case check.wasTooLarge(n, process):
		case process.Outcome != program.Finished:
			ended := exam.Ended(open, process)
			ended.Cause = check.nameAt(n) + ": " + ended.Cause
			return ended, nil
		default:
			check.notePass(n, process, p.Limits.Timeout)
			result.Verdict = judge.OK
		}
	}
	return result, nil
}

func verdictOf(f *verify.Failure) judge.Verdict {
	if errors.As(f, new(*genpkg.PanicError)) {
		return judge.Crash
	}
	return judge.Wrong
}

// run makes one check in a process of its own. A process that did not finish may still have shown a failure.
func (p packageGrader) run(ctx context.Context, check *packageCheck, n int) (*verify.Failure, program.Result, error) {
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, program.Result{}, err
	}
	release := func(end *os.File) { _ = end.Close() } // a pipe holds nothing that closing could lose
	defer release(stdin)
	defer release(requests)
	var outcome error
	limits := program.Program{Timeout: check.timeLimit(n, p.Limits.Timeout)}
	process, err := p.candidate.Build.Converse(ctx, limits, stdin, func(replies io.Reader) error {
		release(stdin)          // so that a write fails once the driver has ended
		defer release(requests) // which ends the driver
		connected, lost := context.WithCancel(ctx)
		defer lost()
		solver := genpkg.Connect(requests, replies, lost).Solver(check.entry, check.infoAt(n))
		outcome = verify.Solver(connected, solver, check.optionsAt(n))
		return nil
	})
	if err != nil {
		return nil, process, err
	}
	if failure, ok := errors.AsType[*verify.Failure](outcome); ok {
		if late, ok := errors.AsType[*genpkg.StopError](failure); ok {
			failure.Got = late.Message // the panic was the adapter's
		}
		return failure, process, nil
	}
	if outcome != nil && process.Outcome == program.Finished {
		process.Outcome, process.Reason = program.Crashed, "the program ended before it had answered"
	}
	return nil, process, nil
}

// row sums up the results, and says what was tried.
func (p packageGrader) row() Row {
	p.marks.Expect = p.Expect
	if p.Expect == "" {
		p.marks.Expect = judge.Count
		if p.pkg.Lists {
			p.marks.Expect = judge.All
		}
	}
	for _, check := range p.checks {
		p.noteSizes(check.name+" "+check.claim+" at n = %s", check.passed)
		advice := p.Spell(judge.Setting{Option: judge.TimeLimit})
		p.noteSizes(check.name+" is too slow or too large at n = %s, and is left out (see "+advice+")", check.tooLarge)
		p.noteSizes(check.name+" has no published count at n = %s, and is left out", check.unpublished)
	}
	if len(p.results) == 0 {
		reason := strings.Join(p.marks.Notes, "; ")
		p.marks.Notes = nil
		return p.skipped("%s", reason)
	}
	row := p.markedRow()
	result, failed := exam.Gravest(p.results)
	if !failed {
		return row
	}
	if f := p.wrong[result.Problem.N]; f != nil {
		row.setFailure(f)
		row.Verdict, row.Replay = result.Verdict, p.Replay(p.candidate, result)
		row.Reason = f.Solver + ", " + row.Reason
		row.Detail = oneLine(row.Name) + ": " + failureText(f) + "replay: " + row.Replay
		return row
	}
	p.explain(&row, result, nil)
	return row
}

// failureText gives a failure without the replay in Go, since the user has no solvers.Solver to put in it.
func failureText(f *verify.Failure) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s fails the %s check at n = %d\n\n", f.Solver, f.Property, f.Problem.N)
	var queens, marked []solvers.Square
	for row, col := range f.Board {
		queens = append(queens, solvers.Square{Row: row, Col: col})
	}
	if fault, ok := errors.AsType[*verify.BoardError](f); ok {
		marked = fault.Squares
	}
	if len(queens) > 0 || !f.Problem.IsOpen() {
		fmt.Fprintf(&text, "    %s\n\n", strings.Join(verify.Draw(f.Problem, queens, marked), "\n    "))
	}
	if !f.Problem.IsOpen() {
		fmt.Fprintf(&text, "asked:  placed %v, blocked %v\n", f.Problem.Placed, f.Problem.Blocked)
	}
	fmt.Fprintf(&text, "got:    %s\nwant:   %s\n", f.Got, f.Want)
	for _, hint := range f.Hints {
		fmt.Fprintf(&text, "hint:   %s\n", hint)
	}
	return text.String()
}

func (p packageGrader) noteSizes(format string, sizes []int) {
	if len(sizes) > 0 {
		p.note(format, ranges.Format(sizes))
	}
}

func (p packageGrader) skipped(format string, args ...any) Row {
	return p.untried(judge.Failed(judge.Skipped, solvers.Problem{}, fmt.Sprintf(format, args...)))
}
