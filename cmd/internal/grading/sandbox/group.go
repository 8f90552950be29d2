package sandbox

import (
	"cmp"
	"fmt"
	"os/exec"
	"sync"
	"time"
)

// A Group is a started process, with all that it starts. The caller must call Close.
type Group struct {
	StartUp StartUp

	members members
	limits  Limits
	scratch string

	closing  chan struct{}
	watching sync.WaitGroup
	passed   string // the cap for which the watch ended it
	refused  string
}

// A StartUp is what confining a process cost. The system charges it to the program.
type StartUp struct {
	Wall, CPU  time.Duration
	PeakMemory int64 // in bytes
}

// usage is what a group holds at one time.
type usage struct {
	memory, files      int64
	processes, threads int
}

const (
	// watchPeriod is too short for a program to get far past a cap, and long enough that the watch costs little.
	watchPeriod = 25 * time.Millisecond

	threadsPerProcess = 16 // on average, in a group that has all its processes
)

// Start starts cmd, whose folder and environment it sets. The caller waits for it.
func (s *Sandbox) Start(cmd *exec.Cmd, a Access) (*Group, error) {
	cmd.Dir, cmd.Env = cmp.Or(a.Dir, a.Scratch), s.environment(a)
	g := &Group{limits: s.Limits, scratch: a.Scratch, closing: make(chan struct{})}
	var err error
	g.members, g.StartUp, err = s.start(cmd, a)
	if err != nil {
		return nil, err
	}
	if g.limits != (Limits{}) {
		g.watching.Go(g.watch)
	}
	return g, nil
}

// Kill ends every process of the group.
func (g *Group) Kill() { g.members.kill() }

// Waiting reports whether a process of the group waits for the sandbox to answer a call.
func (g *Group) Waiting() bool { return g.members.waiting() }

// Refused says what the sandbox saw the group try and refused, in a phrase such as "it tried to use /tmp/log".
// A program may have gone on without harm. It is valid after Close.
func (g *Group) Refused() string { return g.refused }

// Close ends what is left of the group. If it went past a cap, Close says which,
// in a phrase such as "it used more than 2 GB of memory".
func (g *Group) Close() (passed string) {
	close(g.closing)
	g.watching.Wait()
	g.members.kill()
	last, refused := g.members.release()
	g.refused = refused
	if g.passed == "" && g.limits != (Limits{}) {
		return g.capPassed(last)
	}
	return g.passed
}

func (g *Group) watch() {
	ticks := time.NewTicker(watchPeriod)
	defer ticks.Stop()
	for g.passed == "" {
		select {
		case <-g.closing:
			return
		case <-ticks.C:
			g.passed = g.capPassed(g.members.usage(g.limits))
		}
	}
	g.Kill()
}

func (g *Group) capPassed(u usage) string {
	switch l := g.limits; {
	case u.processes > l.Processes:
		return fmt.Sprintf("it ran more than %d processes at once", l.Processes)
	case u.threads > l.Processes*threadsPerProcess:
		return fmt.Sprintf("it ran more than %d threads at once", l.Processes*threadsPerProcess)
	case u.memory > l.Memory:
		return "it used more than " + byteSize(l.Memory) + " of memory"
	case u.files+folderSize(g.scratch, l.Files) >= l.Files: // the system stops one file at the cap itself
		return "it wrote more than " + byteSize(l.Files) + " of files"
	}
	return ""
}

func byteSize(bytes int64) string {
	if bytes%(1<<30) == 0 {
		return fmt.Sprintf("%d GB", bytes>>30)
	}
	return fmt.Sprintf("%d MB", bytes>>20)
}
