package timing

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"runtime"
	"slices"
	"time"

	"github.com/queens/queens/cmd/internal/program"
	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// A job is one run of a built-in solver.
type job struct {
	Solver  string
	Task    Task
	N       int
	Threads int
	Inspect bool          // check each board, which makes the time too long to report
	Window  time.Duration // how long a quick call is repeated, if that is over shortestRun
}

// A reply is what came of a job.
type reply struct {
	Sample Sample
	Total  string
	Digest uint64
	Fault  string
}

// shortestRun is long enough for the clocks of wall and CPU time.
const shortestRun = 20 * time.Millisecond

// Work does the run that a [BuiltIn] entrant requested, and writes the reply to
// w. It needs the process to itself.
func Work(ctx context.Context, request string, lookup func(name string) (solvers.Solver, error), w io.Writer) error {
	var j job
	if err := json.Unmarshal([]byte(request), &j); err != nil {
		return err
	}
	solver, err := lookup(j.Solver)
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(j.Threads) // or the collector would run on a processor that was not asked for
	got, err := j.do(ctx, solver)
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(got)
}

// do times one call, or if that is too short, as many more as fill a run.
func (j job) do(ctx context.Context, solver solvers.Solver) (reply, error) {
	clock, opts := startClock(), solvers.Options{Threads: j.Threads}
	first, err := j.call(ctx, solver, opts)
	if err != nil {
		return reply{}, err
	}
	got := reply{clock.sample(1), first.total.String(), first.digest, first.fault}
	memory := program.OwnPeakMemory() // before repeats pile up garbage
	if window := max(j.Window, shortestRun); !j.Inspect && got.Sample.Wall < window.Seconds() {
		// The first round is a warm-up, as a function in a file gets one.
		for range 2 {
			calls := 0
			for clock = startClock(); time.Since(clock.wall) < window; {
				// Growing batches keep the clock's own cost out of the time.
				for range calls/4 + 1 {
					again, err := j.call(ctx, solver, opts)
					if err != nil {
						return reply{}, err
					}
					if again.total.Cmp(first.total) != 0 || again.digest != first.digest || again.fault != "" {
						got.Fault = "its answer differs from one call to the next"
					}
					calls++
				}
			}
			got.Sample = clock.sample(calls)
		}
	}
	got.Sample.Memory = memory
	return got, nil
}

type clock struct {
	cpu  time.Duration
	wall time.Time
}

func startClock() clock { return clock{program.OwnCPU(), time.Now()} }

func (c clock) sample(calls int) Sample {
	wall, cpu := time.Since(c.wall), program.OwnCPU()-c.cpu
	return Sample{Wall: wall.Seconds() / float64(calls), CPU: cpu.Seconds() / float64(calls), Calls: calls}
}

// An answer stands for what one call gave.
type answer struct {
	total  *big.Int
	digest uint64 // of the boards, in any order
	fault  string
}

func (j job) call(ctx context.Context, solver solvers.Solver, opts solvers.Options) (a answer, err error) {
	p := solvers.Problem{N: j.N}
	if j.Task == Count {
		a.total, err = solver.Count(ctx, p, opts)
		return a, err
	}
	var boards int64
	check := inspector{problem: p, ordered: solver.Info().Ordered}
	for b, err := range solver.Solutions(ctx, p, opts) {
		if err != nil {
			return a, err
		}
		if boards++; j.Task == First {
			// Threads may race for the first board, so each is checked and none is compared.
			if err := verify.Board(p, b); err != nil {
				a.fault = fmt.Sprintf("the board %v is invalid: %v", b, err)
			}
			break
		}
		a.digest += hash(b)
		if j.Inspect && a.fault == "" {
			a.fault = check.add(b)
		}
	}
	if j.Inspect && a.fault == "" {
		a.fault = check.repeat()
	}
	a.total = big.NewInt(boards)
	return a, nil
}

// hash costs a few cycles a row, so a timed run can afford it. The last step is
// not linear, or boards could trade queens without changing the sum.
func hash(b solvers.Board) uint64 {
	var h uint64
	for _, col := range b {
		h = h<<5 + h + uint64(col) + 1
	}
	h *= 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0x9e3779b97f4a7c15
}

// An inspector checks that boards are valid and distinct. With the right number
// of them, they are then all the solutions.
type inspector struct {
	problem solvers.Problem
	ordered bool          // rising order then proves them distinct
	kept    [][MaxN]uint8 // the last board if ordered, or else all
}

func (c *inspector) add(b solvers.Board) (fault string) {
	if err := verify.Board(c.problem, b); err != nil {
		return fmt.Sprintf("the board %v is invalid: %v", b, err)
	}
	var key [MaxN]uint8
	for row, col := range b {
		key[row] = uint8(col)
	}
	if c.ordered && len(c.kept) > 0 {
		if byColumns(c.kept[0], key) >= 0 {
			return fmt.Sprintf("the board %v is repeated or out of order", b)
		}
		c.kept = c.kept[:0]
	}
	c.kept = append(c.kept, key)
	return ""
}

func (c *inspector) repeat() (fault string) {
	slices.SortFunc(c.kept, byColumns)
	for i := 1; i < len(c.kept); i++ {
		if c.kept[i] == c.kept[i-1] {
			return fmt.Sprintf("the board %v is repeated", c.kept[i][:c.problem.N])
		}
	}
	return ""
}

func byColumns(a, b [MaxN]uint8) int { return slices.Compare(a[:], b[:]) }
