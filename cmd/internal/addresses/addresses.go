// Package addresses says how far the heap can grow under the address limit that
// ulimit -v sets. The Go runtime cannot survive a heap that meets that limit.
package addresses

import (
	"fmt"
	"runtime"

	"github.com/queens/queens/cmd/internal/addresses/glibc"
)

const (
	// The runtime reserves addresses for its heap in arenas of this size. The heap starts
	// at a random place in the first, so even the smallest job may need a second.
	arena = 64 << 20

	// The runtime has a thread for each processor, and a few that wait in system calls.
	waitingThreads = 16

	// bookkeeping is what the runtime maps outside a small heap.
	bookkeeping = 8 << 20
)

// ForHeap returns how many more bytes the heap can have. It reports false if there is no limit.
func ForHeap() (bytes uint64, limited bool) {
	free, limited := unused()
	return (free - min(free, outsideHeap())) / arena * arena, limited
}

func outsideHeap() uint64 {
	return bookkeeping + glibc.StackSize*uint64(runtime.GOMAXPROCS(0)+waitingThreads)
}

// Check fails if the limit leaves the heap no room to grow.
func Check() error {
	free, limited := unused()
	need := arena + outsideHeap()
	if limited && free < need {
		return fmt.Errorf("the address limit (ulimit -v) leaves %d MB, and any work needs %d MB", free/1e6, need/1e6)
	}
	return nil
}
