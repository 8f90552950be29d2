package program

import (
	"regexp"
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
	Killed   bool   // it did not end by itself
	Stderr   string // the last few kilobytes of standard error, raw

	TookInput bool // it read from its standard input

	// Refused says what a guard of the sandbox refused the program, where that can be known, in a phrase
	// such as "it tried to use the network". NoTerminal says that it asked for a terminal, and had none.
	// With either, a run that is not right is no fault of the program. Neither is set for a run that passed a limit.
	Refused    string
	NoTerminal bool

	// OutOfMemory says that the system ended the program, within its caps, because the machine had no memory left.
	// That is no fault of the program either.
	OutOfMemory bool

	// Blocked is a phrase for the cap that the program passed, or else for what a guard refused it.
	Blocked string

	Silent bool // it printed nothing but space on standard output

	// Elapsed is the time that counts against the limit. It is Wall, less the time in which other work held
	// the program up. It may also leave out the last moments of sleep, and all sleep if there is no limit.
	Elapsed time.Duration

	Wall time.Duration // from the start of the shell or the program to its exit
	CPU  time.Duration // user and system time, with that of the children it waited for

	// PeakMemory is the largest resident set of any one of those processes, in
	// bytes, or 0 where the system does not tell.
	PeakMemory int64

	// PeakIsBound says that the true peak is at most PeakMemory. Linux starts a
	// child's figure from the size of its parent, which hides a smaller one.
	PeakIsBound bool
}

// errorLine matches the line in which a runtime names an error, among those of a stack trace.
var errorLine = regexp.MustCompile(`(?m)^(?:` + strings.Join([]string{
	`[\w.]*(?:Error|Exception)\b`, // Python and JavaScript
	`Exception in thread`,         // Java
	`panic: |fatal error: `,       // Go
	`thread .* panicked at.*\n?`,  // Rust
}, "|") + `).*`)

// LastError returns the line of standard error that is most likely to give the cause of
// a crash: the last that names an error, or else the last that is not blank.
func (r Result) LastError() string {
	if named := errorLine.FindAllString(r.Stderr, -1); named != nil {
		return strings.Join(strings.Fields(named[len(named)-1]), " ")
	}
	text := strings.TrimSpace(r.Stderr)
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
}
