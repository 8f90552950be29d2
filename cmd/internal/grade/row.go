// Package grade gives a verdict on each of several solvers, built in or
// outside, over a range of sizes, and writes the verdicts as text, JSON or CSV.
package grade

import (
	"fmt"
	"strconv"
	"strings"
)

// A Verdict says in a word or two how a solver fared.
type Verdict string

// The verdicts. Only the first three apply to built-in solvers.
const (
	OK            Verdict = "ok"
	Wrong         Verdict = "wrong"
	Skipped       Verdict = "skipped" // it takes none of the sizes
	Crash         Verdict = "crash"
	Timeout       Verdict = "time-out"
	TooMuchOutput Verdict = "too much output"
	Unreadable    Verdict = "unreadable" // neither right nor wrong
)

// A Row is the verdict on one solver. The fields from N on describe the smallest
// size that failed, and are empty if none did.
type Row struct {
	Name    string  `json:"name"` // of a built-in solver, or the command
	Verdict Verdict `json:"verdict"`
	Cases   int     `json:"cases"`             // that passed
	Passed  []int   `json:"passed_sizes"`      // in rising order
	Reading string  `json:"read_as,omitempty"` // how a program's last output was read

	N      *int     `json:"failed_n,omitempty"`
	Reason string   `json:"reason,omitempty"`
	Board  []string `json:"board,omitempty"` // the board at fault, as row strings
	Hints  []string `json:"hints,omitempty"`
	Stderr string   `json:"stderr,omitempty"`
	Replay string   `json:"replay,omitempty"`

	// Detail is the failure in full, for a person, on several lines.
	Detail string `json:"detail,omitempty"`
}

// ranges writes rising sizes as --sizes takes them, as in 0-8,12.
func ranges(sizes []int) string {
	var parts []string
	for len(sizes) > 0 {
		last := 0
		for last+1 < len(sizes) && sizes[last+1] == sizes[last]+1 {
			last++
		}
		if last == 0 {
			parts = append(parts, strconv.Itoa(sizes[0]))
		} else {
			parts = append(parts, fmt.Sprintf("%d-%d", sizes[0], sizes[last]))
		}
		sizes = sizes[last+1:]
	}
	return strings.Join(parts, ",")
}
