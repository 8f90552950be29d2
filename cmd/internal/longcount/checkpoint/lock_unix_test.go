//go:build unix

package checkpoint

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	firstRelease "github.com/gofrs/flock"

	"github.com/queens/queens/solvers"
)

func openSmall(t *testing.T, path string, note Note) (*File, error) {
	t.Helper()
	return Open(path, newCount(t, solvers.Problem{N: 8}), note)
}

func TestLockExcludesTheFirstRelease(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count.ckpt")
	theirs := firstRelease.New(path, firstRelease.SetFlag(os.O_RDWR|os.O_CREATE))
	ours, err := openSmall(t, path, t.Errorf)
	if err != nil {
		t.Fatal(err)
	}
	if locked, err := theirs.TryLock(); locked || err != nil {
		t.Fatalf("it locked our file: %v", err)
	}
	if err := errors.Join(ours.Close(), theirs.Lock()); err != nil {
		t.Fatal(err)
	}
	_, err = openSmall(t, path, t.Errorf)
	wantError(t, errors.Join(err, theirs.Unlock()), "another process is using it")
}

func TestFileSystemWithoutLocks(t *testing.T) {
	defer func() { flock = syscall.Flock }()
	for _, refusal := range []error{syscall.ENOLCK, enotsupp, syscall.EOPNOTSUPP, syscall.ENOSYS} {
		locked, warned := -1, false
		flock = func(fd, _ int) error {
			locked = fd
			return refusal
		}
		f, err := openSmall(t, filepath.Join(t.TempDir(), "count.ckpt"), func(string, ...any) { warned = true })
		if err != nil || !warned {
			t.Fatalf("%v: got %v, warned %v", refusal, err, warned)
		}
		if file, ok := f.disk.(*os.File); !ok || int(file.Fd()) != locked {
			t.Error("the lock is not on the descriptor that is written")
		}
		if err := f.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
