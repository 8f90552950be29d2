//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// members is the process that leads a group, and what serves that group.
type members struct {
	leader     *os.Process
	supervisor *supervisor
	untie      func()
}

func killGroup(leader int) {
	_ = syscall.Kill(-leader, syscall.SIGKILL) // the group may be empty by now
}

func (m members) kill() {
	killGroup(m.leader.Pid)
	_ = m.leader.Kill() // unconfined, it may have moved to another group
}

func (m members) usage(limits Limits) usage { return usageOf(m.leader.Pid, limits) }

func (m members) waiting() bool { return m.supervisor.isBehind() }

// release frees what served a group that has been killed. Nothing is known of its usage any more.
func (m members) release() (last usage, refused string) {
	m.untie()
	return usage{}, m.supervisor.stop()
}

func (s *Sandbox) start(cmd *exec.Cmd, a Access) (members, StartUp, error) {
	cmd.SysProcAttr = endsWithParent()
	cmd.SysProcAttr.Setsid = true // a new group, which also has no controlling terminal
	if s.launches && cmd.Err == nil {
		return s.launch(cmd, a, append([]string{cmd.Path}, cmd.Args[1:]...))
	}
	if err := cmd.Start(); err != nil {
		return members{}, StartUp{}, err
	}
	return members{leader: cmd.Process, untie: Tie(cmd.Process.Pid, s.Limits)}, StartUp{}, nil
}

// launch starts cmd as a launcher, and returns once that has become the command.
func (s *Sandbox) launch(cmd *exec.Cmd, a Access, command []string) (members, StartUp, error) {
	entered := systemClock()
	l := launch{fileSize: s.Limits.Files, landlock: s.landlock, traced: a.Traced, env: cmd.Environ(), command: command}
	l.read = slices.Concat(systemFiles(), a.Read)
	l.write = slices.Concat([]string{a.Scratch, os.DevNull}, a.Write)
	reportR, reportW, err := os.Pipe()
	if err != nil {
		return members{}, StartUp{}, err
	}
	defer func() { _ = reportR.Close() }() // it was only read
	cmd.Env, cmd.ExtraFiles = launcherEnvironment, []*os.File{reportW}
	m, err := l.start(cmd, s.Limits)
	_ = reportW.Close() // the launcher has its own
	if m.leader == nil {
		return m, StartUp{}, err
	}
	var cost StartUp
	if err == nil {
		cost, err = readReport(reportR, entered)
	}
	if err == nil {
		return m, cost, nil
	}
	m.kill()
	ended := cmd.Wait()
	m.release()
	if errors.Is(err, errNoReport) {
		err = fmt.Errorf("%w: %w", err, ended)
	}
	return members{}, StartUp{}, err
}

var errNoReport = errors.New("the launcher ended without a word")

// readReport returns the cost or the error that a launcher reports. It takes the time at which the launch began.
func readReport(pipe io.Reader, began time.Duration) (cost StartUp, err error) {
	report, err := io.ReadAll(pipe)
	if err != nil {
		return cost, err
	}
	costs, failure, _ := strings.Cut(string(report), "\n")
	if failure != "" {
		return cost, errors.New(strings.TrimSpace(failure))
	}
	if _, err := fmt.Sscan(costs, &cost.Wall, &cost.CPU, &cost.PeakMemory); err != nil {
		return cost, errNoReport
	}
	cost.Wall -= began
	return cost, nil
}

func systemPath() []string { return []string{"/usr/local/bin", "/usr/bin", "/bin"} }

func systemEnvironment(scratch string) []string { return []string{"HOME=" + scratch, "LANG=" + locale} }
