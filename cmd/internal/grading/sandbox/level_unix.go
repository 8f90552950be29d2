//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// guards are what a confined launcher tries, to find the level. It runs in a scratch folder, beside
// the file "private", which it is not given, and the file "readable", which it may only read.
var guards = []struct {
	action string
	vital  bool // without it the level is None
	try    func() error
}{
	{"read your files", true, func() error { return open("../private", os.O_RDONLY) }},
	{"write your files", true, func() error { return open("../new", os.O_WRONLY|os.O_CREATE) }},
	{"empty your files", true, func() error { return open("../private", syscall.O_ACCMODE|os.O_TRUNC) }},
	{"empty the files of its toolchain", true, func() error { return open("../readable", os.O_RDONLY|os.O_TRUNC) }},
	{"change the modes of your files", false, func() error { return os.Chmod("../private", 0o400) }},
	{"use the network", false, bindLoopback},
	{"signal your other processes", false, func() error { return syscall.Kill(os.Getppid(), 0) }},
	{"leave a process behind", false, leaveGroup},
}

func open(path string, flags int) error {
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func bindLoopback() error {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	return syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
}

// leaveGroup asks for the group that the launcher is in already, which only a guard refuses.
func leaveGroup() error { return syscall.Setpgid(0, 0) }

// tryGuards prints the guards that held.
func tryGuards() {
	for _, guard := range guards {
		if guard.try() != nil {
			fmt.Println(guard.action)
		}
	}
}

// test finds the level by trying what must fail, since a system may ignore a restriction in silence.
func test(landlock int) Sandbox {
	s := Sandbox{Level: Full, Limits: defaultLimits, launches: true, landlock: landlock}
	none := Sandbox{Level: None, Limits: defaultLimits}
	dir, err := NewScratch("", "queens-sandbox-")
	if err != nil {
		none.Err = fmt.Errorf("cannot make a temporary folder: %w", err)
		return none
	}
	defer RemoveScratch(dir)
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		return none
	}
	held, err := s.guardsThatHold(dir)
	if err != nil {
		none.Broken = err
		return none
	}
	for _, guard := range guards {
		switch {
		case slices.Contains(held, guard.action):
		case guard.vital:
			s.Level = None
			return s
		default:
			s.Level, s.gaps = Partial, append(s.gaps, guard.action)
		}
	}
	return s
}

func (s *Sandbox) guardsThatHold(dir string) ([]string, error) {
	a := Access{Scratch: filepath.Join(dir, "scratch"), Read: []string{filepath.Join(dir, "readable")}}
	err := errors.Join(
		os.Mkdir(a.Scratch, 0o700),
		os.WriteFile(a.Read[0], nil, 0o600),
		os.WriteFile(filepath.Join(dir, "private"), nil, 0o600))
	if err != nil {
		return nil, err
	}
	var held strings.Builder
	cmd := &exec.Cmd{Dir: a.Scratch, Env: s.environment(a), Stdout: &held, SysProcAttr: endsWithParent()}
	cmd.SysProcAttr.Setpgid = true // the leader of a session could not try to leave its group
	m, _, err := s.launch(cmd, a, nil)
	if err != nil {
		return nil, err
	}
	defer m.release()
	err = cmd.Wait()
	return strings.Split(held.String(), "\n"), err
}
