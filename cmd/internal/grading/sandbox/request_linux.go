package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// A request is one call that waits for its supervisor.
type request struct {
	*supervisor
	notice
}

// notice is struct seccomp_notif of <linux/seccomp.h>.
type notice struct {
	id     uint64
	thread uint32
	_      uint32
	call   int32
	_      uint32
	_      uint64
	args   [6]uint64
}

// response is struct seccomp_notif_resp.
type response struct {
	id    uint64
	value int64
	errno int32
	flags uint32
}

// addition is struct seccomp_notif_addfd.
type addition struct {
	id                              uint64
	flags, source, target, newFlags uint32
}

// answer replies to the request, or sees to it that a reply will follow.
func (r *request) answer() {
	processor, _ := arch.GetInfo("") // without it, there would be no filter
	switch processor.SyscallNumbers[int(r.call)] {
	case "open":
		r.open(r.path(0), r.integer(1))
	case "openat":
		r.open(r.pathAt(0), r.integer(2))
	case "unlink":
		r.unlink(r.path(0))
	case "unlinkat":
		r.unlink(r.pathAt(0))
	case "link":
		r.move(link, r.path(0), r.path(1))
	case "linkat":
		r.move(link, r.pathAt(0), r.pathAt(2))
	case "rename":
		r.move(unix.Renameat, r.path(0), r.path(1))
	case "renameat", "renameat2":
		r.move(unix.Renameat, r.pathAt(0), r.pathAt(2))
	case "chmod":
		r.chmod(r.path(0), r.integer(1))
	case "fchmod":
		r.chmod(r.pathOf(r.integer(0)), r.integer(1))
	case "fchmodat":
		r.chmod(r.pathAt(0), r.integer(2))
	case "truncate":
		r.truncate(r.path(0), int64(r.args[1]))
	case "utimensat":
		r.setTimes()
	case "socket":
		r.giveLocalSocket()
	case "shmget", "semget", "msgget":
		r.refused = "it tried to use System V IPC"
		r.finish(unix.ENOSYS)
	case "bind":
		r.bind()
	case "connect":
		r.connect()
	case "kill", "tkill", "tgkill", "sched_setaffinity":
		r.actOnProcess(r.integer(0))
	default:
		r.finish(unix.ENOSYS)
	}
}

// actOnProcess lets a call go on if its target is in the group. The caller cannot change a number that it has passed.
func (r *request) actOnProcess(target int) {
	group, err := unix.Getpgid(target)
	switch {
	case target <= 0:
		r.finish(unix.EPERM)
	case err != nil:
		r.finish(err)
	case group != r.leader:
		r.finish(unix.EPERM)
	default:
		r.leaveToKernel()
	}
}

func (r *request) integer(argument int) int { return int(int32(r.args[argument])) }

// inProc returns the path of an entry in the caller's folder of /proc.
func (r *request) inProc(entry string) string { return fmt.Sprintf("/proc/%d/%s", r.thread, entry) }

// isPending reports whether the caller still waits, so that its number has not gone to another process.
func (r *request) isPending() bool {
	_, err := r.control(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&r.id))
	return err == nil
}

// memory returns what can be read of so many bytes at the address in an argument.
func (r *request) memory(argument, size int) []byte {
	file, err := os.Open(r.inProc("mem"))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	if !r.isPending() {
		return nil
	}
	data := make([]byte, size)
	read, _ := file.ReadAt(data, int64(r.args[argument])) // it may end at a page that is not mapped
	return data[:read]
}

// path returns an argument as an absolute path. Like the other paths here, it is empty if it cannot be known.
func (r *request) path(argument int) string { return r.absolute(unix.AT_FDCWD, r.text(argument)) }

// pathAt takes a folder's descriptor from one argument, and a path from the next.
func (r *request) pathAt(argument int) string {
	return r.absolute(r.integer(argument), r.text(argument+1))
}

func (r *request) text(argument int) string {
	text, _, ended := bytes.Cut(r.memory(argument, unix.PathMax), []byte{0})
	if !ended {
		return ""
	}
	return string(text)
}

func (r *request) absolute(folder int, path string) string {
	switch {
	case path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	if start := r.pathOf(folder); start != "" {
		return filepath.Join(start, path)
	}
	return ""
}

// pathOf returns the path that one of the caller's descriptors has.
func (r *request) pathOf(descriptor int) string {
	entry := fmt.Sprint("fd/", descriptor)
	if descriptor == unix.AT_FDCWD {
		entry = "cwd"
	}
	path, _ := os.Readlink(r.inProc(entry))
	return path
}

func (r *request) reply(answer response) {
	answer.id = r.id
	_, _ = r.control(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&answer)) // the caller may have been killed
}

// leaveToKernel lets the call go on, under Landlock.
func (r *request) leaveToKernel() { r.reply(response{flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}) }

// finish ends the call with an error of the system, or with nil.
func (r *request) finish(err error) {
	errno, known := errors.AsType[unix.Errno](err)
	if err != nil && !known {
		errno = unix.EIO
	}
	r.reply(response{errno: -int32(errno)})
}

// give copies a descriptor to the caller, and returns its number there.
// Of the flags of open(2), it heeds O_CLOEXEC. The copy takes the place of target, unless that is negative.
func (r *request) give(descriptor, target, flags int) (int, error) {
	add := addition{id: r.id, source: uint32(descriptor), newFlags: uint32(flags & unix.O_CLOEXEC)}
	if target >= 0 {
		add.flags, add.target = unix.SECCOMP_ADDFD_FLAG_SETFD, uint32(target)
	}
	return r.control(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&add))
}
