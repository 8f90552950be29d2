//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/queens/queens/verify"
)

// Boards that take long enough to be stopped on the way.
const (
	stoppedOnce  = 18
	stoppedOften = 19
)

// A longCount is one checkpoint, and the runs of queens count on it.
type longCount struct {
	*testing.T
	n    int
	path string
}

func newLongCount(t *testing.T, n int) longCount {
	return longCount{t, n, filepath.Join(t.TempDir(), "count.ckpt")}
}

func (c longCount) args() []string {
	return []string{"queens", "count", strconv.Itoa(c.n), "--threads", "2", "--checkpoint", c.path}
}

func (c longCount) command() *exec.Cmd {
	return exec.CommandContext(c.Context(), "queens", c.args()[1:]...)
}

// records returns the whole lines after the header.
func (c longCount) records() []string {
	data, _ := os.ReadFile(c.path) // absent at first
	lines := strings.Split(string(data), "\n")
	return lines[min(2, len(lines)-1) : len(lines)-1]
}

// startUntil starts a run, and returns once the file has grown by more records.
func (c longCount) startUntil(more int) *exec.Cmd {
	c.Helper()
	want, cmd := len(c.records())+more, c.command()
	if err := cmd.Start(); err != nil {
		c.Fatal(err)
	}
	for start := time.Now(); len(c.records()) < want; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			c.Fatalf("the file never reached %d records", want)
		}
	}
	return cmd
}

func (c longCount) signal(cmd *exec.Cmd, signal syscall.Signal) {
	c.Helper()
	if err := cmd.Process.Signal(signal); err != nil {
		c.Fatal(err)
	}
}

// finish requires the exact total, with no batch recorded twice.
func (c longCount) finish() {
	c.Helper()
	want, _, _ := verify.Published(c.n)
	if out, err := c.command().Output(); err != nil || string(out) != fmt.Sprintln(want) {
		c.Fatalf("got %q, %v; want %v", out, err, want)
	}
	if records := slices.Sorted(slices.Values(c.records())); len(slices.Compact(records)) != len(c.records()) {
		c.Error("a finished batch was counted again")
	}
}

func TestCheckpointSurvivesKills(t *testing.T) {
	c, random := newLongCount(t, stoppedOften), rand.New(rand.NewPCG(6, 0))
	for kill := range 8 {
		before := c.records()
		cmd := c.startUntil(kill * (1 + random.IntN(4))) // the first dies as it starts
		time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		c.signal(cmd, syscall.SIGKILL)
		if err := cmd.Wait(); err == nil {
			t.Fatalf("the count ended before kill %d: raise stoppedOften", kill)
		}
		if after := c.records(); len(after) < len(before) || !slices.Equal(after[:len(before)], before) {
			t.Fatalf("kill %d lost records", kill)
		}
	}
	c.finish()
}

func TestCheckpointInUseThenInterrupted(t *testing.T) {
	c := newLongCount(t, stoppedOnce)
	first := c.startUntil(1)
	c.signal(first, syscall.SIGSTOP)
	second := c.command()
	out, _ := second.CombinedOutput()
	if second.ProcessState.ExitCode() != 2 || !bytes.Contains(out, []byte("another process is using it")) {
		t.Errorf("a second run: %v, %q", second.ProcessState, out)
	}
	c.signal(first, syscall.SIGTERM)
	c.signal(first, syscall.SIGCONT)
	if err := first.Wait(); first.ProcessState.ExitCode() != 130 {
		t.Errorf("after SIGTERM: %v", err)
	}
	c.finish()
}

// underLimit returns a command that runs after a ulimit with the given arguments.
func underLimit(t *testing.T, limit string, command ...string) *exec.Cmd {
	args := append([]string{"-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, command...)
	return exec.CommandContext(t.Context(), "sh", args...)
}

// A limit on the size of files makes the kernel refuse a write part of the way, as a full disk does.
func TestCheckpointOnAFullDisk(t *testing.T) {
	c := newLongCount(t, stoppedOnce)
	var stderr bytes.Buffer
	cmd := underLimit(t, "-f 1", c.args()...)
	cmd.Stderr = &stderr
	out, _ := cmd.Output()
	namesCause := strings.Contains(stderr.String(), c.path+": file too large")
	if records := len(c.records()); cmd.ProcessState.ExitCode() != 1 || len(out) > 0 || !namesCause || records == 0 {
		t.Fatalf("%v, with %d records, the output %q and the message %q", cmd.ProcessState, records, out, &stderr)
	}
	c.finish()
}

// BenchmarkCheckpointOverhead times whole processes in turn. The goal is a ratio below 1.02.
func BenchmarkCheckpointOverhead(b *testing.B) {
	timed := func(args ...string) time.Duration {
		start := time.Now()
		out, err := exec.Command("queens", append([]string{"count", "19"}, args...)...).Output()
		if err != nil || string(out) != "4968057848\n" {
			b.Fatalf("got %q, %v", out, err)
		}
		return time.Since(start)
	}
	var ratios []float64
	for b.Loop() {
		plain := timed()
		kept := timed("--checkpoint", filepath.Join(b.TempDir(), "count.ckpt"))
		ratios = append(ratios, float64(kept)/float64(plain))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "median-checkpoint/plain")
}
