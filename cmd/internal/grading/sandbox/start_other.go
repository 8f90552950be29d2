//go:build unix && !linux

package sandbox

import (
	"os"
	"os/exec"
	"syscall"
)

// endsWithParent can ask nothing of the system here, and leaves that to the keeper.
func endsWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{} }

func ownExecutable() (string, error) { return os.Executable() }

// start starts cmd as the launcher.
func (l launch) start(cmd *exec.Cmd, limits Limits) (members, error) {
	args, err := l.launcher()
	if err != nil {
		return members{}, err
	}
	cmd.Path, cmd.Args = args[0], args
	if err := cmd.Start(); err != nil {
		return members{}, err
	}
	return members{leader: cmd.Process, untie: Tie(cmd.Process.Pid, limits)}, nil
}
