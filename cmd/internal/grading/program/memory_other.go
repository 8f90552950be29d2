//go:build !linux

package program

import "os"

// OwnPeakMemory returns 0: only on Linux does a process know its peak better
// than its parent does.
func OwnPeakMemory() int64 { return 0 }

func forgetOwnPeak() {}

func killsForMemory() int64 { return 0 }

func endedBySIGKILL(*os.ProcessState) bool { return false }
