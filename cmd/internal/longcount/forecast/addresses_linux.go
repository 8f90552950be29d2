package forecast

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// freeAddresses returns what is left of the limit that ulimit -v sets. Go's runtime
// reserves about a gigabyte of that at its start.
func freeAddresses() (uint64, error) {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil {
		return 0, err
	}
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return 0, err
	}
	return limit.Cur - min(pages*uint64(os.Getpagesize()), limit.Cur), nil
}
