package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/queens/queens/cmd/internal/testenv"
)

func TestSandboxStarts(t *testing.T) {
	if s := confining(t); runtime.GOOS == "linux" && s.Level != Full {
		testenv.Lacks(t, s.String())
	}
}

func TestCapsHoldForTheGroup(t *testing.T) {
	const child = "start fill 60,wait " + patience
	const sleeper = "start wait " + patience
	for name, c := range map[string]struct {
		lower func(*Limits)
		steps []string
		want  string
	}{
		"memory": {
			func(l *Limits) { l.Memory = 160 * megabyte },
			[]string{child, child, child}, "it used more than 160 MB of memory",
		},
		"processes": {
			func(l *Limits) { l.Processes = 3 },
			[]string{sleeper, sleeper, sleeper}, "it ran more than 3 processes at once",
		},
		"files": {
			func(l *Limits) { l.Files = 2 * megabyte },
			[]string{"save a", "save b", "save c"}, "it wrote more than 2 MB of files",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if runtime.GOOS != "linux" && runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
				t.Skip("this system has no watch")
			}
			s := Open(false)
			c.lower(&s.Limits)
			got := act(t, s, append(c.steps, "wait "+patience, "print survived")...)
			if got.passed != c.want || got.stdout != "" {
				t.Errorf("got %+v, want %q", got, c.want)
			}
			got = act(t, uncapped, append(c.steps, "print survived")...)
			if got.passed != "" || got.stdout != "survived" {
				t.Errorf("with no caps: %+v", got)
			}
		})
	}
}

func TestProgramWithinItsCapsIsLeftAlone(t *testing.T) {
	got := act(t, Open(false), "fill 20", "save a", "start wait 1ms", "wait 100ms", "print done")
	if got != (outcome{stdout: "done"}) {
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
			stopped, refused := got.err != nil, s.Refusal(got.stderr)
			if stopped == (s.Level == None) || stopped && refused != "it tried to use "+private {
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
	must(t, errors.Join(
		os.Mkdir(closed, 0o700),
		os.WriteFile(filepath.Join(closed, "big"), make([]byte, megabyte), 0o600),
		os.Chmod(closed, 0)))
	if size := folderSize(dir, 1<<30); size < megabyte {
		t.Errorf("a closed folder hides its files: %d bytes", size)
	}
	must(t, errors.Join(os.Chmod(closed, 0), os.Chmod(dir, 0o400)))
	RemoveScratch(dir)
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder stays")
	}
}

func TestRefusalIsNamed(t *testing.T) {
	s := &Sandbox{Level: Full, launches: true}
	for stderr, want := range map[string]string{
		"PermissionError: [Errno 13] Permission denied: '/home/ada/my notes'\n": "it tried to use /home/ada/my notes",
		"/tmp/a.c:1:10: fatal error: /ada/key: Permission denied\nit ends":      "it tried to use /ada/key",
		"FileNotFoundException: ../bob/A.java (Permission denied)\n\tat Main":   "it tried to use ../bob/A.java",
		"OSError: [Errno 100] Network is down":                                  "it tried to use the network",

		"setsid: Operation not permitted":     "it tried something that is refused (setsid: Operation not permitted)",
		"shmget: Function not implemented":    "it tried something that is refused (shmget: Function not implemented)",
		"IndexError: list index out of range": "",
	} {
		if got := s.Refusal(stderr); got != want || uncapped.Refusal(stderr) != "" {
			t.Errorf("%s: got %q, want %q", stderr, got, want)
		}
	}
}
