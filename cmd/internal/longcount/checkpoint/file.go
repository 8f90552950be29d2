package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	writeGap = 20 * time.Millisecond // the least time between writes: what a killed process can lose
	syncGap  = time.Second           // the time between syncs: what a power cut can lose
)

// A File is a checkpoint that is open for adding to, and locked against other
// processes. Its Ledger must not be read while another goroutine calls Add.
type File struct {
	*Ledger
	path   string
	unlock func() error
	disk   disk
	wake   chan struct{} // tells the writer that lines wait

	mu      sync.Mutex // guards waiting, and the ledger within Add
	waiting []byte
}

// A disk takes the lines of a file. Tests put in one that fills up.
type disk interface {
	io.WriteCloser
	Sync() error
}

// Open resumes the checkpoint of c at path, or starts one. A file that it
// refuses is left as it was. The caller must call Close.
func Open(path string, c *Count, note Note) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, unusablef("%s: it is not a plain file", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, unusable{err}
	}
	f := &File{Ledger: newLedger(c), path: path, disk: file, wake: make(chan struct{}, 1)}
	err = f.lock(file, note)
	if err == nil {
		err = f.load(file, note)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) lock(file *os.File, note Note) (err error) {
	f.unlock, err = lock(file)
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		// Some cluster file systems have no locks. Two writers would waste time, but not miscount.
		note("%s: this file system has no locks, so see that no other process uses the file", f.path)
	case errors.Is(err, errLocked):
		return unusablef("%s: %w", f.path, err)
	case err != nil:
		return unusablef("%s: locking it: %w", f.path, err)
	}
	return nil
}

var errLocked = errors.New("another process is using it")

// load reads the file, and leaves it ready for a new line.
func (f *File) load(file *os.File, note Note) error {
	r := newReader(f.path, file)
	opening := f.count.opening()
	// A crash as the file was made leaves part of the opening, or nothing.
	start, err := r.in.Peek(len(opening))
	if errors.Is(err, io.EOF) && strings.HasPrefix(opening, string(start)) {
		f.waiting = []byte(opening[len(start):])
		return f.write()
	}
	h, err := r.header()
	if err != nil {
		return err
	}
	if err := f.count.accept(h); err != nil {
		return r.refuse(err)
	}
	kept, err := r.records(f.Ledger, note, func(record Record) error {
		if _, err := f.add(record); err != nil {
			return fmt.Errorf("%s: line %d: %w: delete both lines to have it counted again", f.path, r.line, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if !r.ended {
		f.waiting = []byte("\n")
	}
	if kept < r.offset {
		return truncate(file, kept)
	}
	return nil
}

// Close releases the file. It writes nothing: Keep has done that.
func (f *File) Close() error { return errors.Join(f.disk.Close(), f.unlock()) }

// Add enters a record, unless it is there already. Call it within Keep.
// It is safe for concurrent use, and never waits for the disk.
func (f *File) Add(r Record) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	isNew, err := f.add(r)
	if isNew {
		f.queue(f.count.FormatRecord(r))
	}
	return err
}

func (f *File) queue(line string) {
	f.waiting = append(append(f.waiting, line...), '\n')
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// StoredIsSafe is the advice for a disk that has failed.
const StoredIsSafe = "what was stored is safe: fix the cause and run the same command again"

// Keep calls work, and stores what it adds. If the disk fails, the context of
// work ends. All is on the disk when Keep returns, even if work failed.
func (f *File) Keep(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stop, stored := make(chan struct{}), make(chan error)
	go func() {
		err := f.store(stop)
		cancel()
		stored <- err
	}()
	workErr := work(ctx)
	close(stop)
	if err := <-stored; err != nil {
		return fmt.Errorf("%w (%s)", err, StoredIsSafe)
	}
	return workErr
}

// store writes and syncs in groups until stop closes. It gives up at the first
// error, so that a torn line can only be the last.
func (f *File) store(stop <-chan struct{}) (err error) {
	syncFolder(filepath.Dir(f.path))
	var gapEnds, syncDue <-chan time.Time
	for wake := f.wake; err == nil; {
		select {
		case <-wake:
			err = f.write()
			wake, gapEnds = nil, time.After(writeGap)
			if syncDue == nil {
				syncDue = time.After(syncGap)
			}
		case <-gapEnds:
			wake = f.wake
		case <-syncDue:
			err, syncDue = f.disk.Sync(), nil
		case <-stop:
			if err := f.write(); err != nil {
				return err
			}
			return f.disk.Sync()
		}
	}
	return err
}

func (f *File) write() error {
	f.mu.Lock()
	lines := f.waiting
	f.waiting = nil
	f.mu.Unlock()
	if len(lines) == 0 {
		return nil
	}
	_, err := f.disk.Write(lines)
	return err
}

// syncFolder makes a new file's name outlast a power cut, where the system can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync() // Windows and some network file systems refuse
		_ = folder.Close()
	}
}
