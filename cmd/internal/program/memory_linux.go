package program

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// OwnPeakMemory returns the largest resident set that this process has had since
// it started, or last started a program. It is 0 where the system does not tell.
func OwnPeakMemory() int64 {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0
	}
	var kilobytes int64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		return 0
	}
	return kilobytes << 10
}

// forgetOwnPeak lowers this process's peak to its present size, since a child's
// peak starts from it.
func forgetOwnPeak() {
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // without it the bound is only looser
}

// limitMemory bounds what a process that has just started may write to. A bound on
// its addresses would stop Go, Java and Node, which reserve far more than they use.
func limitMemory(pid int, bytes int64) {
	limit := unix.Rlimit{Cur: uint64(bytes), Max: uint64(bytes)}
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &limit, nil) // it may have ended, or have a lower limit
}
