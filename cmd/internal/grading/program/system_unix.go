//go:build unix

package program

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Idle is a command that does nothing, for timing the shell alone.
const Idle = ":"

func shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", "--", line) }

// asOneCommand wraps a command line, if need be, so that a pipe feeds all of it.
func asOneCommand(line string) string {
	if !strings.ContainsAny(line, ";&|\n") {
		return line
	}
	return "sh -c " + Quote(line)
}

// Quote makes text one word for the shell.
func Quote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func endGroup(leader *os.Process) {
	endStragglers(leader)
	_ = leader.Kill() // it may have moved to another group
}

func endStragglers(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // the group may be empty by now
}

// ending words the way that a process failed.
func ending(state *os.ProcessState, inShell bool) string {
	if state == nil {
		return "its exit status was lost"
	}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return "ended by " + signalName(status.Signal())
	}
	// The shell keeps some codes for itself.
	switch code := state.ExitCode(); {
	case !inShell:
	case code == 126:
		return "exit code 126: the command cannot be run"
	case code == 127:
		return "exit code 127: command not found"
	case code > 128 && code < 128+16:
		return fmt.Sprintf("exit code %d, the shell's code for %s", code, signalName(syscall.Signal(code-128)))
	}
	return fmt.Sprintf("exit code %d", state.ExitCode())
}

func signalName(s syscall.Signal) string {
	if name := unix.SignalName(s); name != "" {
		return fmt.Sprintf("%s (%v)", name, s)
	}
	return s.String()
}

func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

// OwnCPU returns the user and system time that this process has used.
func OwnCPU() time.Duration {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
