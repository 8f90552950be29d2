package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

var longAgo = time.Unix(1e9, 0)

// changes are the ways to change a file without opening it for writing.
var changes = map[string]func(path string) error{
	"mode-3":    func(path string) error { return open(path, unix.O_ACCMODE|unix.O_TRUNC) },
	"read-only": func(path string) error { return open(path, unix.O_RDONLY|unix.O_TRUNC) },
	"truncate":  func(path string) error { return unix.Truncate(path, 0) },
	"truncate-through-link": func(path string) error {
		return errors.Join(os.Symlink(path, "link"), unix.Truncate("link", 0))
	},
	"openat2": func(path string) error {
		_, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_ACCMODE | unix.O_TRUNC})
		return err
	},
	"chmod": func(path string) error { return os.Chmod(path, 0o400) },
	"fchmod": func(path string) error {
		file, err := os.Open(path)
		return errors.Join(err, file.Chmod(0o400))
	},
	"chmod-through-link": func(path string) error {
		return errors.Join(os.Symlink(path, "link"), os.Chmod("link", 0o400))
	},
	"move-through-link": func(path string) error {
		return errors.Join(os.Symlink(filepath.Dir(path), "link"), os.Rename("link/"+filepath.Base(path), "mine"))
	},
	"hard-link": func(path string) error {
		return errors.Join(os.Link(path, "mine"), os.WriteFile("mine", nil, 0o600))
	},
	"remove": os.Remove,
	"times":  func(path string) error { return os.Chtimes(path, longAgo, longAgo) },
	"times-through-link": func(path string) error {
		return errors.Join(os.Symlink(path, "link"), os.Chtimes("link", longAgo, longAgo))
	},
}

// sharedName is in the form that sem_open gives to the file of a semaphore.
var sharedName = fmt.Sprint("/dev/shm/sem.queens-test-", os.Getpid())

func init() {
	acts["change"] = func(text string) error {
		way, path, _ := strings.Cut(text, " ")
		return changes[way](path)
	}
	acts["attributes"] = func(path string) error {
		fd, err := unix.Open(path, unix.O_RDONLY, 0)
		if err != nil {
			return err
		}
		flags, err := unix.IoctlGetInt(fd, unix.FS_IOC_GETFLAGS)
		return errors.Join(err, unix.IoctlSetPointerInt(fd, unix.FS_IOC_SETFLAGS, flags))
	}
	acts["tidy"] = func(string) error {
		return errors.Join(os.Mkdir("in", 0o700), os.Rename("a", "in/a"), os.Link("in/a", "b"), os.Chmod("b", 0o700))
	}
	acts["shorten"] = func(name string) error {
		err := os.Truncate(name, 1)
		info, errStat := os.Stat(name)
		if errStat != nil || info.Size() != 1 {
			return errors.Join(err, errStat, errors.New("its size is not the one that was set"))
		}
		return nil
	}
	acts["backdate"] = func(name string) error {
		err := os.Chtimes(name, longAgo, longAgo)
		info, errStat := os.Stat(name)
		if errStat != nil || !info.ModTime().Equal(longAgo) {
			return errors.Join(err, errStat, errors.New("its time is not the one that was set"))
		}
		return exec.Command("touch", name).Run()
	}
	acts["tmpfile"] = func(string) error {
		fd, err := unix.Open("/tmp", unix.O_RDWR|unix.O_TMPFILE|unix.O_EXCL, 0o600)
		_, errWrite := unix.Write(fd, make([]byte, megabyte))
		return errors.Join(err, errWrite)
	}
	acts["share"] = func(name string) error { // as sem_open does
		file, err := os.OpenFile(name+".new", os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
		_, errWrite := file.WriteString("shared")
		return errors.Join(err, errWrite, os.Link(name+".new", name), unix.Unlink(name+".new"))
	}
	acts["show-shared"] = func(name string) error {
		file, err := os.OpenFile(name, os.O_RDWR|unix.O_NOFOLLOW, 0)
		if err != nil {
			return err
		}
		_, err = file.WriteTo(os.Stdout)
		return err
	}
	acts["link-shared"] = func(path string) error { return os.Symlink(path, ".shm-x") }
}

const marks = "ada 100"

func privateFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "marks")
	must(t, os.WriteFile(path, []byte(marks), 0o600))
	return path
}

func TestFileCannotBeChanged(t *testing.T) {
	changesFile := func(t *testing.T, s *Sandbox, way string, readable bool) bool {
		path := privateFile(t)
		var read []string
		if readable {
			read = []string{filepath.Dir(path)}
		}
		actReading(t, s, read, "change "+way+" "+path)
		info, err := os.Stat(path)
		return err != nil || info.Size() == 0 || info.Mode() != 0o600 || info.ModTime().Equal(longAgo)
	}
	for way := range changes {
		if !changesFile(t, uncapped, way, false) {
			t.Errorf("%s changes no file even without the sandbox", way)
		}
	}
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		for way := range changes {
			if changesFile(t, s, way, false) || changesFile(t, s, way, true) {
				t.Errorf("%s changes a file", way)
			}
		}
	})
}

func TestAttributesCannotBeChanged(t *testing.T) {
	path := privateFile(t)
	if acts["attributes"](path) != nil {
		t.Skip("this file system has no attributes")
	}
	onlyWithoutSandbox(t, []string{path}, "attributes "+path)
}

func TestScratchFolderKeepsItsMode(t *testing.T) {
	onlyWithoutSandbox(t, nil, "change chmod .", "change chmod-through-link .")
}

func TestOrdinaryUsesOfFilesWork(t *testing.T) {
	underEachABI(t, func(t *testing.T, s *Sandbox) {
		got := act(t, s, "save a", "shorten a", "backdate a", "tidy",
			"tmpfile", "share "+sharedName, "show-shared "+sharedName)
		if got != (outcome{stdout: "shared"}) {
			t.Errorf("%+v", got)
		}
	})
}

func TestSharedMemoryIsPrivate(t *testing.T) {
	s := confining(t)
	if got := act(t, s, "share "+sharedName); got.err != nil || exists(sharedName) {
		t.Errorf("the program's memory is not its own: %+v", got)
	}
	must(t, os.WriteFile(sharedName, []byte(marks), 0o600))
	defer func() { _ = os.Remove(sharedName) }()
	onlyWithoutSandbox(t, nil, "show-shared "+sharedName, "read "+sharedName, "change remove "+sharedName)
	if got := act(t, s, "link-shared "+privateFile(t), "show-shared /dev/shm/x"); got.stdout != "" {
		t.Errorf("the supervisor follows a link: %+v", got)
	}
}

func TestTemporaryFilesCount(t *testing.T) {
	s := confining(t)
	s.Limits.Files = 2 * megabyte
	got := act(t, s, "tmpfile", "tmpfile", "tmpfile", "wait "+patience)
	if got.passed != "it wrote more than 2 MB of files" {
		t.Errorf("%+v", got)
	}
}

func TestTracedRunShowsWhatIsRefused(t *testing.T) {
	s, private, readable := confining(t), privateFile(t), privateFile(t)
	folder, given := filepath.Dir(private), filepath.Dir(readable)
	for step, want := range map[string]string{
		"save " + folder + "/log":        "it tried to use " + folder + "/log",
		"save " + private:                "it tried to use " + private,
		"read " + private:                "it tried to use " + private,
		"read /dev/tty":                  "it tried to use /dev/tty",
		"save " + folder + "/absent/log": "", // these fail with no sandbox too
		"read " + folder + "/absent":     "",
		"save " + given + "/cache":       "",
		"read " + readable:               "",
		"read /etc/group":                "",
		"save own":                       "",
	} {
		got, err := perform(s, Access{Read: []string{given}, Traced: true}, []string{step})
		if err != nil || got.refused != want || want != "" && got.err == nil {
			t.Errorf("%s: %+v, %v, want %q", step, got, err, want)
		}
	}
}

// A call that the supervisor sees takes several times as long.
func TestPlainOpenDoesNotWaitForTheSupervisor(t *testing.T) {
	if got := act(t, confining(t), "save "+privateFile(t)); got.err == nil || got.refused != "" {
		t.Errorf("%+v", got)
	}
}
