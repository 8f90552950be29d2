//go:build cgo && !race

package glibc

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

const childVariable = "QUEENS_TEST_CHILD"

// Given childVariable, the test binary prints how it was started, and what its own children inherit.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	const script = `tr '\0' '\n' </proc/$PPID/environ | grep ^MALLOC; ulimit -s; env | grep 'MALLOC\|QUEENS_USERS'`
	out, _ := exec.Command("sh", "-c", script).Output() // grep fails if it finds nothing
	fmt.Print(string(out))
}

func TestRestartLeavesChildrenTheUsersSettings(t *testing.T) {
	for settings, want := range map[string]string{
		"ulimit -v 3000000":                              "MALLOC_ARENA_MAX=1\n4096\n",
		"ulimit -v 3000000; export MALLOC_ARENA_MAX=3":   "MALLOC_ARENA_MAX=1\n4096\nMALLOC_ARENA_MAX=3\n",
		"ulimit -v unlimited; export MALLOC_ARENA_MAX=3": "MALLOC_ARENA_MAX=3\n4096\nMALLOC_ARENA_MAX=3\n",
	} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -S -s 4096; "+settings+`; exec "$0"`, os.Args[0])
		cmd.Env = []string{childVariable + "=1", "PATH=" + os.Getenv("PATH")}
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != want {
			t.Errorf("after %s: got %q, %v; want %q", settings, out, err, want)
		}
	}
}
