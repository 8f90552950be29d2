//go:build !linux

package addresses

func unused() (bytes uint64, limited bool) { return 0, false }
