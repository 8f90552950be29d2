package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

func init() {
	acts["hide"] = func(name string) error {
		fd, err := unix.Open(name, unix.O_CREAT|unix.O_WRONLY, 0o600)
		_, errWrite := unix.Write(fd, make([]byte, megabyte))
		return errors.Join(err, errWrite, os.Remove(name))
	}
	acts["stat"] = func(fd string) error {
		n, _ := strconv.Atoi(fd)
		var file unix.Stat_t
		if err := unix.Fstat(n, &file); err != nil {
			return err
		}
		_, err := fmt.Print(file.Ino)
		return err
	}
	acts["reserve"] = func(regions string) error {
		n, err := strconv.Atoi(regions)
		for ; n > 0 && err == nil; n-- {
			_, err = unix.Mmap(-1, 0, 136*megabyte, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
		}
		return err
	}
}

// underEachABI runs a test with the sandbox of each version of Landlock that the kernel has.
func underEachABI(t *testing.T, run func(*testing.T, *Sandbox)) {
	t.Helper()
	confining(t)
	kernel, _ := llsyscall.LandlockGetABIVersion()
	for version := 1; version <= min(kernel, latestLandlock); version++ {
		t.Run(fmt.Sprint("ABI ", version), func(t *testing.T) {
			s := test(version)
			must(t, s.Broken)
			run(t, &s)
		})
	}
}

// filterOwnThread puts the processes that the calling test starts under one more rule.
func filterOwnThread(t *testing.T, rule callRule, flags uintptr) {
	t.Helper()
	runtime.LockOSThread() // for good, so that the filtered thread ends with the test
	processor, err := arch.GetInfo("")
	must(t, errors.Join(err, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)))
	filter := assemble(processor, []callRule{rule})
	filter[len(filter)-1] = finish(allow)
	listener, err := install(filter, flags)
	must(t, err)
	if flags&unix.SECCOMP_FILTER_FLAG_NEW_LISTENER != 0 {
		t.Cleanup(func() { closeAll(listener) })
	}
}

func TestEveryABIReachesTheFullLevel(t *testing.T) {
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		if s.Level != Full {
			t.Error(s)
		}
	})
	const want = "sandbox: none (this system cannot confine programs, so they run with your rights)"
	if s := test(0); s.String() != want {
		t.Errorf("with no Landlock: %s", &s)
	}
}

func TestBrokenLauncherIsNotTakenForAnOldKernel(t *testing.T) {
	confining(t)
	filterOwnThread(t, on("capset", failWith(unix.EPERM)), 0)
	s := test(latestLandlock)
	if s.Level != None || s.Broken == nil || !strings.Contains(s.String(), "did not start") {
		t.Errorf("%s: %v", &s, s.Broken)
	}
}

func TestFilesAreSafeWhereTheListenerIsTaken(t *testing.T) {
	confining(t)
	errata, _ := llsyscall.LandlockGetErrata()
	kernel, _ := llsyscall.LandlockGetABIVersion()
	guardsSignals := kernel >= 6 && errata&2 != 0
	filterOwnThread(t, on("reboot", ask), unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
	if latest := test(latestLandlock); (latest.Level == Full) != guardsSignals {
		t.Errorf("ABI %d with the errata %b: %s", kernel, errata, &latest)
	}
	s := test(1)
	if want := "sandbox: partial (on this system a program can signal your other processes)"; s.String() != want {
		t.Errorf("got  %s\nwant %s", &s, want)
	}
	if got := act(t, &s, "save a", "serve a.socket"); s.Refusal(got.stderr) != "it tried to use the network" {
		t.Errorf("a local socket with no supervisor: %+v", got)
	}
}

func TestMemoryThatIsOnlyMappedIsFree(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("there are not so many addresses")
	}
	// That is what OpenBLAS maps on 64 processors, and more than the stacks of 1,000 threads.
	if got := act(t, confining(t), "reserve 64", "wait 60ms"); got != (outcome{}) {
		t.Errorf("%+v", got)
	}
}

func TestDeletedFilesCount(t *testing.T) {
	s := Open(false)
	s.Limits.Files = 3 * megabyte
	got := act(t, s, "hide a", "hide b", "hide c", "hide d", "wait "+patience)
	if got.passed != "it wrote more than 3 MB of files" {
		t.Errorf("%+v", got)
	}
}

func TestInheritedFileIsClosed(t *testing.T) {
	s := confining(t)
	// It has no O_CLOEXEC, as a shell leaves it.
	fd, err := unix.Open(filepath.Join(t.TempDir(), "private"), unix.O_CREAT|unix.O_RDWR, 0o600)
	var file unix.Stat_t
	must(t, errors.Join(err, unix.Fstat(fd, &file)))
	defer closeAll(fd)
	step, inode := fmt.Sprint("stat ", fd), fmt.Sprint(file.Ino)
	if confined, free := act(t, s, step), act(t, uncapped, step); confined.stdout == inode || free.stdout != inode {
		t.Errorf("confined %+v, and unconfined %+v", confined, free)
	}
}

// onlyWithoutSandbox checks that a step fails under each ABI, though it works with no sandbox.
func onlyWithoutSandbox(t *testing.T, read []string, steps ...string) {
	t.Helper()
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		for _, step := range steps {
			if got := actReading(t, s, read, step); got.err == nil {
				t.Errorf("%s works in the sandbox", step)
			}
		}
	})
	for _, step := range steps {
		if got := act(t, uncapped, step); got.err != nil {
			t.Errorf("%s fails even without the sandbox: %+v", step, got)
		}
	}
}

func TestOtherEnvironmentsAreHidden(t *testing.T) {
	onlyWithoutSandbox(t, nil, fmt.Sprintf("read /proc/%d/environ", os.Getpid()))
}

func TestLauncherReportsWhatItCannotStart(t *testing.T) {
	s, scratch := confining(t), t.TempDir()
	_, err := s.Start(exec.Command(filepath.Join(scratch, "absent")), Access{Scratch: scratch})
	if err == nil || !strings.Contains(err.Error(), "no such file") {
		t.Errorf("got %v", err)
	}
}
