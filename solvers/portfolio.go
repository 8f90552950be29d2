package solvers

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/queens/queens/solvers/internal/loose"
	"github.com/queens/queens/solvers/internal/tight"
)

// How many looks at a square each kind of search may take before it gives up.
const (
	proofEffort int64 = 100_000_000 // the proofs that there is no solution
	walkEffort  int64 = 500_000_000 // the local search, on a board that is too large for the exact one
)

// walkAlone searches a board that has too many empty rows for tightest.
func walkAlone(ctx context.Context, walk *loose.Walk, effort int64, opts Options) (Board, bool, error) {
	const betweenReports = 1 << 16
	for !walk.RunUntil(walk.Looks + betweenReports) {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		if walk.Looks >= effort {
			return nil, false, gaveUp(effort, walk.Lacking())
		}
		opts.report(float64(walk.Looks) / float64(effort))
	}
	return walk.Queens(), true, nil
}

func gaveUp(looks int64, emptyRows int) error {
	local := fmt.Sprintf("a local search found no solution in %d looks at a square", looks)
	exact := fmt.Sprintf("an exact search takes up to %d rows without a queen, not %d", tight.MaxRows, emptyRows)
	return fmt.Errorf("%w: %s, and %s", ErrUnknown, local, exact)
}

// A portfolio runs three searches in turn. The exact one takes nine tenths of the time,
// and only it can prove that there is no solution. In its pauses run a local search,
// which suits loose boards, and short exact searches in other orders, which escape a bad start.
type portfolio struct {
	remainder
	pauses atomic.Int64

	mu       sync.Mutex // guards what follows
	random   *rand.Rand
	walk     *loose.Walk
	restarts int
	spent    int64 // by the restarts, in pauses
	found    Board
}

// What the side searches get for each pause of the exact one.
const (
	looksPerPause    = 400
	pausesPerRestart = 25 // for each pause of a restart
	layoutPauses     = 2  // what it costs to set a restart up
)

// search returns the first solution that any of the three finds.
func (f *portfolio) search(ctx context.Context, opts Options) (Board, bool, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	var exact Board
	options := tight.Options{Threads: opts.threads(), Progress: opts.report, Pause: func() {
		pauses := f.pauses.Add(1)
		if f.mu.TryLock() {
			defer f.mu.Unlock()
			if f.found == nil && f.catchUp(running, pauses) {
				stop()
			}
		}
	}}
	if opts.Seed != nil {
		options.Threads, options.Order = 1, f.random.Uint64() // threads would race for the first board
	}
	_ = f.First(running, options, func(cols []uint8) { exact = f.complete(cols) }) // only the end of ctx is an error
	switch {
	case exact != nil:
		return exact, true, nil
	case f.found != nil:
		return f.found, true, nil
	}
	return nil, false, ctx.Err()
}

// catchUp gives the side searches their share, and reports whether one has found a solution.
func (f *portfolio) catchUp(ctx context.Context, pauses int64) bool {
	if f.walk.RunUntil(pauses * looksPerPause) {
		f.found = f.walk.Queens()
		return true
	}
	// The lengths go 1, 2, 1, 4, 1, 2, 1, 8, so that each gets an equal share of the time.
	next := f.restarts + 1
	length := int64(next & -next)
	if f.spent+layoutPauses+length > pauses/pausesPerRestart {
		return false
	}
	f.restarts, f.spent = next, f.spent+layoutPauses+length
	short, stop := context.WithCancel(ctx)
	defer stop()
	countDown := func() {
		length--
		if length == 0 {
			stop()
		}
	}
	options := tight.Options{Threads: 1, Order: f.random.Uint64(), Pause: countDown}
	_ = f.First(short, options, func(cols []uint8) { f.found = f.complete(cols) }) // it is meant to be cut short
	return f.found != nil
}
