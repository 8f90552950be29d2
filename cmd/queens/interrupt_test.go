//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestInterrupt(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "queens", "solve", "22", "--format", "columns")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// The first byte shows that the command is at work.
	if _, err := out.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, err := io.ReadAll(out)
	if err != nil || !strings.HasSuffix(string(rest), "\n") {
		t.Errorf("the output does not end with a whole board (%v)", err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || stderr.String() != "queens: interrupted\n" {
		t.Errorf("got %v and %q, want exit 130", err, stderr.String())
	}
}
