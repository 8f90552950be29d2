package program

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// OwnPeakMemory returns the largest resident set that this process has had since
// it started, or last started a program. It is 0 where the system does not tell.
func OwnPeakMemory() int64 { return figureIn("/proc/self/status", "VmHWM:") << 10 }

// systemCounters is a variable for the tests, which cannot let the machine run out of memory.
var systemCounters = "/proc/vmstat"

// killsForMemory counts the processes that the system has ended for want of memory, in any control group.
func killsForMemory() int64 { return figureIn(systemCounters, "oom_kill ") }

func endedBySIGKILL(state *os.ProcessState) bool {
	return state != nil && state.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL
}

// figureIn returns the number that follows a label in a file of /proc, or 0.
func figureIn(path, label string) (figure int64) {
	text, _ := os.ReadFile(path) // an empty text has no figure
	_, rest, _ := strings.Cut(string(text), label)
	_, _ = fmt.Sscan(rest, &figure)
	return figure
}

// forgetOwnPeak lowers this process's peak to its present size, since a child's
// peak starts from it.
func forgetOwnPeak() {
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // without it the bound is only looser
}
