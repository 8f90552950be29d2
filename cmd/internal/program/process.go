package program

import (
	"context"
	"os"
	"os/exec"
	"time"
)

// A process is a started command, in a process group of its own.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr *stream
	inherited      int64 // the memory that the system may charge it for its parent

	exited chan struct{} // closed once it has been waited for, and its group ended
	wall   time.Duration // valid from then on
}

// start starts cmd, and ends its group when ctx ends or cmd exits.
func start(ctx context.Context, cmd *exec.Cmd, memory int64) (*process, error) {
	// Given files, Wait returns as the process exits, whoever else holds the pipes.
	outR, outW, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer release(outW)
	errR, errW, err := os.Pipe()
	if err != nil {
		release(outR)
		return nil, err
	}
	defer release(errW)
	cmd.Stdout, cmd.Stderr = outW, errW
	ownGroup(cmd)
	forgetOwnPeak()
	began := time.Now()
	if err := cmd.Start(); err != nil {
		release(outR, errR)
		return nil, err
	}

	if memory > 0 {
		limitMemory(cmd.Process.Pid, memory)
	}
	p := &process{cmd: cmd, exited: make(chan struct{})}
	go func() {
		stop := context.AfterFunc(ctx, func() { endGroup(cmd.Process) })
		_ = cmd.Wait() // ProcessState says more
		p.wall = time.Since(began)
		if stop() {
			endStragglers(cmd.Process)
		}
		close(p.exited)
	}()
	p.stdout, p.stderr = newStream(outR, p.exited), newStream(errR, p.exited)
	p.inherited = OwnPeakMemory()
	return p, nil
}

func (p *process) close() {
	p.stdout.close()
	p.stderr.close()
}

// result returns what the process used. It must have exited.
func (p *process) result() Result {
	state := p.cmd.ProcessState
	if state == nil {
		return Result{ExitCode: -1, Killed: true, Wall: p.wall}
	}
	// The kernel's counters lag by a few pages for each processor.
	const slack = 512 << 10
	peak := peakMemory(state)
	return Result{
		ExitCode:    state.ExitCode(),
		Killed:      state.ExitCode() < 0 || state.ExitCode() >= 1<<16, // Windows has large codes for that
		Wall:        p.wall,
		CPU:         state.UserTime() + state.SystemTime(),
		PeakMemory:  peak,
		PeakIsBound: p.inherited > 0 && peak <= p.inherited+slack,
	}
}
