//go:build !unix

package checkpoint

import (
	"os"

	"github.com/gofrs/flock"
)

// lock locks a file beside the checkpoint. On Windows, a lock on that itself would bar our own reads.
func lock(file *os.File) (unlock func() error, err error) {
	beside := flock.New(file.Name()+".lock", flock.SetFlag(os.O_RDWR|os.O_CREATE))
	locked, err := beside.TryLock()
	if err == nil && !locked {
		err = errLocked
	}
	return beside.Unlock, err
}

// truncate goes by name, since Windows cannot truncate through a handle that appends.
func truncate(file *os.File, size int64) error { return os.Truncate(file.Name(), size) }
