package verify

import (
	"fmt"
	"slices"

	"github.com/queens/queens/solvers"
)

// The properties that derive problems from a case, and the one that checks the oracle.
const (
	symmetryProperty  = "symmetry"
	rowSumProperty    = "row sum"
	referenceProperty = "reference"
)

// propertiesOf returns the calls that a case is deep enough for. The plainest come first.
func propertiesOf(c *trial, info solvers.Info) []call {
	var calls []call
	if c.depth >= listed {
		calls = append(calls, listing(c))
	}
	calls = append(calls, counting(c))
	if c.depth < repeatable {
		if c.recount {
			calls = append(calls, counting(c).under(c.portably()), counting(c).under(c.onThreads()))
		}
		return calls
	}
	calls = append(calls,
		listing(c).under(c.portably()),
		counting(c).under(c.portably()),
		listing(c).under(c.onThreads()).overwriting(),
		counting(c).under(c.onThreads()).overwriting(),
	)
	calls = append(calls, earlyStops(c)...)
	if info.OpenOnly {
		return calls
	}
	return slices.Concat(calls, turnedCalls(c, c.turn), rowSum(c))
}

// sharedFlags ride on the calls that vary the kernels and the threads. Watch is not
// among them, since it would hide both. If a call fails, shrinking finds which field is at fault.
var sharedFlags = [...]flags{reuseBoard, withProgress, withSeed, reuseBoard | withProgress | withSeed, 0}

func (c *trial) portably() settings {
	return oneThread.and(portable | sharedFlags[c.pick%len(sharedFlags)])
}

func (c *trial) onThreads() settings {
	return settings{threadCounts[c.pick%len(threadCounts)], sharedFlags[(c.pick+3)%len(sharedFlags)]}
}

// earlyStops break out of a listing, and cancel a listing and a count.
func earlyStops(c *trial) []call {
	with := settings{threads: 1 + c.pick/4%3}
	board := 1 + c.pick%max(1, len(c.boards))
	look := 2 + c.pick/12%3 // the first is mostly on the way in
	atLook := [...]ending{cancelledAtLook, expiredAtLook}[c.pick%2]
	return []call{
		listing(c).under(with).ended(stopped, board),
		listing(c).under(with).ended(cancelledAtBoard, 1),
		counting(c).under(with).ended(atLook, look),
	}
}

// turnedCalls require the turned problem to have the turned solutions.
func turnedCalls(c *trial, t turn) []call {
	if t == 0 {
		return nil
	}
	turned := newTrial(t.problem(c.problem), t.boards(c.boards))
	calls := []call{listing(turned), counting(turned)}
	for i := range calls {
		calls[i].law, calls[i].reason = symmetryProperty, ", as before the problem was "+t.String()
	}
	return calls
}

// rowSum puts a queen on each open square of one row in turn, but for those in the columns of
// placed queens. Each term is checked, so that errors cannot cancel, and the wrong one is shown.
func rowSum(c *trial) (calls []call) {
	_, colTaken := placedLines(c.problem)
	var rows []emptyRow
	for _, r := range emptyRows(c.problem) {
		r.cols = slices.DeleteFunc(r.cols, func(col int) bool { return colTaken[col] })
		if len(r.cols) > 1 {
			rows = append(rows, r)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	r := rows[c.pick%len(rows)]
	for _, col := range r.cols {
		square := solvers.Square{Row: r.row, Col: col}
		term := counting(c.narrowed(queenOn(square)))
		term.law, term.reason = rowSumProperty, fmt.Sprintf(", the part of %v that has a queen on %v", c.count, square)
		calls = append(calls, term)
	}
	return calls
}

// checkOracle shows that the boards which the properties expect are the reference's, wherever it reaches.
func (s *subject) checkOracle(c *trial) *Failure {
	reference, err := solvers.Lookup("reference")
	if err != nil {
		panic(err) // it is in the registry
	}
	info := reference.Info()
	if c.depth < repeatable || c.problem.N > info.MaxN {
		return nil
	}
	check := listing(newTrial(c.problem, c.boards))
	check.law = referenceProperty
	f := (&subject{ctx: s.ctx, solver: reference, info: info}).ask(check)
	if s.ctx.Err() != nil {
		return nil
	}
	return f
}
