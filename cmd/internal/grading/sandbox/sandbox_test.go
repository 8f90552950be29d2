package sandbox

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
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
	stdout, stderr, passed string
	err                    error
}

// act runs the steps as a program. It returns once every process that holds the program's output has ended.
func act(t testing.TB, s *Sandbox, steps ...string) outcome {
	t.Helper()
	return actReading(t, s, nil, steps...)
}

func actReading(t testing.TB, s *Sandbox, read []string, steps ...string) (o outcome) {
	t.Helper()
	self, errSelf := os.Executable()
	scratch, errScratch := NewScratch("", "queens-test-")
	outR, outW, errPipe := os.Pipe()
	if errSelf != nil || errScratch != nil || errPipe != nil {
		t.Fatal(errSelf, errScratch, errPipe)
	}
	defer RemoveScratch(scratch)
	defer func() { _ = outR.Close() }()
	var stderr strings.Builder
	cmd := exec.Command(self, append([]string{actMark}, steps...)...)
	cmd.Stdout, cmd.Stderr = outW, &stderr
	group, err := s.Start(cmd, Access{Scratch: scratch, Read: append(read, self), Env: []string{"GIVEN=given", "GORACE=atexit_sleep_ms=0"}})
	if _ = outW.Close(); err != nil {
		t.Fatal(err)
	}
	o.err, o.passed = cmd.Wait(), group.Close()
	stdout, err := io.ReadAll(outR)
	if err != nil {
		t.Fatal(err)
	}
	o.stdout, o.stderr = string(stdout), stderr.String()
	return o
}

// uncapped is what the user gets by turning off a sandbox that works.
var uncapped = &Sandbox{Level: None, Off: true}

func TestCapsHoldForTheGroup(t *testing.T) {
	const child = "start fill 60,wait " + patience
	for name, c := range map[string]struct {
		lower func(*Limits)
		steps []string
		want  string
	}{
		"memory": {func(l *Limits) { l.Memory = 160 * megabyte }, []string{child, child, child}, "it used more than 160 MB of memory"},
		"processes": {func(l *Limits) { l.Processes = 3 },
			[]string{"start wait " + patience, "start wait " + patience, "start wait " + patience}, "it ran more than 3 processes at once"},
		"files": {func(l *Limits) { l.Files = 2 * megabyte }, []string{"save a", "save b", "save c"}, "it wrote more than 2 MB of files"},
	} {
		t.Run(name, func(t *testing.T) {
			if runtime.GOOS != "linux" && runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
				t.Skip("this system has no watch")
			}
			s := Open(false)
			c.lower(&s.Limits)
			if got := act(t, s, append(c.steps, "wait "+patience, "print survived")...); got.passed != c.want || got.stdout != "" {
				t.Errorf("got %+v, want %q", got, c.want)
			}
			if got := act(t, uncapped, append(c.steps, "print survived")...); got.passed != "" || got.stdout != "survived" {
				t.Errorf("with no caps: %+v", got)
			}
		})
	}
}

func TestProgramWithinItsCapsIsLeftAlone(t *testing.T) {
	if got := act(t, Open(false), "fill 20", "save a", "start wait 1ms", "wait 100ms", "print done"); got != (outcome{stdout: "done"}) {
		t.Errorf("%+v", got)
	}
}

func TestChildEndsWithItsParent(t *testing.T) {
	for _, s := range []*Sandbox{Open(false), Open(true)} {
		if got := act(t, s, "start wait "+patience+",print survived"); got != (outcome{}) {
			t.Errorf("%s: %+v", s, got)
		}
	}
}

func TestEnvironmentIsBuiltFromNothing(t *testing.T) {
	if got := act(t, Open(false), "print $GOMAXPROCS$GODEBUG$MALLOC_ARENA_MAX"); got != (outcome{}) {
		t.Errorf("the launcher's own settings reach the program: %+v", got)
	}
	t.Setenv("QUEENS_TEST_SECRET", "secret")
	for s, want := range map[*Sandbox]string{Open(false): "given,", Open(true): "given,secret"} {
		if got := act(t, s, "print $GIVEN,$QUEENS_TEST_SECRET"); got.stdout != want {
			t.Errorf("%s: %+v, want %q", s, got, want)
		}
	}
}

// The level must tell the truth on any system, whether that confines or not.
func TestLevelSaysWhetherFilesAreSafe(t *testing.T) {
	private := filepath.Join(t.TempDir(), "private")
	if err := os.WriteFile(private, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, s := range []*Sandbox{Open(false), Open(true)} {
		t.Log(s)
		for _, step := range []string{"read " + private, "save " + private} {
			got := act(t, s, step)
			if refused := s.Refusal(got.stderr); (got.err == nil) != (s.Level == None) || got.err != nil && refused != "it tried to use "+private {
				t.Errorf("%s: %s: %+v, %q", s, step, got, refused)
			}
		}
	}
	if s := Open(false); runtime.GOOS == "darwin" && s.Level == None {
		t.Error("sandbox-exec did not take the profile")
	}
}

func TestScratchIsAbsolute(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", ".")
	dir, err := NewScratch("", "scratch-")
	if err != nil || !filepath.IsAbs(dir) {
		t.Fatal(dir, err)
	}
	closed := filepath.Join(dir, "closed")
	if os.Mkdir(closed, 0o700) != nil || os.WriteFile(filepath.Join(closed, "big"), make([]byte, megabyte), 0o600) != nil || os.Chmod(closed, 0) != nil {
		t.Fatal("cannot fill the folder")
	}
	if size := folderSize(dir, 1<<30); size < megabyte {
		t.Errorf("a closed folder hides its files: %d bytes", size)
	}
	_ = os.Chmod(closed, 0)
	RemoveScratch(dir)
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder stays")
	}
}

func TestRefusalIsNamed(t *testing.T) {
	s := &Sandbox{Level: Full, launches: true}
	for stderr, want := range map[string]string{
		"PermissionError: [Errno 13] Permission denied: '/home/ada/my notes'\n":          "it tried to use /home/ada/my notes",
		"/tmp/a.c:1:10: fatal error: /home/ada/key: Permission denied\ncompilation ends": "it tried to use /home/ada/key",
		"java.io.FileNotFoundException: ../bob/Main.java (Permission denied)\n\tat Main": "it tried to use ../bob/Main.java",
		"OSError: [Errno 100] Network is down":                                           "it tried to use the network",
		"setsid: Operation not permitted":                                                "it tried something that is refused (setsid: Operation not permitted)",
		"IndexError: list index out of range":                                            "",
	} {
		if got := s.Refusal(stderr); got != want || uncapped.Refusal(stderr) != "" {
			t.Errorf("%s: got %q, want %q", stderr, got, want)
		}
	}
}
