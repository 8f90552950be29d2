package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// callsOnOther get the number of a process that the test started, in a group of its own.
var callsOnOther = map[string]func(pid int) error{
	"signal":        func(pid int) error { return unix.Kill(pid, 0) },
	"signal-thread": func(pid int) error { return unix.Tgkill(pid, pid, 0) },
	"signal-by-io": func(pid int) error {
		_, err := unix.FcntlInt(1, unix.F_SETOWN, pid)
		return err
	},
	"pin": func(pid int) error {
		var processors unix.CPUSet
		return errors.Join(unix.SchedGetaffinity(0, &processors), unix.SchedSetaffinity(pid, &processors))
	},
}

// filteredCalls are like callsOnOther, but are refused even on a kernel with no Landlock.
var filteredCalls = map[string]func(pid int) error{
	"signal-group": func(pid int) error { return unix.Kill(-pid, 0) },
	"limit-other":  func(pid int) error { return unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil) },
	"renice-other": func(pid int) error { return unix.Setpriority(unix.PRIO_PROCESS, pid, 19) },
	"network":      func(int) error { return bindLoopback() },
	"datagram": func(int) error {
		_, err := unix.Socket(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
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

func init() {
	acts["call"] = func(text string) error {
		name, number, _ := strings.Cut(text, " ")
		pid, _ := strconv.Atoi(number)
		if call := callsOnOther[name]; call != nil {
			return call(pid)
		}
		return filteredCalls[name](pid)
	}
	acts["manage-child"] = func(string) error {
		child := exec.Command("sleep", "20")
		if err := child.Start(); err != nil {
			return err
		}
		pid := child.Process.Pid
		return errors.Join(callsOnOther["pin"](pid), unix.Tgkill(pid, pid, 0), child.Process.Kill())
	}
	acts["resize"] = func(terminal string) error {
		fd, err := unix.Open(terminal, unix.O_RDONLY|unix.O_NOCTTY, 0)
		if err != nil {
			return err
		}
		return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 1, Col: 1})
	}
	acts["own-session"] = func(string) error {
		session, err := unix.Getsid(0)
		if session != os.Getpid() {
			return errors.Join(err, errors.New("it is in the session of its parent"))
		}
		return nil
	}
}

// stepsOnOther starts a process, and returns a step for each call on it.
func stepsOnOther(t *testing.T, calls map[string]func(int) error) (steps []string) {
	t.Helper()
	other := exec.Command("sleep", "600")
	other.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, other.Start())
	t.Cleanup(func() { _, _ = other.Process.Kill(), other.Wait() })
	for name := range calls {
		steps = append(steps, fmt.Sprint("call ", name, " ", other.Process.Pid))
	}
	return steps
}

func TestOtherProcessesAreOutOfReach(t *testing.T) {
	onlyWithoutSandbox(t, nil, stepsOnOther(t, callsOnOther)...)
}

func TestCallsAreRefused(t *testing.T) {
	steps := stepsOnOther(t, filteredCalls)
	onlyWithoutSandbox(t, nil, steps...)
	withoutLandlock := test(0)
	for _, step := range steps {
		if got := act(t, &withoutLandlock, step); got.err == nil {
			t.Errorf("%s works with no Landlock", step)
		}
	}
}

func TestProgramManagesItsOwnChildren(t *testing.T) {
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		if got := act(t, s, "manage-child"); got != (outcome{}) {
			t.Errorf("%+v", got)
		}
	})
}

func TestTerminalIsOutOfReach(t *testing.T) {
	master, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	must(t, err)
	defer closeAll(master)
	number, err := unix.IoctlGetInt(master, unix.TIOCGPTN)
	must(t, errors.Join(err, unix.IoctlSetPointerInt(master, unix.TIOCSPTLCK, 0)))
	terminal := fmt.Sprint("/dev/pts/", number)
	onlyWithoutSandbox(t, []string{terminal}, "resize "+terminal)

	// A new session has no controlling terminal.
	if got := act(t, confining(t), "own-session"); got != (outcome{}) {
		t.Errorf("%+v", got)
	}
}
