// Package memory fits a count or a search into the memory that this process may use, or
// refuses it before it starts.
package memory

import (
	"fmt"
	"math"
	"runtime/debug"
	"sort"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/queens/queens/cmd/internal/addresses"
	"github.com/queens/queens/solvers"
)

// A Room is the memory that this process may use.
type Room struct {
	Bytes uint64
	Of    string // what sets that limit
}

// usableAddresses is the share of a heap's addresses that can be counted on. The
// rest go to the gaps that outgrown buffers leave.
const usableAddresses = 0.75

// OwnRoom returns the least of the machine's memory, the cgroup's limit and the
// free address space. A limit that cannot be read is taken to be absent.
func OwnRoom() Room {
	room := Room{Bytes: math.MaxUint64}
	if bytes, err := memlimit.FromSystem(); err == nil {
		room = room.atMost(bytes, "this machine has")
	}
	if bytes, err := memlimit.FromCgroup(); err == nil {
		room = room.atMost(bytes, "the cgroup of this process allows")
	}
	if bytes, limited := addresses.ForHeap(); limited {
		room = room.atMost(uint64(usableAddresses*float64(bytes)), "the address limit of this process leaves")
	}
	return room
}

func (r Room) atMost(bytes uint64, of string) Room {
	if bytes < r.Bytes {
		return Room{bytes, of}
	}
	return r
}

func (r Room) String() string { return r.Of + " " + size(r.Bytes) }

func size(bytes uint64) string {
	if bytes < 1e9 {
		return fmt.Sprintf("%d MB", bytes/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
}

// Admit fails unless the room has the bytes that a job needs. The job is named as in "sampling n = 30".
func (r Room) Admit(job string, bytes uint64) error {
	if bytes > r.Bytes {
		return fmt.Errorf("%w: %s needs about %s of memory, and %v", solvers.ErrUnsupported, job, size(bytes), r)
	}
	return nil
}

// From firstLargePlan on, a plan has tens of thousands of batches. To build one, and to hold
// a value for each batch, takes up to largePlanNeed.
const (
	firstLargePlan = 27
	largePlanNeed  = 110e6
)

// AdmitPlan fails if the room is too small even to build a plan for p.
func (r Room) AdmitPlan(p solvers.Problem) error {
	if p.N < firstLargePlan {
		return nil
	}
	return r.Admit(fmt.Sprintf("planning n = %d", p.N), largePlanNeed)
}

// A board up to lastBounded is counted within Bound on any number of threads. To
// work out its need would take longer than most such counts.
const (
	lastBounded = 20
	Bound       = 256e6
)

// IsBounded reports whether the count of an n by n board must stay within [Bound].
func IsBounded(n int) bool { return n <= lastBounded }

// Suffices reports whether an n by n board fits on any number of threads, whatever its plan.
func (r Room) Suffices(n int) bool { return IsBounded(n) && r.Bytes >= Bound }

// A Need estimates the most bytes that a count takes on some threads, as [solvers.Plan.Memory] does.
type Need func(threads int) uint64

// Threads returns how many of the wanted threads can count an n by n board in the
// room, and notes why if those are fewer. It fails if not even one can.
func (r Room) Threads(n int, need Need, wanted int, note func(format string, args ...any)) (int, error) {
	if r.Suffices(n) {
		return wanted, nil
	}
	threads := r.mostThreads("counting", need, wanted, note)
	if threads == 0 {
		const refusal = "%w: counting n = %d needs about %s of memory even on one thread, and %v"
		return 0, fmt.Errorf(refusal, solvers.ErrUnsupported, n, size(need(1)), r)
	}
	return threads, nil
}

// mostThreads returns how many of the wanted threads fit. If that is some but not all, it notes why.
func (r Room) mostThreads(doing string, need Need, wanted int, note func(format string, args ...any)) int {
	needOfAll := need(wanted)
	if needOfAll <= r.Bytes {
		return wanted
	}
	threads := sort.Search(wanted-1, func(fewer int) bool { return need(fewer+1) > r.Bytes })
	if threads > 0 {
		const why = "%s on %d of %d threads: all of them would need about %s of memory, and %v"
		note(why, doing, threads, wanted, size(needOfAll), r)
	}
	return threads
}

// Enforce has the garbage collector work harder as the process nears the end of the room.
// Left to its own pace, it lets the heap grow to twice what is in use.
func (r Room) Enforce() {
	const query = -1
	if r.Bytes < uint64(debug.SetMemoryLimit(query)) {
		debug.SetMemoryLimit(int64(r.Bytes))
	}
}
