//go:build unix

package checkpoint

import (
	"errors"
	"os"
	"syscall"
)

// flock is the system's call. Tests put in that of a file system without locks.
var flock = syscall.Flock

// enotsupp is Linux's own "not supported", which its NFS client lets out.
const enotsupp = syscall.Errno(524)

// lock locks the very descriptor that is written, until that is closed: on SMB, a lock
// forbids reads and writes through any other. Every release takes this kind of lock.
func lock(file *os.File) (unlock func() error, err error) {
	err = flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	switch {
	case errors.Is(err, syscall.EWOULDBLOCK):
		err = errLocked
	case errors.Is(err, syscall.ENOLCK), errors.Is(err, enotsupp):
		err = errors.ErrUnsupported
	}
	return func() error { return nil }, err
}

func truncate(file *os.File, size int64) error { return file.Truncate(size) }
