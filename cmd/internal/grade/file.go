package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/queens/queens/cmd/internal/exam"
	"github.com/queens/queens/cmd/internal/judge"
	"github.com/queens/queens/cmd/internal/ranges"
	"github.com/queens/queens/cmd/internal/source"
	"github.com/queens/queens/cmd/internal/totals"
)

// gradeFile builds a source file, and tries it at every size.
func (s *sitting) gradeFile(ctx context.Context, path string) (Row, error) {
	candidate, err := s.candidate.Open(ctx, path, s.Expect)
	if missing, ok := errors.AsType[*source.MissingToolError](err); ok {
		return Row{Name: path, Verdict: Skipped, Passed: []int{}, Reason: missing.Error(), Marks: &Marks{}}, nil
	}
	if refused, ok := errors.AsType[*source.CompileError](err); ok {
		return Row{Name: path, Verdict: exam.CompileError, Passed: []int{}, Reason: refused.Error(), Stderr: refused.Output, Marks: &Marks{Score: new(0.0)},
			Detail: oneLine(path) + " does not compile\n" + quoted(refused.Output, true)}, nil
	}
	if err != nil {
		return Row{}, err
	}
	defer candidate.Build.Close()
	s.candidate = candidate

	marks, err := s.adapt(ctx)
	if err != nil {
		return Row{}, err
	}
	if marks.FixedN > 0 {
		err = s.sitFixed(ctx, marks.FixedN)
	} else {
		err = s.sitAll(ctx, marks)
	}
	if err != nil {
		return Row{}, err
	}
	row := s.passes(path)
	row.Marks, marks.Score = marks, new(float64(row.Cases)/float64(len(s.Sizes)))
	var failed []exam.Attempt
	for _, a := range s.attempts {
		switch {
		case a.Verdict != exam.OK:
			failed, marks.Failed = append(failed, a), append(marks.Failed, a.N)
		case a.Note != "" && !slices.Contains(marks.Notes, a.Note):
			marks.Notes = append(marks.Notes, a.Note)
		}
	}
	if len(failed) > 0 {
		// A fault at any size outweighs output that cannot be read.
		worst := failed[max(0, slices.IndexFunc(failed, func(a exam.Attempt) bool { return a.Verdict.IsFault() }))]
		s.explain(worst, s.fileHints(ctx, worst, marks.FixedN), &row)
	}
	return row, nil
}

// adapt fits the paper to the file: to what it prints, and to its fixed n.
func (s *sitting) adapt(ctx context.Context) (*Marks, error) {
	habits, err := s.survey(ctx)
	if err != nil {
		return nil, err
	}
	marks := &Marks{}
	s.starved = habits.Starved
	if b := s.candidate.Build; b.Function != "" {
		if marks.Notes = []string{"a driver calls " + b.Function + ", and its return value is judged"}; b.Unjudged != "" {
			marks.Notes = append(marks.Notes, b.Unjudged+" is not called: --expect chooses between the two")
		}
		if habits.Prints.OneIsEnough() && !b.MayBeWhole { // the interview question asks for every board
			habits.Prints = judge.All
		}
	}
	s.Expect = cmp.Or(s.Expect, habits.Prints, judge.All)
	if marks.Expect, marks.FixedN = s.Expect, habits.FixedN; habits.FixedN > 0 {
		marks.Notes = append(marks.Notes, fmt.Sprintf("n is fixed at %d, so it is judged at that size", habits.FixedN))
		if !s.SizesNamed {
			s.Sizes = []int{habits.FixedN}
		}
	}
	return marks, nil
}

// sitFixed judges the output of the survey at each size. It can be right at only one.
func (s *sitting) sitFixed(ctx context.Context, fixedN int) error {
	r, err := s.run(ctx, 5)
	if err != nil {
		return err
	}
	for _, n := range s.Sizes {
		a := exam.Attempt{N: n, Verdict: exam.Wrong, Answer: &judge.Verdict{Reading: fmt.Sprintf("an answer for n = %d", fixedN),
			Faults: []judge.Fault{{Kind: judge.Missing, Message: fmt.Sprintf("it solves n = %d, whatever size it is given", fixedN)}}}}
		if n == fixedN {
			if a, err = s.judgeable(n, func() (exam.Attempt, error) { return r.JudgeAs(ctx, n, s.Expect) }); err != nil {
				return err
			}
		}
		s.attempts = append(s.attempts, a)
	}
	return nil
}

// judgeable makes the attempt, unless there is no count to hold it to.
func (s *sitting) judgeable(n int, attempt func() (exam.Attempt, error)) (exam.Attempt, error) {
	if n > totals.LastPublished && !s.Expect.OneIsEnough() {
		return exam.Attempt{N: n, Verdict: exam.Unreadable, Unreadable: &judge.Unreadable{
			Reason: fmt.Sprintf("published counts end at n = %d, so only single boards can be judged", totals.LastPublished)}}, nil
	}
	return attempt()
}

func findsSome(a exam.Attempt) bool {
	return a.Answer != nil && (a.Answer.Boards > 0 || a.Answer.Stated != nil && a.Answer.Stated.Sign() != 0)
}

// sitAll goes on after a failure. It gives up only on a program that has become too slow.
func (s *sitting) sitAll(ctx context.Context, marks *Marks) error {
	timeOuts := 0 // in a row, at sizes that have a solution
	for i, n := range s.Sizes {
		if timeOuts == 2 {
			marks.Notes = append(marks.Notes, "after two time-outs in a row, it was not tried at "+ranges.Format(s.Sizes[i:]))
			break
		}
		s.progress(float64(i) / float64(len(s.Sizes)))
		a, err := s.judgeable(n, func() (exam.Attempt, error) { return s.attempt(ctx, n) })
		if err != nil {
			return err
		}
		switch s.attempts = append(s.attempts, a); {
		case !isSolvable(n):
		case a.Verdict == exam.TimeOut:
			timeOuts++
		default:
			timeOuts = 0
		}
	}
	// "No solution" is right at n = 2 and 3, but earns nothing for a program that never finds one.
	solvable := slices.DeleteFunc(slices.Clone(s.attempts), func(a exam.Attempt) bool { return !isSolvable(a.N) })
	if len(solvable) > 0 && !slices.ContainsFunc(solvable, findsSome) {
		s.attempts = slices.DeleteFunc(s.attempts, func(a exam.Attempt) bool { return a.Verdict == exam.OK })
	}
	return nil
}
