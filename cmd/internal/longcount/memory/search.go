package memory

import (
	"fmt"

	"github.com/queens/queens/solvers"
)

// A Search is work that follows no plan, and so has no [solvers.Plan.Memory] to say what it needs.
type Search struct {
	job       string // as in "listing n = 12"
	shared    uint64 // bytes, on any number of threads
	perThread uint64
}

// These are about twice the most that a thread of any solver was seen to take.
const (
	countingThread = 250e3
	listingThread  = 1e6 // it also holds the boards that wait for their turn
)

// What each row costs in [solvers.Any], and in the check and the printing of its board.
const (
	patternRow  = 16 // where the solution is a known pattern
	searchedRow = 100
)

// largestAny is the largest board that [solvers.Any] takes. It refuses a larger one before it allocates.
const largestAny = 10_000_000

// negligible is less than the room of any process that can start.
const negligible = 32e6

// Counting describes a count by any solver but lattice.
func Counting(p solvers.Problem) Search {
	return Search{job: fmt.Sprintf("counting n = %d", p.N), perThread: countingThread}
}

// Listing describes a listing by any solver.
func Listing(p solvers.Problem) Search {
	return Search{job: fmt.Sprintf("listing n = %d", p.N), perThread: listingThread}
}

// FindingOne describes a call of [solvers.Any].
func FindingOne(p solvers.Problem, seeded bool) Search {
	s := Search{job: fmt.Sprintf("solving n = %d", p.N)}
	switch {
	case p.N > largestAny:
	case p.IsOpen() && !seeded:
		s.shared = patternRow * uint64(p.N)
	default:
		s.shared, s.perThread = searchedRow*uint64(p.N), countingThread
	}
	return s
}

func (s Search) need(threads int) uint64 { return s.shared + s.perThread*uint64(threads) }

// Fit is [Room.Threads] for a search in this process's own room, which it then enforces.
func (s Search) Fit(wanted int, note func(format string, args ...any)) (int, error) {
	if s.need(wanted) <= negligible {
		return wanted, nil // to read the limits would take longer than many a search
	}
	room := OwnRoom()
	room.Enforce()
	return s.fitIn(room, wanted, note)
}

func (s Search) fitIn(room Room, wanted int, note func(format string, args ...any)) (int, error) {
	if err := room.Admit(s.job, s.need(1)); err != nil {
		return 0, err
	}
	return room.mostThreads("searching", s.need, wanted, note), nil
}
