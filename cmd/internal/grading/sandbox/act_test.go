package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/queens/queens/cmd/internal/testenv"
)

const (
	actMark  = "--act"
	megabyte = 1 << 20

	// patience is how long a program waits to be ended, before it stops by itself.
	patience = "20s"
)

// TestMain lets the tests run this executable as their program, on any system.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != actMark {
		os.Exit(m.Run())
	}
	for _, step := range os.Args[2:] {
		verb, argument, _ := strings.Cut(step, " ")
		if err := acts[verb](argument); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

var held [][]byte

var acts = map[string]func(argument string) error{
	"print": func(text string) error {
		_, err := fmt.Print(os.ExpandEnv(text))
		return err
	},
	"wait": func(duration string) error {
		d, err := time.ParseDuration(duration)
		time.Sleep(d)
		return err
	},
	"fill": func(megabytes string) error {
		n, err := strconv.Atoi(megabytes)
		for range n {
			held = append(held, []byte(strings.Repeat("q", megabyte)))
		}
		return err
	},
	"save": func(name string) error { return os.WriteFile(name, make([]byte, megabyte), 0o600) },
	"read": func(path string) error {
		_, err := os.ReadFile(path)
		return err
	},
	"start": func(steps string) error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		child := exec.Command(self, append([]string{actMark}, strings.Split(steps, ",")...)...)
		child.Stdout = os.Stdout
		return child.Start()
	},
}

type outcome struct {
	stdout, stderr  string
	passed, refused string
	err             error
}

// act runs the steps as a program. It returns once every process that holds the program's output has ended.
func act(t testing.TB, s *Sandbox, steps ...string) outcome {
	t.Helper()
	return actReading(t, s, nil, steps...)
}

// actReading is like act, for a program that is given some paths to read.
func actReading(t testing.TB, s *Sandbox, read []string, steps ...string) outcome {
	t.Helper()
	o, err := perform(s, Access{Read: read}, steps)
	must(t, err)
	return o
}

func perform(s *Sandbox, a Access, steps []string) (o outcome, err error) {
	self, errSelf := os.Executable()
	scratch, errScratch := NewScratch("", "queens-test-")
	outR, outW, errPipe := os.Pipe()
	if err := errors.Join(errSelf, errScratch, errPipe); err != nil {
		return o, err
	}
	defer RemoveScratch(scratch)
	defer func() { _ = outR.Close() }()
	var stderr strings.Builder
	cmd := exec.Command(self, append([]string{actMark}, steps...)...)
	cmd.Stdout, cmd.Stderr = outW, &stderr
	a.Scratch, a.Read = scratch, append(a.Read, self)
	a.Env = []string{"GIVEN=given", "GORACE=atexit_sleep_ms=0"}
	group, err := s.Start(cmd, a)
	_ = outW.Close()
	if err != nil {
		return o, err
	}
	o.err = cmd.Wait()
	o.passed = group.Close()
	stdout, err := io.ReadAll(outR)
	o.stdout, o.stderr, o.refused = string(stdout), stderr.String(), group.Refused()
	return o, err
}

// uncapped is what the user gets by turning off a sandbox that works.
var uncapped = &Sandbox{Level: None, Off: true}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// confining returns a sandbox that keeps programs from files.
func confining(t *testing.T) *Sandbox {
	t.Helper()
	s := Open(false)
	must(t, errors.Join(s.Err, s.Broken))
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip(s)
	}
	if s.Level == None {
		testenv.Lacks(t, s.String())
	}
	return s
}
