package forecast

import (
	"fmt"
	"math"
	"sort"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/queens/queens/solvers"
)

// A Room is the memory that this process may use.
type Room struct {
	Bytes uint64
	Of    string // what sets that limit
}

// OwnRoom returns the least of the machine's memory, the cgroup's limit and the
// free address space. A limit that cannot be read is taken to be absent.
func OwnRoom() Room {
	room := Room{Bytes: math.MaxUint64}
	for _, limit := range []struct {
		of   string
		read func() (uint64, error)
	}{
		{"this machine has", memlimit.FromSystem},
		{"the cgroup of this process allows", memlimit.FromCgroup},
		{"the address limit of this process leaves", freeAddresses},
	} {
		if bytes, err := limit.read(); err == nil && bytes < room.Bytes {
			room = Room{bytes, limit.of}
		}
	}
	return room
}

func (r Room) String() string { return r.Of + " " + size(r.Bytes) }

func size(bytes uint64) string {
	if bytes < 1e9 {
		return fmt.Sprintf("%d MB", bytes/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
}

// A board up to smallBoard takes under smallNeed on any number of threads. To
// work out its need would take longer than most such counts.
const (
	smallBoard = 20
	smallNeed  = 256e6
)

// Threads returns how many of the wanted threads can count p by its plan in the
// room, and notes why if those are fewer. It fails if not even one can.
func (r Room) Threads(p solvers.Problem, wanted int, note func(format string, args ...any)) (int, error) {
	if p.N <= smallBoard && r.Bytes >= smallNeed {
		return wanted, nil
	}
	plan, err := solvers.NewPlan(p)
	if err != nil {
		return 0, err
	}
	need := plan.Memory(wanted)
	if need <= r.Bytes {
		return wanted, nil
	}
	threads := sort.Search(wanted-1, func(fewer int) bool { return plan.Memory(fewer+1) > r.Bytes })
	if threads == 0 {
		return 0, fmt.Errorf("%w: counting n = %d needs about %s of memory even on one thread, and %v", solvers.ErrUnsupported, p.N, size(plan.Memory(1)), r)
	}
	note("counting on %d of %d threads: all of them would need about %s of memory, and %v", threads, wanted, size(need), r)
	return threads, nil
}
