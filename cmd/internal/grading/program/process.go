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
	group          group
	stdout, stderr *stream
	inherited      int64 // the memory that the system may charge it for its parent or its launcher

	began   time.Time
	startUp sandbox.StartUp // which is not the program's doing

	exited    chan struct{} // closed once it has been waited for, and its group ended
	wall      time.Duration // valid from then on
	capPassed string        // likewise
}

// A group is a process with all that it starts. Its methods are those of [sandbox.Group].
type group interface {
	Kill()
	Waiting() bool
	Close() (capPassed string)
	Refused() string
}

// A plainGroup is the user's own command, which has no caps.
type plainGroup struct {
	leader *os.Process
	untie  func()
}

func (g plainGroup) Kill() { endGroup(g.leader) }

func (plainGroup) Waiting() bool { return false }

func (plainGroup) Refused() string { return "" }

func (g plainGroup) Close() string {
	endStragglers(g.leader)
	g.untie()
	return ""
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
	if err := p.startGroup(d); err != nil {
		release(outR, errR)
		return nil, err
	}
	go p.wait(ctx)
	p.stdout, p.stderr = newStream(outR, p.exited), newStream(errR, p.exited)
	p.inherited = max(OwnPeakMemory(), p.startUp.PeakMemory)
	return p, nil
}

func (p *process) startGroup(d Direct) error {
	sandbox.StartKeeper()
	p.began = time.Now()
	if d.Sandbox == nil {
		ownGroup(p.cmd)
		if err := p.cmd.Start(); err != nil {
			return err
		}
		p.group = plainGroup{p.cmd.Process, sandbox.Tie(p.cmd.Process.Pid, sandbox.Limits{})}
		return nil
	}
	confined, err := d.Sandbox.Start(p.cmd, d.Access)
	if err != nil {
		return err
	}
	p.group, p.startUp = confined, confined.StartUp
	return nil
}

func (p *process) wait(ctx context.Context) {
	killed := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		p.group.Kill()
		close(killed)
	})
	_ = p.cmd.Wait() // ProcessState says more
	p.wall = p.age()
	if !stop() {
		<-killed
	}
	p.capPassed = p.group.Close()
	close(p.exited)
}

// age is the time since the program itself started.
func (p *process) age() time.Duration { return time.Since(p.began) - p.startUp.Wall }

// outlasts advances c until the process exits, or until c reaches the limit, which it then reports.
func (p *process) outlasts(limit time.Duration, c *clock) bool {
	for c.elapsed < limit {
		select {
		case <-p.exited:
			return false
		case <-time.After(c.untilNextSample(limit)):
		}
		// The order matters: a program that is let go after this test is runnable in the next.
		heldUp := p.stdout.isBehind() || p.stderr.isBehind() || p.group.Waiting()
		c.advance(p.age(), sandbox.ActivityOf(p.cmd.Process.Pid), heldUp)
	}
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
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
