//go:build !linux

package sandbox

// ActivityOf returns the activity of the process group that has the given leader.
func ActivityOf(int) Activity { return Activity{} }
