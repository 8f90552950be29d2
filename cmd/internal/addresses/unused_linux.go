package addresses

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// unused returns what is left of the limit, of which the runtime reserves about a
// gigabyte as it starts. A limit that cannot be read is taken to be absent.
func unused() (bytes uint64, limited bool) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil || limit.Cur == unix.RLIM_INFINITY {
		return 0, false
	}
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, false
	}
	var pages uint64
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return 0, false
	}
	used := pages * uint64(os.Getpagesize())
	return limit.Cur - min(used, limit.Cur), true
}
