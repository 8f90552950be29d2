package exam

import (
	"bytes"
	"regexp"

	"github.com/mattn/go-runewidth"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/source"
	"github.com/queens/queens/solvers"
)

// An Ending says whether the output of a run may be an answer.
type Ending int

// The endings. Those between the first and the last are how a source file that was
// written for a person at a keyboard may end badly after it has answered.
const (
	Finished      Ending = iota
	StrayExit            // with a code that it chose, or left to chance
	OutOfInput           // with an error, since it asked for more input than n
	EndlessPrompt        // it asked for more input again and again, until it was stopped
	Failed               // it crashed, or passed a limit
)

func (e Ending) wantsInput() bool { return e == OutOfInput || e == EndlessPrompt }

var prompt = regexp.MustCompile(`(?i)enter|input|again|choice|continue|\?`)

// classifyEnding sets the ending of a whole program's run. It also finds the crash that an
// exit code hides, and cuts an endless prompt from the answer.
func (r *Run) classifyEnding(hadInput bool) {
	reportsCrash := printout.CrashReport(r.Result.Stderr) != ""
	if r.Result.Outcome == program.Finished && reportsCrash {
		r.Result.Outcome, r.Result.Reason = program.Crashed, "its runtime reports an error"
	}
	r.ending = Failed
	switch build := r.candidate.Build; {
	case r.Result.Outcome == program.Finished:
		r.ending = Finished
	case build == nil:
	case r.Result.Outcome == program.Crashed:
		exit := build.ExitOf(r.Result)
		if exit == source.EndOfInput {
			r.ending = OutOfInput
		} else if exit == source.Stray && !reportsCrash && !r.onlyComplains() {
			r.ending = StrayExit
		}
	case r.Result.TookInput || !hadInput:
		head := r.head(4 * examined)
		if start, period := repetition(head); period > 0 && prompt.Match(head[start:start+period]) {
			r.ending, r.answers[0].text = EndlessPrompt, held(head[:start+period])
		}
	}
}

// onlyComplains reports whether the run wrote nothing but an error, as when it refuses the size.
func (r *Run) onlyComplains() bool {
	isBlank := len(bytes.TrimSpace(r.head(1<<10))) == 0
	return isBlank && r.Result.Stderr != "" && !printout.DeniesSolutions(r.Result.Stderr)
}

// repetition finds the end of text that repeats one piece at least three times.
// The period is 0 unless that end is over half of the text.
func repetition(text []byte) (start, period int) {
	// The last quarter of such a text also stands one period earlier.
	quarter := len(text) - len(text)/4
	start = bytes.LastIndex(text[:max(0, len(text)-1)], text[quarter:])
	period = quarter - start
	for start > 0 && text[start-1] == text[start-1+period] {
		start--
	}
	if length := len(text) - start; start < 0 || length < 3*period || length <= len(text)/2 {
		return 0, 0
	}
	return start, period
}

var verdictOfOutcome = map[program.Outcome]judge.Verdict{
	program.Crashed:       judge.Crash,
	program.TimedOut:      judge.TimeOut,
	program.TooMuchOutput: judge.TooMuchOutput,
}

// Ended returns the result of a process that did not finish.
func Ended(p solvers.Problem, process program.Result) judge.Result {
	result := judge.Failed(verdictOfOutcome[process.Outcome], p, process.Reason)
	result.Stderr = process.Stderr
	if last := process.LastError(); result.Verdict == judge.Crash && last != "" {
		result.Cause += ": " + runewidth.Truncate(last, 200, "…")
	}
	if process.Blocked != "" && process.Refused == "" {
		result.Advice = []judge.Advice{judge.Advise("if you trust it, lift the sandbox's caps with", judge.Unconfined)}
	}
	return result
}
