package program

import (
	"context"
	"os"
	"os/exec"
	"time"

	"github.com/queens/queens/cmd/internal/grading/sandbox"
)

// A process is a started command, in a process group of its own.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr *stream
	inherited      int64 // the memory that the system may charge it for its parent or its launcher

	startUp sandbox.StartUp // which is not the program's doing

	exited    chan struct{} // closed once it has been waited for, and its group ended
	wall      time.Duration // valid from then on
	capPassed string        // likewise
}

// A group is a process with all that it starts.
type group interface {
	Kill()
	Close() (capPassed string)
}

// A plainGroup is the user's own command, which has no caps.
type plainGroup struct{ leader *os.Process }

func (g plainGroup) Kill() { endGroup(g.leader) }

func (g plainGroup) Close() string {
	endStragglers(g.leader)
	return ""
}

func (p *process) startGroup(d Direct) (group, error) {
	if d.Sandbox == nil {
		ownGroup(p.cmd)
		err := p.cmd.Start()
		return plainGroup{p.cmd.Process}, err
	}
	confined, err := d.Sandbox.Start(p.cmd, d.Access)
	if err != nil {
		return nil, err
	}
	p.startUp = confined.StartUp
	return confined, nil
}

// start starts cmd, and ends its group when ctx ends or cmd exits.
func start(ctx context.Context, cmd *exec.Cmd, d Direct) (*process, error) {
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
	p := &process{cmd: cmd, exited: make(chan struct{})}
	forgetOwnPeak()
	began := time.Now()
	members, err := p.startGroup(d)
	if err != nil {
		release(outR, errR)
		return nil, err
	}
	go func() {
		killed := make(chan struct{})
		stop := context.AfterFunc(ctx, func() {
			members.Kill()
			close(killed)
		})
		_ = cmd.Wait() // ProcessState says more
		p.wall = time.Since(began) - p.startUp.Wall
		if !stop() {
			<-killed
		}
		p.capPassed = members.Close()
		close(p.exited)
	}()
	p.stdout, p.stderr = newStream(outR, p.exited), newStream(errR, p.exited)
	p.inherited = max(OwnPeakMemory(), p.startUp.PeakMemory)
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
		CPU:         max(0, state.UserTime()+state.SystemTime()-p.startUp.CPU),
		PeakMemory:  peak,
		PeakIsBound: p.inherited > 0 && peak <= p.inherited+slack,
	}
}
