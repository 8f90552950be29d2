package program

import (
	"regexp"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// terminalError has the words of runtimes, and of programs themselves, for a terminal that is missing.
var terminalError = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`java\.io\.Console|System\.console\(\)`,
	`\bno console|console (is )?(not |un)available`,
	`inappropriate ioctl|ENOTTY|not a (tty|terminal)|/dev/tty\b`,
	`setRawMode is not a function|stdout\.(clearLine|cursorTo|moveCursor) is not a function`,
	`error opening terminal|could not find terminal|(cbreak|endwin)\(\) returned ERR`,
}, "|"))

// IsExplained reports whether a limit or an obstacle is known to have ended the run.
func (r Result) IsExplained() bool {
	passedLimit := r.Outcome == TimedOut || r.Outcome == TooMuchOutput
	return passedLimit || r.Blocked != "" || r.NoTerminal || r.OutOfMemory
}

// findObstacle sets Refused and NoTerminal. It takes what the sandbox saw the program try,
// and the start of the program's output.
func (r *Result) findObstacle(box *sandbox.Sandbox, seen, printed string) {
	named := box.Refusal(r.Stderr)
	r.Blocked = named
	if r.Outcome == TimedOut || r.Outcome == TooMuchOutput {
		return
	}
	// A program that ended well, with an answer, got past whatever it did not complain of.
	failed := r.Outcome == Crashed || r.Silent
	evidence := ""
	if len(printed) < headSize { // all that it printed may be a complaint
		evidence = printed
	}
	if failed {
		evidence += "\n" + r.LastError() + "\n" + seen
	}
	switch {
	case terminalError.MatchString(evidence):
		r.NoTerminal = true
	case failed && seen != "" && !strings.Contains(named, "/"):
		r.Refused = seen
	default:
		r.Refused = named
	}
	r.Blocked = r.Refused
}
