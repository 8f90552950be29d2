package timing

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/solvers"
)

// A job is one run of a built-in solver.
type job struct {
	Solver  string
	Expect  judge.Expect
	Problem solvers.Problem
	Threads int
	Window  time.Duration // how long a quick call is repeated, if that is over shortestRun
}

func (j job) options() solvers.Options { return solvers.Options{Threads: j.Threads, ReuseBoard: true} }

// A reply is what came of a job.
type reply struct {
	Sample  Sample
	Answer  answer
	Firsts  []solvers.Board // each board that came first, since threads may race for that
	Varies  bool            // the answer differed from one call to the next
	Refusal string          // why the solver does not take the problem
}

// An answer is the same for two runs that found the same.
type answer struct {
	N      int
	Total  string
	Digest uint64 // of the boards, in any order
}

// shortestRun is long enough for the clocks of wall and CPU time.
const shortestRun = 20 * time.Millisecond

// A Lookup finds a built-in solver by its name.
type Lookup func(name string) (solvers.Solver, error)

// Work does the run that a [Contest.BuiltIn] entrant requested in a file, and writes
// the reply to w. It needs the process to itself.
func Work(ctx context.Context, path string, lookup Lookup, w io.Writer) error {
	request, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var s search
	if err := json.Unmarshal(request, &s.job); err != nil {
		return err
	}
	s.solver, err = lookup(s.Solver)
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(s.Threads) // or the collector would run on a processor that was not asked for
	s.options = s.job.options()
	got, err := s.answer(ctx)
	if errors.Is(err, solvers.ErrUnsupported) {
		got.Refusal = err.Error()
	} else if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(got)
}

// A search does a job, as often as it is called.
type search struct {
	job
	solver  solvers.Solver
	options solvers.Options

	total  *big.Int        // of the first call
	digest uint64          // of its boards
	varies bool            // a later call had others
	firsts []solvers.Board // of all calls
}

// answer times one call, or if that is too short, as many more as fill a run.
func (s *search) answer(ctx context.Context) (reply, error) {
	sample, err := s.time(ctx, 0)
	memory := program.OwnPeakMemory() // before repeats pile up garbage
	if window := max(s.Window, shortestRun); sample.Wall < window.Seconds() {
		// The first round is a warm-up, as a function in a file gets one.
		for round := 0; round < 2 && err == nil; round++ {
			sample, err = s.time(ctx, window)
		}
	}
	for _, b := range s.firsts {
		s.digest += hash(b)
	}
	sample.Memory = memory
	found := answer{s.Problem.N, s.total.String(), s.digest}
	return reply{Sample: sample, Answer: found, Firsts: s.firsts, Varies: s.varies}, err
}

// time makes one call, and more until window has passed.
func (s *search) time(ctx context.Context, window time.Duration) (Sample, error) {
	calls, cpu, start := 0, program.OwnCPU(), time.Now()
	for calls == 0 || time.Since(start) < window {
		// Growing batches keep the clock's own cost out of the time.
		for range calls/4 + 1 {
			total, digest, err := s.call(ctx)
			if err != nil {
				return Sample{}, err
			}
			calls++
			if s.total == nil {
				s.total, s.digest = new(big.Int).Set(total), digest
			}
			s.varies = s.varies || total.Cmp(s.total) != 0 || digest != s.digest
		}
	}
	wall, cpu := time.Since(start), program.OwnCPU()-cpu
	return Sample{Wall: wall.Seconds() / float64(calls), CPU: cpu.Seconds() / float64(calls), Calls: calls}, nil
}

func (s *search) call(ctx context.Context) (total *big.Int, digest uint64, err error) {
	if s.Expect == judge.Count {
		total, err = s.solver.Count(ctx, s.Problem, s.options)
		return total, 0, err
	}
	var boards int64
	for b, err := range s.solver.Solutions(ctx, s.Problem, s.options) {
		if err != nil {
			return nil, 0, err
		}
		boards++
		if s.Expect == judge.First {
			if !slices.ContainsFunc(s.firsts, func(first solvers.Board) bool { return slices.Equal(first, b) }) {
				s.firsts = append(s.firsts, slices.Clone(b))
			}
			break
		}
		digest += hash(b)
	}
	return big.NewInt(boards), digest, nil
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
