package program

import (
	"os"
	"path/filepath"
	"testing"
)

func TestMachineThatRunsOutOfMemoryIsToldFromACrash(t *testing.T) {
	defer func(path string) { systemCounters = path }(systemCounters)
	systemCounters = filepath.Join(t.TempDir(), "vmstat")
	countKill := "echo oom_kill 8 >" + Quote(systemCounters) + "; "
	for line, want := range map[string]bool{
		countKill + "kill -KILL $$": true,
		countKill + "kill -SEGV $$": false, // the system ended another process
		"kill -KILL $$":             false,
	} {
		if err := os.WriteFile(systemCounters, []byte("oom_kill 7\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := Program{Command: line}.Run(t.Context(), 8, discard)
		if err != nil || got.Outcome != Crashed || got.OutOfMemory != want {
			t.Errorf("%s: %+v, %v", line, got, err)
		}
	}
}
