// Package exam runs somebody's solver at one size and judges what came of it. The
// commands verify and compare both go through it, and so give the same verdicts.
package exam

// A Verdict says in a word or two how a solver fared.
type Verdict string

// The verdicts.
const (
	OK            Verdict = "ok"
	Unreadable    Verdict = "unreadable" // neither right nor wrong
	Wrong         Verdict = "wrong"
	Crash         Verdict = "crash"
	TimeOut       Verdict = "time-out"
	TooMuchOutput Verdict = "too much output"
	CompileError  Verdict = "compile error"
)

// IsFault reports whether the solver is known to have failed.
func (v Verdict) IsFault() bool {
	return v == Wrong || v == Crash || v == TimeOut || v == TooMuchOutput || v == CompileError
}
