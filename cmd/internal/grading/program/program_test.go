//go:build unix

package program

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/queens/queens/cmd/internal/testenv"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func output(t *testing.T, p Program, n int) (string, Result) {
	t.Helper()
	var out strings.Builder
	result, err := p.Run(t.Context(), n, func(r io.Reader) error {
		_, err := io.Copy(&out, r)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), result
}

func TestSizeAndReplay(t *testing.T) {
	for command, want := range map[string]string{
		"echo {n} x{n}; cat":           "12 x12\n",
		"cat":                          "12\n",
		"echo 'a b'; read n; echo $n.": "a b\n12.\n",
	} {
		p := Program{Command: command}
		if got, result := output(t, p, 12); got != want || result.Outcome != Finished {
			t.Errorf("%s: %q, %+v, want %q", command, got, result, want)
		}
		if got, err := exec.Command("sh", "-c", p.Replay(12)).Output(); err != nil || string(got) != want {
			t.Errorf("%s: %q, %v, want %q", p.Replay(12), got, err, want)
		}
	}
}

func TestOutcomes(t *testing.T) {
	for _, test := range []struct {
		program Program
		outcome Outcome
		reason  string
	}{
		{Program{Command: "exit 3"}, Crashed, "exit code 3"},
		{Program{Command: "exit 30", OKExit: []int{10, 30}}, Finished, ""},
		{Program{Command: "exit 0", OKExit: []int{30}}, Finished, ""},
		{Program{Command: "kill -KILL $$"}, Crashed, "SIGKILL"},
		{Program{Command: "exit 139"}, Crashed, "SIGSEGV"},
		{Program{Command: "./no-such-solver"}, Crashed, "not found"},
		{Program{Command: "sleep 600", Timeout: 20 * time.Millisecond}, TimedOut, "20ms"},
		{Program{Command: "exec >&- 2>&-; sleep 600", Timeout: 20 * time.Millisecond}, TimedOut, "20ms"},
		{Program{Command: "yes", MaxOutput: 1000}, TooMuchOutput, "1000 bytes"},
		{Program{Command: "echo abcd", MaxOutput: 4}, TooMuchOutput, "4 bytes"},
		{Program{Command: "echo abc", MaxOutput: 4}, Finished, ""},
	} {
		_, got := output(t, test.program, 8)
		if got.Outcome != test.outcome || !strings.Contains(got.Reason, test.reason) {
			t.Errorf("%s: %+v, want %v (%s)", test.program.Command, got, test.outcome, test.reason)
		}
	}
}

func TestTailOfStderr(t *testing.T) {
	_, result := output(t, Program{Command: "yes noise | head -n 50000 >&2; echo the cause >&2; echo >&2; exit 1"}, 8)
	wholeLines := strings.HasPrefix(result.Stderr, "noise\n")
	if len(result.Stderr) > tailSize || !wholeLines || result.LastError() != "the cause" {
		t.Errorf("kept %d bytes, ending in %q", len(result.Stderr), result.LastError())
	}
}

// Each command starts a child that holds a named pipe, which ends when it does.
func TestNoChildOutlivesTheRun(t *testing.T) {
	for _, ending := range []string{"exit", "time-out", "interrupt"} {
		t.Run(ending, func(t *testing.T) {
			fifo := filepath.Join(t.TempDir(), "fifo")
			if err := syscall.Mkfifo(fifo, 0o600); err != nil {
				t.Fatal(err)
			}
			held, err := os.OpenFile(fifo, os.O_RDONLY|syscall.O_NONBLOCK, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer release(held)
			p := Program{Command: "exec 3>'" + fifo + "'; sleep 6000 & echo started; wait"}
			switch ending {
			case "exit":
				p.Command = strings.TrimSuffix(p.Command, "wait")
			case "time-out":
				p.Timeout = 200 * time.Millisecond
			}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			_, err = p.Run(ctx, 8, func(r io.Reader) error {
				if _, err := r.Read(make([]byte, 1)); err == nil && ending == "interrupt" {
					interrupt()
				}
				return nil
			})
			if !errors.Is(err, ctx.Err()) {
				t.Errorf("error %v, want %v", err, ctx.Err())
			}
			if _, err := io.ReadAll(held); err != nil && !errors.Is(err, syscall.EAGAIN) {
				t.Error(err)
			}
		})
	}
}

func TestChildThatLeavesTheGroup(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has the command setsid")
	}
	testenv.Need(t, "setsid")
	out, result := output(t, Program{Command: `exec 3>&1; echo $(setsid sh -c 'echo $$; exec sleep 6000 >&3' &)`}, 8)
	pid, err := strconv.Atoi(strings.TrimSpace(out))
	if err != nil {
		t.Fatalf("output %q: %+v", out, result)
	}
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil || result.Outcome != Finished {
		t.Errorf("the child was gone (%v), or the run did not finish: %+v", err, result)
	}
}

func TestReader(t *testing.T) {
	p := Program{Command: "yes | head -n 500000"}
	if result, err := p.Run(t.Context(), 8, discard); err != nil || result.Outcome != Finished {
		t.Errorf("a reader that reads nothing: %+v, %v", result, err)
	}
	if out, _ := output(t, p, 8); out != strings.Repeat("y\n", 500000) {
		t.Errorf("read %d bytes", len(out))
	}
	full := errors.New("disk full")
	_, err := Program{Command: "sleep 6000"}.Run(t.Context(), 8, func(io.Reader) error { return full })
	if !errors.Is(err, full) {
		t.Errorf("a reader that fails: %v", err)
	}
}

func TestUsage(t *testing.T) {
	const size = 100 << 20
	_, big := output(t, Program{Command: "dd if=/dev/zero of=/dev/null count=1 bs=" + strconv.Itoa(size)}, 8)
	if big.PeakMemory < size || big.PeakMemory > 2*size || big.Wall <= 0 || big.CPU <= 0 {
		t.Errorf("a program that fills 100 MB: %+v", big)
	}
	_, small := output(t, Program{Command: Idle}, 8)
	if runtime.GOOS == "linux" && !small.PeakIsBound && small.PeakMemory > 4<<20 {
		t.Errorf("the shell alone is charged for its parent: %+v", small)
	}
}

func TestTookInput(t *testing.T) {
	for command, want := range map[string]bool{"read n": true, "head -c 1": true, ":": false, "cat; : {n}": false} {
		if _, got := output(t, Program{Command: command}, 12); got.TookInput != want {
			t.Errorf("%s: %+v", command, got)
		}
	}
}
