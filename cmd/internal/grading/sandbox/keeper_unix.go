//go:build unix

package sandbox

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

// The keeper is a process that cleans up if this one cannot, as after kill -9. It is told of each group and
// scratch folder through a pipe, and ends and removes those that are left when the pipe closes.
//
// It also goes on when this process is suspended, and with it the watch on the caps.
// It then ends a group that is far past them.

const (
	// keeperMark is the only argument of an executable that is started as the keeper.
	keeperMark = "--as-sandbox-keeper"

	keeperPeriod = 250 * time.Millisecond

	// The margins let the watch, which can name a cap, act first.
	memoryMargin, processMargin = 2 << 30, 256
)

// The kinds of message. Each is followed by a text, and ends in a NUL, which no path holds.
const (
	groupStarted  = 'G' // its leader, and its caps on memory and processes
	groupEnded    = 'g' // its leader
	folderMade    = 'F'
	folderRemoved = 'f'
)

// keeperInput starts the keeper on first use. It has a session of its own, so that Ctrl-C does not reach it.
var keeperInput = sync.OnceValue(func() io.Writer {
	self, err := ownExecutable()
	if err != nil {
		return io.Discard
	}
	keeper := exec.Command(self, keeperMark)
	keeper.Dir, keeper.Env, keeper.SysProcAttr = "/", launcherEnvironment, &syscall.SysProcAttr{Setsid: true}
	input, err := keeper.StdinPipe()
	if err != nil || keeper.Start() != nil {
		return io.Discard // nothing else can be started either, and that will be reported
	}
	return input
})

func tellKeeper(kind byte, text string) {
	_, _ = fmt.Fprintf(keeperInput(), "%c%s\x00", kind, text) // without it, this process still cleans up
}

func keepFolder(dir string) { tellKeeper(folderMade, dir) }

func forgetFolder(dir string) { tellKeeper(folderRemoved, dir) }

// StartKeeper does at once what the first [Tie] would, so that it is not timed with a program.
func StartKeeper() { keeperInput() }

// Tie sees to it that a process group does not outlive this process. Call untie once the group has ended.
func Tie(leader int, limits Limits) (untie func()) {
	tellKeeper(groupStarted, fmt.Sprint(leader, limits.Memory, limits.Processes))
	return func() { tellKeeper(groupEnded, fmt.Sprint(leader)) }
}

// A keeper holds what is left to clean up.
type keeper struct {
	groups  map[int]Limits // by their leaders
	folders map[string]bool
}

func keep(input io.Reader) {
	k := keeper{map[int]Limits{}, map[string]bool{}}
	defer k.cleanUp()
	messages := make(chan string)
	go readMessages(input, messages)
	for ticks := time.Tick(keeperPeriod); ; {
		select {
		case <-ticks:
			k.endRunaways()
		case message, more := <-messages:
			if !more {
				return
			}
			k.note(message[0], message[1:])
		}
	}
}

// readMessages drops a message that was cut short, since the start of a path names another folder.
func readMessages(input io.Reader, messages chan<- string) {
	defer close(messages)
	for buffered := bufio.NewReader(input); ; {
		message, err := buffered.ReadString(0)
		if err != nil {
			return
		}
		messages <- strings.TrimSuffix(message, "\x00")
	}
}

func (k keeper) note(kind byte, text string) {
	var leader int
	var limits Limits
	_, _ = fmt.Sscan(text, &leader, &limits.Memory, &limits.Processes) // as far as the kind has them
	switch kind {
	case groupStarted:
		k.groups[leader] = limits
	case groupEnded:
		delete(k.groups, leader)
	case folderMade:
		k.folders[text] = true
	case folderRemoved:
		delete(k.folders, text)
	}
}

func (k keeper) endRunaways() {
	for leader, limits := range k.groups {
		if limits == (Limits{}) {
			continue
		}
		limits.Memory += memoryMargin
		limits.Processes += processMargin
		if u := usageOf(leader, limits); u.memory > limits.Memory || u.processes > limits.Processes {
			killGroup(leader)
		}
	}
}

func (k keeper) cleanUp() {
	for leader := range k.groups {
		killGroup(leader)
	}
	for dir := range k.folders {
		// A process that has been killed may still finish making a file.
		for tries := 20; tries > 0 && exists(dir); tries-- {
			removeTree(dir)
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
