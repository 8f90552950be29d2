package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
)

// NewScratch makes a folder in parent, or among the temporary files if that is empty.
// Its path is absolute and has no links, so it holds in any working folder and in any rule.
// A folder among the temporary files is removed even if this process is killed, except on Windows.
func NewScratch(parent, prefix string) (string, error) {
	if parent != "" {
		return os.MkdirTemp(parent, prefix)
	}
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(resolved(parent), prefix)
	if err == nil {
		keepFolder(dir)
	}
	return dir, err
}

// resolved follows the links in a path, if it exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// RemoveScratch removes a scratch folder, whatever modes a program gave to the folders in it.
func RemoveScratch(dir string) {
	removeTree(dir)
	forgetFolder(dir)
}

func removeTree(dir string) {
	if os.RemoveAll(dir) != nil {
		_ = os.Chmod(dir, 0o700) // a program that is not confined can close the folder itself
		walk(dir, func(fs.FileInfo) bool { return true })
		_ = os.RemoveAll(dir) // nothing depends on what stays
	}
}

// folderSize adds up the files in a folder, and stops at limit. Each counts for a block at least.
func folderSize(dir string, limit int64) (size int64) {
	const block = 4 << 10
	walk(dir, func(info fs.FileInfo) bool {
		size += max(info.Size(), block)
		return size < limit
	})
	return size
}

// walk visits all that is in a folder, until visit returns false. A program may be changing the
// folder, so walk never leaves it, and it opens up the folders that were made unreadable.
func walk(dir string, visit func(fs.FileInfo) bool) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }() // it was only read
	walkRoot(root, visit)
}

func walkRoot(root *os.Root, visit func(fs.FileInfo) bool) bool {
	entries, _ := fs.ReadDir(root.FS(), ".") // what has vanished takes no room
	for _, entry := range entries {
		info, err := root.Lstat(entry.Name())
		if err != nil {
			continue
		}
		if !visit(info) {
			return false
		}
		if !info.IsDir() {
			continue
		}
		const owner = 0o700
		if info.Mode()&owner != owner {
			_ = root.Chmod(entry.Name(), owner) // or it cannot be opened below
		}
		if below, err := root.OpenRoot(entry.Name()); err == nil {
			more := walkRoot(below, visit)
			_ = below.Close() // it was only read
			if !more {
				return false
			}
		}
	}
	return true
}
