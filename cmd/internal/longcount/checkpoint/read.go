package checkpoint

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	magic   = "queens checkpoint "
	version = 1

	// maxLine is far above the longest header, which names each square of a 32 by 32 board twice.
	maxLine = 64 << 10
)

// unusable marks a file that cannot be opened, or is no checkpoint of the count.
type unusable struct{ error }

func (e unusable) Unwrap() error { return e.error }

// BadInput tells a command that the fault is not in the work.
func (unusable) BadInput() {}

func unusablef(format string, args ...any) error { return unusable{fmt.Errorf(format, args...)} }

// A Note tells the user something that does not stop the work.
type Note func(format string, args ...any)

// opening returns the two lines that start a file for c.
func (c *Count) opening() string { return magic + strconv.Itoa(version) + "\n" + c.Header() + "\n" }

// A reader goes through the lines of a checkpoint.
type reader struct {
	path   string
	in     *bufio.Reader
	err    error // of a failed read
	line   int   // the number of the last line read
	offset int64 // where the next line starts
	ended  bool  // the last line read had its line end
}

func newReader(path string, in io.Reader) *reader {
	return &reader{path: path, in: bufio.NewReaderSize(in, maxLine)}
}

// next returns a line without the space around it. One that is too long is cut short.
func (r *reader) next() (string, bool) {
	piece, err := r.in.ReadSlice('\n')
	if len(piece) == 0 && errors.Is(err, io.EOF) {
		return "", false
	}
	text := strings.TrimSpace(string(piece))
	r.offset += int64(len(piece))
	for errors.Is(err, bufio.ErrBufferFull) {
		piece, err = r.in.ReadSlice('\n')
		r.offset += int64(len(piece))
	}
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = err
		return "", false
	}
	r.line++
	r.ended = err == nil
	return text, true
}

// refuse returns the error for a file that cannot be used.
func (r *reader) refuse(reason error) error {
	if r.err != nil {
		return unusable{r.err}
	}
	return unusablef("%s: %w", r.path, reason)
}

// header reads the opening lines.
func (r *reader) header() (header, error) {
	// Looking ahead spares reading all of a large file that has no lines.
	switch start, err := r.in.Peek(2 * len(magic)); {
	case err != nil && !errors.Is(err, io.EOF):
		return header{}, unusable{err}
	case len(start) == 0:
		return header{}, r.refuse(errors.New("it is empty"))
	case !strings.Contains(string(start), magic):
		return header{}, r.refuse(errNoCheckpoint)
	}
	first, _ := r.next()
	if err := checkVersion(first); err != nil {
		return header{}, r.refuse(err)
	}
	second, _ := r.next()
	h, err := parseHeader(second)
	if err != nil {
		return h, r.refuse(fmt.Errorf("line 2: %w", err))
	}
	return h, nil
}

func checkVersion(firstLine string) error {
	text, ok := strings.CutPrefix(strings.TrimPrefix(firstLine, "\ufeff"), magic)
	switch found, err := strconv.Atoi(text); {
	case !ok:
		return errNoCheckpoint
	case err != nil:
		return fmt.Errorf("line 1 is damaged: %.20q is no format version", text)
	case found != version:
		return fmt.Errorf("its format version %q is unknown to this release, which reads version %d: use a newer one",
			text, version)
	}
	return nil
}

var errNoCheckpoint = errors.New("it is not a checkpoint of queens")

// records hands each sound record after the header to add, and enters the
// shards in l. It returns the length of the file without a torn last line.
//
// A damaged line costs only its own batch, which then counts as not done.
func (r *reader) records(l *Ledger, note Note, add func(Record) error) (kept int64, err error) {
	damaged, firstDamaged := 0, 0
	for kept = r.offset; ; kept = r.offset {
		line, more := r.next()
		if !more {
			break
		}
		if record, ok := l.count.ParseRecord(line); ok {
			if err := add(record); err != nil {
				return 0, err
			}
		} else if shard, ok := parseShardLine(l.count.seed, line); ok {
			l.addShard(shard)
		} else if !r.ended {
			r.ended = true // as the line before it did
			break
		} else if line != "" {
			damaged++
			firstDamaged = cmp.Or(firstDamaged, r.line)
		}
	}
	switch {
	case r.err != nil:
		return 0, unusable{r.err}
	case damaged == 1:
		note("%s: ignoring line %d, which is damaged", r.path, firstDamaged)
	case damaged > 1:
		note("%s: ignoring %d damaged lines, the first at line %d", r.path, damaged, firstDamaged)
	}
	return kept, nil
}
