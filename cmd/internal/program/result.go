package program

import (
	"strings"
	"time"
)

// An Outcome is the way that a run ended. It says nothing of the answer.
type Outcome int

// The outcomes.
const (
	Finished      Outcome = iota // it exited with an accepted code
	Crashed                      // it exited with another code, or a signal ended it
	TimedOut                     // it ran past Program.Timeout
	TooMuchOutput                // it printed past the limit
)

func (o Outcome) String() string {
	return [...]string{"finished", "crash", "time-out", "too much output"}[o]
}

// A Result describes one run.
type Result struct {
	Outcome  Outcome
	Reason   string // unless it finished: a phrase such as "exit code 3"
	ExitCode int    // -1 if a signal ended it
	Stderr   string // the last few kilobytes of standard error, raw

	Wall time.Duration // from the start of the shell to its exit
	CPU  time.Duration // user and system time, with that of the children it waited for

	// PeakMemory is the largest resident set of any one of those processes, in
	// bytes, or 0 where the system does not tell.
	PeakMemory int64

	// PeakIsBound says that the true peak is at most PeakMemory. Linux starts a
	// child's figure from the size of its parent, which hides a smaller one.
	PeakIsBound bool
}

// LastError returns the last line of standard error that is not blank, where
// most languages put the cause of a crash.
func (r Result) LastError() string {
	text := strings.TrimSpace(r.Stderr)
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
}
