//go:build !linux

package program

import "os"

func bytesIn(*os.File) int { return 0 }

func hasNoWriter(*os.File) bool { return false }
