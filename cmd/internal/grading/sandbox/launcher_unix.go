//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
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

// The launcher and the keeper take over here, before main and most other packages have started.
// That keeps them quick, and means that no importer, not even a test, can forget to hand over to them.
// Linux restricts only the calling thread, and Go keeps an init function on the first.
func init() {
	if len(os.Args) < 2 {
		return
	}
	switch os.Args[1] {
	case keeperMark:
		keep(os.Stdin)
		syscall.Exit(0)
	case launcherMark:
		err := parseLaunch(os.Args[2:]).run()
		_, _ = unix.Write(reportFD, []byte("\n"+err.Error())) // nobody else can be told
		syscall.Exit(1)
	}
}

// A launch is what a launcher is asked to do.
type launch struct {
	fileSize    int64
	landlock    int
	traced      bool
	read, write []string // the scratch folder is the first to write
	env         []string
	command     []string // empty for the test of the guards
}

// args spells the launch as arguments, which unlike JSON keep any bytes of a path.
func (l launch) args() []string {
	numbers := fmt.Sprint(l.fileSize, l.landlock, len(l.read), len(l.write), len(l.env))
	start := []string{launcherMark, strconv.FormatBool(l.traced)}
	return slices.Concat(start, strings.Fields(numbers), l.read, l.write, l.env, l.command)
}

func parseLaunch(args []string) (l launch) {
	l.traced, args = args[0] == "true", args[1:]
	number := func() int64 {
		n, _ := strconv.ParseInt(args[0], 10, 64) // args wrote it
		args = args[1:]
		return n
	}
	l.fileSize, l.landlock = number(), int(number())
	reads, writes, settings := number(), number(), number()
	l.read, args = args[:reads], args[reads:]
	l.write, args = args[:writes], args[writes:]
	l.env, l.command = args[:settings], args[settings:]
	return l
}

// run returns only if it fails.
func (l launch) run() error {
	syscall.CloseOnExec(reportFD)
	if err := errors.Join(lowerLimit(unix.RLIMIT_CORE, 0), lowerLimit(unix.RLIMIT_FSIZE, l.fileSize)); err != nil {
		return err
	}
	if err := l.restrict(); err != nil {
		return err
	}
	var own unix.Rusage
	if err := unix.Getrusage(unix.RUSAGE_SELF, &own); err != nil {
		return err
	}
	costs := fmt.Appendln(nil, int64(systemClock()), own.Utime.Nano()+own.Stime.Nano(), own.Maxrss*maxrssUnit)
	if _, err := unix.Write(reportFD, costs); err != nil {
		return err
	}
	if len(l.command) == 0 {
		tryGuards()
		syscall.Exit(0)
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
