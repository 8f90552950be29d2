//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// launcherMark is the first argument of an executable that is started as a launcher.
	launcherMark = "--as-sandbox-launcher"

	// reportFD is a pipe that closes as the launcher becomes the program. The launcher
	// writes a line with its costs there, and then a line with its error if it has one.
	reportFD = 3
)

// launcherEnvironment keeps a launcher to few threads and mappings. The exec that ends
// it must take each of them down, and that falls in the program's time.
var launcherEnvironment = []string{"GOMAXPROCS=1", "GODEBUG=updatemaxprocs=0,decoratemappings=0", "MALLOC_ARENA_MAX=1"}

// The launcher takes over here, before main and most other packages have started. That keeps it
// quick, and means that no importer, not even a test, can forget to hand over to it.
// Linux restricts only the calling thread, and Go keeps an init function on the first.
func init() {
	if len(os.Args) < 2 || os.Args[1] != launcherMark {
		return
	}
	err := parseLaunch(os.Args[2:]).run()
	_, _ = unix.Write(reportFD, []byte("\n"+err.Error())) // nobody else can be told
	syscall.Exit(1)
}

// A launch is what a launcher is asked to do.
type launch struct {
	limits      Limits
	landlock    int
	read, write []string
	env         []string
	command     []string // empty for the test of the guards
}

// args spells the launch as arguments, which unlike JSON keep any bytes of a path.
func (l launch) args() []string {
	numbers := fmt.Sprint(l.limits.Memory, l.limits.Files, l.landlock, len(l.read), len(l.write), len(l.env))
	return slices.Concat([]string{launcherMark}, strings.Fields(numbers), l.read, l.write, l.env, l.command)
}

func parseLaunch(args []string) (l launch) {
	number := func() int64 {
		n, _ := strconv.ParseInt(args[0], 10, 64) // args wrote it
		args = args[1:]
		return n
	}
	l.limits.Memory, l.limits.Files, l.landlock = number(), number(), int(number())
	reads, writes, settings := number(), number(), number()
	l.read, args = args[:reads], args[reads:]
	l.write, args = args[:writes], args[writes:]
	l.env, l.command = args[:settings], args[settings:]
	return l
}

// run returns only if it fails.
func (l launch) run() error {
	syscall.CloseOnExec(reportFD)
	if err := errors.Join(lowerLimit(unix.RLIMIT_CORE, 0), lowerLimit(unix.RLIMIT_FSIZE, l.limits.Files)); err != nil {
		return err
	}
	if err := l.restrict(); err != nil {
		return err
	}
	if len(l.command) == 0 {
		tryGuards()
		syscall.Exit(0)
	}
	var own unix.Rusage
	if err := unix.Getrusage(unix.RUSAGE_SELF, &own); err != nil {
		return err
	}
	costs := fmt.Appendln(nil, int64(systemClock()), own.Utime.Nano()+own.Stime.Nano(), own.Maxrss*maxrssUnit)
	if _, err := unix.Write(reportFD, costs); err != nil {
		return err
	}
	return syscall.Exec(l.command[0], l.command, l.env)
}

func lowerLimit(resource int, to int64) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return err
	}
	setLeast(&limit.Cur, to)
	limit.Max = limit.Cur
	return unix.Setrlimit(resource, &limit)
}

// setLeast is generic because the systems differ in the type of a limit.
func setLeast[T int64 | uint64](limit *T, to int64) { *limit = min(*limit, T(to)) }

// systemClock is the same in all processes, and is never set back.
func systemClock() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // every system has that clock
	return time.Duration(now.Nano())
}

// members is the process that leads a group.
type members struct{ leader *os.Process }

func (m members) kill() {
	_ = syscall.Kill(-m.leader.Pid, syscall.SIGKILL) // the group may be empty by now
	_ = m.leader.Kill()                              // unconfined, it may have moved to another
}

// release returns what is still known of the usage, which is nothing.
func (members) release() usage { return usage{} }

func (s *Sandbox) start(cmd *exec.Cmd, a Access) (members, StartUp, error) {
	cmd.SysProcAttr = ownGroup()
	if !s.launches || cmd.Err != nil {
		err := cmd.Start()
		return members{cmd.Process}, StartUp{}, err
	}
	startUp, err := s.launch(cmd, a, append([]string{cmd.Path}, cmd.Args[1:]...))
	return members{cmd.Process}, startUp, err
}

// launch starts cmd as a launcher, and returns once that has become the command.
func (s *Sandbox) launch(cmd *exec.Cmd, a Access, command []string) (cost StartUp, err error) {
	l := launch{limits: s.Limits, landlock: s.landlock, env: cmd.Environ(), command: command}
	l.read = slices.Concat(systemFiles(), a.Read)
	l.write = slices.Concat([]string{a.Scratch, os.DevNull}, a.Write)
	if cmd.Args, err = l.launcher(); err != nil {
		return cost, err
	}
	reportR, reportW, err := os.Pipe()
	if err != nil {
		return cost, err
	}
	defer func() { _ = reportR.Close() }() // it was only read
	cmd.Path, cmd.Env, cmd.ExtraFiles = cmd.Args[0], launcherEnvironment, []*os.File{reportW}
	began := systemClock()
	err = cmd.Start()
	if _ = reportW.Close(); err != nil {
		return cost, err
	}
	report, err := io.ReadAll(reportR)
	costs, failure, _ := strings.Cut(string(report), "\n")
	if err == nil && failure == "" {
		if _, err = fmt.Sscan(costs, &cost.Wall, &cost.CPU, &cost.PeakMemory); err == nil || command == nil {
			cost.Wall -= began
			return cost, nil
		}
	}
	members{cmd.Process}.kill()
	ended := cmd.Wait()
	if failure != "" {
		return cost, errors.New(strings.TrimSpace(failure))
	}
	return cost, fmt.Errorf("the sandbox did not start: %w", errors.Join(ended, err))
}

func systemPath() []string { return []string{"/usr/local/bin", "/usr/bin", "/bin"} }

func systemEnvironment(scratch string) []string { return []string{"HOME=" + scratch, "LANG=" + locale} }
