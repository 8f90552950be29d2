// Package testenv is for tests that need more than Go.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// inCI reports whether everything that a test may need should be there, as .ci/run has it.
func inCI() bool { return os.Getenv("QUEENS_CI") != "" }

// Lacks skips a test for want of something, or fails it in CI.
func Lacks(t testing.TB, reason string) {
	t.Helper()
	if inCI() {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Need returns the path of a program. Without it, the test [Lacks] it.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Lacks(t, err.Error())
	}
	return path
}
