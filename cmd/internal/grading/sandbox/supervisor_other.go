//go:build unix && !linux

package sandbox

// A supervisor is only ever nil, except on Linux.
type supervisor struct{}

func (*supervisor) stop() (refused string) { return "" }

func (*supervisor) isBehind() bool { return false }
