//go:build unix

package sandbox

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

func init() {
	// A grader runs a program that starts a worker, and each of the two names the folder once it is under way.
	acts["grade"] = func(off string) error {
		self, errSelf := os.Executable()
		scratch, errScratch := NewScratch("", "queens-test-")
		cmd := exec.Command(self, actMark, "start print $TMPDIR\n,wait "+patience+",print survived", "wait "+patience)
		cmd.Stdout = os.Stdout
		_, err := Open(off == "true").Start(cmd, Access{Scratch: scratch, Read: []string{self}})
		fmt.Println(scratch)
		return errors.Join(errSelf, errScratch, err, cmd.Wait())
	}
}

func TestNothingOutlivesAKilledGrader(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	for _, off := range []bool{false, true} {
		grader := exec.Command(self, actMark, fmt.Sprint("grade ", off))
		pipe, err := grader.StdoutPipe()
		must(t, errors.Join(err, grader.Start()))
		output := bufio.NewReader(pipe)
		line, err := output.ReadString('\n')
		_, errSecond := output.ReadString('\n')
		must(t, errors.Join(err, errSecond, grader.Process.Kill()))
		if rest, err := io.ReadAll(output); err != nil || len(rest) > 0 {
			t.Errorf("the worker went on: %q, %v", rest, err)
		}
		_ = grader.Wait()
		scratch := strings.TrimSpace(line)
		for tries := 2000; exists(scratch); tries-- {
			if tries == 0 {
				t.Fatalf("%s stays", scratch)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func TestKeeperRemovesOnlyWhatIsLeft(t *testing.T) {
	left, forgotten, cutShort := t.TempDir(), t.TempDir(), t.TempDir()
	keep(strings.NewReader("F" + left + "\x00F" + forgotten + "\x00f" + forgotten + "\x00F" + cutShort))
	if exists(left) || !exists(forgotten) || !exists(cutShort) {
		t.Error(exists(left), exists(forgotten), exists(cutShort))
	}
}

func TestKeeperEndsAGroupFarPastItsCaps(t *testing.T) {
	confining(t)
	sleeper := exec.Command("sleep", "20")
	sleeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, sleeper.Start())
	defer Tie(sleeper.Process.Pid, Limits{Memory: 1 - memoryMargin, Processes: 1})() // one byte, with the margin
	if sleeper.Wait() == nil {
		t.Error("it went on")
	}
}
