package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

func init() {
	acts["hide"] = func(name string) error {
		fd, err := unix.Open(name, unix.O_CREAT|unix.O_WRONLY, 0o600)
		_, errWrite := unix.Write(fd, make([]byte, megabyte))
		return errors.Join(err, errWrite, os.Remove(name))
	}
	acts["stat"] = func(fd string) error {
		n, _ := strconv.Atoi(fd)
		var file unix.Stat_t
		if err := unix.Fstat(n, &file); err != nil {
			return err
		}
		_, err := fmt.Print(file.Ino)
		return err
	}
	acts["move"] = func(string) error { return errors.Join(os.Mkdir("in", 0o700), os.Rename("a", "in/a")) }
	acts["call"] = func(text string) error {
		name, number, _ := strings.Cut(text, " ")
		pid, _ := strconv.Atoi(number)
		return calls[name](pid)
	}
}

// calls get the number of a process that the test started, in a group of its own.
var calls = map[string]func(pid int) error{
	"signal-group": func(pid int) error { return unix.Kill(-pid, 0) },
	"limit-other":  func(pid int) error { return unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil) },
	"renice-other": func(pid int) error { return unix.Setpriority(unix.PRIO_PROCESS, pid, 19) },
	"local-socket": func(int) error {
		_, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
		return err
	},
	"datagram-pair": func(int) error {
		_, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
		return err
	},
	"memory-file": func(int) error {
		_, err := unix.MemfdCreate("uncounted", 0)
		return err
	},
	"raise-limit": func(int) error {
		var limit unix.Rlimit
		_ = unix.Getrlimit(unix.RLIMIT_FSIZE, &limit)
		limit.Max = max(limit.Max, limit.Max+1)
		return unix.Setrlimit(unix.RLIMIT_FSIZE, &limit)
	},
}

func needLauncher(t *testing.T) *Sandbox {
	t.Helper()
	s := Open(false)
	if !s.launches {
		t.Skip(s)
	}
	return s
}

// Calls are filtered even on a kernel with no Landlock.
func TestCallsAreRefused(t *testing.T) {
	needLauncher(t)
	s := test(0)
	other := exec.Command("sleep", "60")
	other.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = other.Process.Kill(), other.Wait() }()
	for name := range calls {
		step := fmt.Sprint("call ", name, " ", other.Process.Pid)
		if confined, free := act(t, &s, step), act(t, uncapped, step); confined.err == nil || free.err != nil {
			t.Errorf("%s: confined %+v, and unconfined %+v", name, confined, free)
		}
	}
}

func TestLevelOfOlderKernels(t *testing.T) {
	needLauncher(t)
	kernel, _ := llsyscall.LandlockGetABIVersion()
	for version, want := range []string{
		0: "sandbox: none (this system cannot confine programs, so they run with your rights)",
		1: "sandbox: full", 2: "sandbox: full", 3: "sandbox: full", 4: "sandbox: full", 5: "sandbox: full", 6: "sandbox: full",
	} {
		t.Run(strconv.Itoa(version), func(t *testing.T) {
			if errata, _ := llsyscall.LandlockGetErrata(); version > max(kernel, 0) || version == 6 && errata&2 == 0 {
				t.Skip("this kernel's Landlock is older")
			}
			s := test(version)
			if got := s.String(); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if got := act(t, &s, "save a", "move"); got.err != nil {
				t.Errorf("moving a file within the scratch folder: %+v", got)
			}
		})
	}
}

func TestDeletedFilesCount(t *testing.T) {
	s := Open(false)
	s.Limits.Files = 3 * megabyte
	if got := act(t, s, "hide a", "hide b", "hide c", "hide d", "wait "+patience); got.passed != "it wrote more than 3 MB of files" {
		t.Errorf("%+v", got)
	}
}

func TestInheritedFileIsClosed(t *testing.T) {
	s := needLauncher(t)
	if s.Level == None {
		t.Skip(s)
	}
	var file unix.Stat_t
	fd, err := unix.Open(filepath.Join(t.TempDir(), "private"), unix.O_CREAT|unix.O_RDWR, 0o600) // with no O_CLOEXEC, as a shell leaves it
	if err != nil || unix.Fstat(fd, &file) != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Close(fd) }()
	step, inode := fmt.Sprint("stat ", fd), fmt.Sprint(file.Ino)
	if confined, free := act(t, s, step), act(t, uncapped, step); confined.stdout == inode || free.stdout != inode {
		t.Errorf("confined %+v, and unconfined %+v", confined, free)
	}
}

func TestOtherEnvironmentsAreHidden(t *testing.T) {
	s := needLauncher(t)
	if s.Level == None {
		t.Skip(s)
	}
	step := fmt.Sprintf("read /proc/%d/environ", os.Getpid())
	if confined, free := act(t, s, step), act(t, uncapped, step); confined.err == nil || free.err != nil {
		t.Errorf("confined %+v, and unconfined %+v", confined, free)
	}
}

func TestLauncherReportsWhatItCannotStart(t *testing.T) {
	s, scratch := needLauncher(t), t.TempDir()
	if _, err := s.Start(exec.Command(filepath.Join(scratch, "absent")), Access{Scratch: scratch}); err == nil || !strings.Contains(err.Error(), "no such file") {
		t.Errorf("got %v", err)
	}
}
