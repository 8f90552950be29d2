//go:build unix

package program

import (
	"io"
	"os/exec"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
	"github.com/queens/queens/cmd/internal/testenv"
)

func direct(t testing.TB, box *sandbox.Sandbox, line ...string) Direct {
	t.Helper()
	scratch, err := sandbox.NewScratch("", "queens-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { sandbox.RemoveScratch(scratch) })
	return Direct{Args: line, Sandbox: box, Access: sandbox.Access{Scratch: scratch}}
}

func confining(t *testing.T) *sandbox.Sandbox {
	t.Helper()
	box := sandbox.Open(false)
	if box.Level == sandbox.None {
		testenv.Lacks(t, box.String())
	}
	return box
}

func discard(io.Reader) error { return nil }

func TestPassedCapIsACrash(t *testing.T) {
	box := sandbox.Open(false)
	box.Limits.Files = 1 << 20
	d := direct(t, box, "/bin/sh", "-c", "dd if=/dev/zero of=big bs=1024 count=3072; exit 0")
	const want = "it wrote more than 1 MB of files"
	got, err := Program{}.RunDirect(t.Context(), d, discard)
	if err != nil || got.Outcome != Crashed || got.Reason != want || got.Blocked != want || got.Refused != "" {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestLauncherIsNotChargedToTheProgram(t *testing.T) {
	box := confining(t)
	d := direct(t, box, "/bin/sh", "-c", ":")
	began := time.Now()
	p, err := start(t.Context(), exec.Command(d.Args[0], d.Args[1:]...), d)
	if err != nil {
		t.Fatal(err)
	}
	defer p.close()
	<-p.exited
	got, all, state := p.result(), time.Since(began), p.cmd.ProcessState
	if p.startUp.Wall <= 0 || got.Wall <= 0 || got.Wall+p.startUp.Wall > all {
		t.Errorf("the run took %v, of which the launcher %v and the program %v", all, p.startUp.Wall, got.Wall)
	}
	if used := state.UserTime() + state.SystemTime(); p.startUp.CPU <= 0 || got.CPU >= used {
		t.Errorf("of %v on the processor, the program is charged %v", used, got.CPU)
	}
	if !got.PeakIsBound {
		t.Errorf("the shell is said to have held %d bytes", got.PeakMemory)
	}
}

func TestObstacleIsToldFromAFault(t *testing.T) {
	const (
		denied     = "echo 'open /home/ada/notes: Permission denied' >&2; "
		noTerminal = "echo 'stty: Inappropriate ioctl for device' >&2; "
		notes      = "it tried to use /home/ada/notes"
	)
	box := confining(t)
	for _, c := range []struct {
		line, refused string
		noTerminal    bool
	}{
		{"exit 1", "", false},
		{denied + "exit 1", notes, false},
		{denied + "echo 0", notes, false}, // as when only a worker is stopped
		{denied + "yes", "", false},
		{noTerminal + "exit 1", "", true},
		{noTerminal + "echo 91", "", false},
		{noTerminal + "echo IndexError >&2; exit 1", "", false},
		{"echo No console.", "", true},
		{"read n </dev/tty", "", true},
	} {
		got, err := Program{MaxOutput: 1000}.RunDirect(t.Context(), direct(t, box, "/bin/sh", "-c", c.line), discard)
		if err != nil || got.Refused != c.refused || got.NoTerminal != c.noTerminal {
			t.Errorf("%s: %+v, %v", c.line, got, err)
		}
	}
}

// BenchmarkRun shows what the sandbox adds to a run, as ns/op, and to the time that is reported for it.
func BenchmarkRun(b *testing.B) {
	for _, box := range []*sandbox.Sandbox{sandbox.Open(true), sandbox.Open(false)} {
		b.Run(string(box.Level), func(b *testing.B) {
			d := direct(b, box, "true")
			var wall, cpu time.Duration
			for b.Loop() {
				result, err := Program{}.RunDirect(b.Context(), d, discard)
				if err != nil || result.Outcome != Finished {
					b.Fatal(result, err)
				}
				wall, cpu = wall+result.Wall, cpu+result.CPU
			}
			b.ReportMetric(float64(wall)/float64(b.N), "reported-ns/op")
			b.ReportMetric(float64(cpu)/float64(b.N), "reported-cpu-ns/op")
		})
	}
}
