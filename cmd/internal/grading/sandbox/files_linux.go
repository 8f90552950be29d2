package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// C libraries keep some files in folders that all users share, whatever TMPDIR says. The supervisor
// keeps those in the scratch folder, where no other program sees them and the cap on files counts them.
const (
	sharedMemory = "/dev/shm" // for shm_open and sem_open
	temporary    = "/tmp"     // for tmpfile
)

// A scratchFolder is a program's folder, as its supervisor holds it.
// The program can put links there at any time, so every path is resolved by the kernel, beneath it.
type scratchFolder struct {
	path       string
	descriptor int
}

func openScratch(path string) (scratchFolder, error) {
	descriptor, err := unix.Open(path, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	return scratchFolder{resolved(path), descriptor}, err
}

func (f scratchFolder) close() { closeAll(f.descriptor) }

// closeAll closes descriptors through which nothing was written.
func closeAll(descriptors ...int) {
	for _, descriptor := range descriptors {
		_ = unix.Close(descriptor)
	}
}

// nameOf returns the path, within the folder, of what a program calls by an absolute path.
func (f scratchFolder) nameOf(path string) (name string, inside bool) {
	if isSharedMemory(path) {
		return ".shm-" + filepath.Base(path), true
	}
	return strings.CutPrefix(path, f.path+"/")
}

func isSharedMemory(path string) bool { return filepath.Dir(path) == sharedMemory }

func (f scratchFolder) open(name string, flags int) (int, error) {
	const staysInside = unix.RESOLVE_BENEATH | unix.RESOLVE_NO_MAGICLINKS
	how := unix.OpenHow{Flags: uint64(flags | unix.O_CLOEXEC), Resolve: staysInside}
	if flags&unix.O_CREAT != 0 {
		how.Mode = 0o600
	}
	return unix.Openat2(f.descriptor, name, &how)
}

func (f scratchFolder) openParent(name string) (int, error) {
	return f.open(filepath.Dir(name), unix.O_PATH|unix.O_DIRECTORY)
}

// throughProc returns a path that leads to the very file that a descriptor of this process has.
func throughProc(descriptor int) string { return fmt.Sprint("/proc/self/fd/", descriptor) }

func (r *request) open(path string, flags int) {
	const kept = unix.O_ACCMODE | unix.O_CREAT | unix.O_EXCL | unix.O_TRUNC | unix.O_APPEND
	switch {
	case flags&unix.O_TMPFILE == unix.O_TMPFILE && path == temporary:
		name := fmt.Sprint(".tmp-", r.id) // not every file system has O_TMPFILE
		descriptor, err := r.scratch.open(name, flags&kept|unix.O_CREAT|unix.O_EXCL)
		if err == nil {
			_ = unix.Unlinkat(r.scratch.descriptor, name, 0) // or it goes with the folder
		}
		r.finishOpen(descriptor, flags, err)
	case flags&(unix.O_NOFOLLOW|unix.O_EXCL) != 0 && isSharedMemory(path):
		name, _ := r.scratch.nameOf(path)
		descriptor, err := r.scratch.open(name, flags&kept|unix.O_NOFOLLOW|unix.O_NONBLOCK)
		r.finishOpen(descriptor, flags, err)
	default:
		if r.isKeptFrom(path, flags) {
			r.refused = "it tried to use " + path
		}
		r.leaveToKernel()
	}
}

func (r *request) finishOpen(descriptor, flags int, err error) {
	if err != nil {
		r.finish(err)
		return
	}
	defer closeAll(descriptor)
	number, err := r.give(descriptor, -1, flags)
	if err != nil {
		r.finish(err)
		return
	}
	r.reply(response{value: int64(number)})
}

// systemFolders hold what runtimes look at by themselves, and do without.
var systemFolders = []string{"/dev", "/etc", "/proc", "/run", "/sys", "/usr", "/var/cache", "/var/lib", "/var/run"}

func isWithin(path string, folders ...string) bool {
	holds := func(folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }
	return slices.ContainsFunc(folders, holds)
}

// isKeptFrom reports whether only the sandbox keeps the program from opening a path. It leaves out
// what the program is given to read, where runtimes try to keep caches, and do without them.
func (s *supervisor) isKeptFrom(path string, flags int) bool {
	isExpected := func(path string) bool { return isWithin(path, systemFolders...) || isWithin(path, s.given...) }
	switch {
	case path == "/dev/tty":
		return flags&(unix.O_NONBLOCK|unix.O_NOCTTY) == 0 // with those, bash and getpass only look for a terminal
	case isSharedMemory(path):
		return true
	case path == "" || isExpected(path) || isExpected(resolved(path)):
		return false
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return flags&unix.O_CREAT != 0 && unix.Access(filepath.Dir(path), unix.W_OK) == nil
	case flags&unix.O_ACCMODE == unix.O_RDONLY:
		return info.Mode().IsRegular() && unix.Access(path, unix.R_OK) == nil
	}
	return unix.Access(path, unix.W_OK) == nil
}

func (r *request) unlink(path string) {
	if !isSharedMemory(path) {
		r.leaveToKernel()
		return
	}
	name, _ := r.scratch.nameOf(path)
	r.finish(unix.Unlinkat(r.scratch.descriptor, name, 0))
}

func link(fromFolder int, from string, toFolder int, to string) error {
	return unix.Linkat(fromFolder, from, toFolder, to, 0)
}

// move links or renames a file. Neither follows a link in the last part of a path.
func (r *request) move(call func(int, string, int, string) error, fromPath, toPath string) {
	from, fromInside := r.scratch.nameOf(fromPath)
	to, toInside := r.scratch.nameOf(toPath)
	if !fromInside || !toInside {
		r.leaveToKernel()
		return
	}
	fromFolder, errFrom := r.scratch.openParent(from)
	toFolder, errTo := r.scratch.openParent(to)
	defer closeAll(fromFolder, toFolder)
	if err := errors.Join(errFrom, errTo); err != nil {
		r.finish(err)
		return
	}
	r.finish(call(fromFolder, filepath.Base(from), toFolder, filepath.Base(to)))
}

func (r *request) chmod(path string, mode int) {
	r.change(path, func(file string) error { return unix.Chmod(file, uint32(mode&0o777)) })
}

func (r *request) truncate(path string, size int64) {
	r.change(path, func(file string) error { return unix.Truncate(file, size) })
}

// setTimes answers utimensat. With no path, that call concerns its descriptor, and with no times, it sets the present.
func (r *request) setTimes() {
	path := r.pathAt(0)
	if r.args[1] == 0 {
		path = r.pathOf(r.integer(0))
	}
	times := []unix.Timespec{{Nsec: unix.UTIME_NOW}, {Nsec: unix.UTIME_NOW}}
	if r.args[2] != 0 {
		if _, err := binary.Decode(r.memory(2, binary.Size(times)), binary.NativeEndian, times); err != nil {
			r.finish(unix.EFAULT)
			return
		}
	}
	r.change(path, func(file string) error { return unix.UtimesNano(file, times) })
}

// change makes a change that Landlock does not guard, but only to what is in the scratch folder.
func (r *request) change(path string, apply func(file string) error) {
	name, inside := r.scratch.nameOf(path)
	if !inside {
		r.finish(unix.EPERM)
		return
	}
	file, err := r.scratch.open(name, unix.O_PATH)
	if err != nil {
		r.finish(err)
		return
	}
	defer closeAll(file)
	if r.scratch.is(file) { // its mode keeps other users out, and lets the watch in
		r.finish(unix.EPERM)
		return
	}
	r.finish(apply(throughProc(file)))
}

// is reports whether a descriptor is of the folder itself, or may be.
func (f scratchFolder) is(descriptor int) bool {
	var folder, other unix.Stat_t
	err := errors.Join(unix.Fstat(f.descriptor, &folder), unix.Fstat(descriptor, &other))
	return err != nil || folder.Ino == other.Ino
}
