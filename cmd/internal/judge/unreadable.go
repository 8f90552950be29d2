package judge

import "fmt"

// An Unreadable is the error for text that is neither right nor wrong: it has no
// answer in it, or two readings of it differ.
type Unreadable struct {
	Reason string
	Fits   Expect // what the text seems to be meant for, if that is something else
}

func (u *Unreadable) Error() string { return "unreadable: " + u.Advice() }

// Advice gives the reason, and the --expect that fits.
func (u *Unreadable) Advice() string {
	if u.Fits == "" {
		return u.Reason
	}
	return fmt.Sprintf("%s: to check that, use --expect %s", u.Reason, u.Fits)
}

func unreadable(format string, args ...any) *Unreadable {
	return &Unreadable{Reason: fmt.Sprintf(format, args...)}
}

func (u *Unreadable) fitting(expect Expect) *Unreadable {
	u.Fits = expect
	return u
}
