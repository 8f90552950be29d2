package program

import (
	"fmt"
	"os"
	"strings"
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
