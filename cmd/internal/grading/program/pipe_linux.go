package program

import (
	"os"

	"golang.org/x/sys/unix"
)

// bytesIn returns how much a pipe holds.
func bytesIn(pipe *os.File) (count int) {
	withDescriptor(pipe, func(fd int) { count, _ = unix.IoctlGetInt(fd, unix.TIOCINQ) })
	return count
}

// hasNoWriter reports whether a pipe is sure to end.
func hasNoWriter(pipe *os.File) (hungUp bool) {
	withDescriptor(pipe, func(fd int) {
		state := []unix.PollFd{{Fd: int32(fd)}}
		_, err := unix.Poll(state, 0)
		hungUp = err == nil && state[0].Revents&unix.POLLHUP != 0
	})
	return hungUp
}

// withDescriptor does nothing for a file that is closed.
func withDescriptor(file *os.File, use func(fd int)) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) })
	}
}
