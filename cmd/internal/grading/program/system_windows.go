package program

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// Idle is a command that does nothing, for timing the shell alone.
const Idle = "rem"

func shell(line string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	// cmd.exe does not undo the quoting that os/exec would add.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}

// asOneCommand wraps a command line, if need be, so that a pipe feeds all of it.
func asOneCommand(line string) string {
	if !strings.ContainsAny(line, "&|") {
		return line
	}
	return "(" + line + ")"
}

// Quote makes text one word for the shell.
func Quote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

// ownGroup does nothing: taskkill finds the processes through their parents.
func ownGroup(*exec.Cmd) {}

func endGroup(leader *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run() // it may have exited
	_ = leader.Kill()
}

// endStragglers does nothing: once the leader is gone, nothing leads to them.
func endStragglers(*os.Process) {}

// ending words the way that a process failed.
func ending(state *os.ProcessState, _ bool) string {
	if state == nil {
		return "its exit status was lost"
	}
	if code := uint32(state.ExitCode()); code >= 1<<16 {
		return fmt.Sprintf("exit code %#x", code)
	}
	return fmt.Sprintf("exit code %d", state.ExitCode())
}

func peakMemory(*os.ProcessState) int64 { return 0 }

// OwnCPU returns the user and system time that this process has used.
func OwnCPU() time.Duration {
	var created, exited, system, user windows.Filetime
	if windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &system, &user) != nil {
		return 0
	}
	ticks := func(t windows.Filetime) time.Duration {
		return time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)
	}
	return (ticks(system) + ticks(user)) * 100
}
