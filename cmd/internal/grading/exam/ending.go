package exam

import (
	"bytes"
	"regexp"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/cmd/internal/grading/source"
)

var (
	prompt     = regexp.MustCompile(`(?i)enter|input|again|choice|continue|\?`)
	noSolution = regexp.MustCompile(`(?i)\bno\b.*solution|not exist|impossible`)
)

// answered reports whether the run ended in a way that lets its output count.
func (r *Run) answered() bool { return r.Result.Outcome == program.Finished || r.oddEnding != "" }

// classifyEnding finds the crash that an exit code hides. In a file, it also allows for the ways
// in which a program that was written for a person at a keyboard ends badly after it has answered.
func (r *Run) classifyEnding() {
	if r.Result.Outcome == program.Finished && judge.CrashReport(r.Result.Stderr) != "" {
		r.Result.Outcome, r.Result.Reason = program.Crashed, "its runtime reports an error"
	}
	build := r.candidate.Build
	if build == nil {
		return
	}
	switch r.Result.Outcome {
	case program.Crashed:
		switch exit := build.ExitOf(r.Result); {
		case r.isSilent() && r.Result.Stderr != "" && !noSolution.MatchString(r.Result.Stderr): // it refused the size
		case exit == source.Stray && judge.CrashReport(r.Result.Stderr) == "":
			r.oddEnding = "it exits with a code other than 0 after its answer"
		case exit == source.EndOfInput:
			r.oddEnding, r.wantsInput = "it asks for more input after its answer", true
		}
	case program.TimedOut, program.TooMuchOutput:
		head := r.Head(4 * examined)
		if start, period := repetition(head); build.ReadsInput && period > 0 && prompt.Match(head[start:start+period]) {
			r.oddEnding = "it asks for more input after its answer, and does not stop when there is none"
			r.answers[0].text, r.wantsInput = held(head[:start+period]), true
		}
	}
}

// repetition finds the end of text that repeats one piece at least three times.
// The period is 0 unless that end is over half of the text.
func repetition(text []byte) (start, period int) {
	// The last quarter of such a text also stands one period earlier.
	quarter := len(text) - len(text)/4
	start = bytes.LastIndex(text[:max(0, len(text)-1)], text[quarter:])
	for period = quarter - start; start > 0 && text[start-1] == text[start-1+period]; {
		start--
	}
	if length := len(text) - start; start < 0 || length < 3*period || length <= len(text)/2 {
		return 0, 0
	}
	return start, period
}
