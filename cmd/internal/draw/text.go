// Package draw writes boards, for people and for programs.
package draw

import (
	"encoding/binary"
	"io"
	"strconv"

	"github.com/queens/queens/solvers"
)

// A Sheet writes a series of boards in one format.
type Sheet interface {
	// Add writes the next board.
	Add(b solvers.Board) error

	// Close ends a series that is complete. It is not called after a failure,
	// so that a cut-off JSON or SVG file does not pass for a whole one.
	Close() error
}

// Columns prints a board on each line, as its columns with spaces between them.
func Columns(w io.Writer) Sheet { return &columns{w: w} }

// maxListed is the largest board that can be listed in bulk.
const maxListed = 32

type columns struct {
	w     io.Writer
	size  int                           // of the boards that pairs is filled for
	pairs [maxListed * maxListed]uint64 // the text of two columns and their spaces; its length is in the top byte
	short [256 + 8]byte                 // the line of a board up to maxListed
	long  []byte
}

func (c *columns) Add(b solvers.Board) error {
	if len(b) > maxListed {
		return c.addLarge(b)
	}
	_, err := c.w.Write(endLine(c.lineByPairs(b)))
	return err
}

// addLarge writes the line in pieces, so that a board of millions of rows needs no more memory.
func (c *columns) addLarge(b solvers.Board) error {
	const piece = 8192
	for ; len(b) > piece; b = b[piece:] {
		c.long = appendColumns(c.long[:0], b[:piece]...)
		if _, err := c.w.Write(c.long); err != nil {
			return err
		}
	}
	c.long = appendColumns(c.long[:0], b...)
	_, err := c.w.Write(endLine(c.long))
	return err
}

// endLine puts a line end in place of the space after the last column.
func endLine(line []byte) []byte { return append(line[:max(len(line)-1, 0)], '\n') }

func appendColumns(line []byte, cols ...int) []byte {
	for _, col := range cols {
		line = append(strconv.AppendInt(line, int64(col), 10), ' ')
	}
	return line
}

// lineByPairs is appendColumns for the boards that come by the million. Whether a
// column has two digits is not predictable. This takes no branch on
// that: it writes eight bytes for two columns, and moves on by those that count.
func (c *columns) lineByPairs(b solvers.Board) []byte {
	if c.size < len(b) {
		c.fillPairs(len(b))
	}
	var at uint8
	put := func(first, second int) {
		pair := c.pairs[uint(first*maxListed+second)%uint(len(c.pairs))]
		binary.LittleEndian.PutUint64(c.short[at:], pair)
		at += uint8(pair >> 56)
	}
	row := 0
	for ; row < len(b)-7; row += 8 {
		eight := (*[8]int)(b[row:])
		put(eight[0], eight[1])
		put(eight[2], eight[3])
		put(eight[4], eight[5])
		put(eight[6], eight[7])
	}
	for ; row < len(b)-1; row += 2 {
		put(b[row], b[row+1])
	}
	if row < len(b) { // the last column goes beside a 0, which is left out
		put(b[row], 0)
		at -= 2
	}
	return c.short[:at]
}

func (c *columns) fillPairs(size int) {
	c.size = size
	for first := range size {
		for second := range size {
			var text [8]byte
			text[7] = byte(len(appendColumns(text[:0], first, second)))
			c.pairs[first*maxListed+second] = binary.LittleEndian.Uint64(text[:])
		}
	}
}

func (*columns) Close() error { return nil }

// Grid prints row strings, with an empty line between boards.
func Grid(w io.Writer) Sheet {
	return &rowStrings{w: w, punctuation: punctuation{afterRow: "\n", betweenBoards: "\n"}}
}

// JSON prints one array of boards, each an array of row strings, a board on a line.
func JSON(w io.Writer) Sheet {
	return &rowStrings{w: w, punctuation: punctuation{
		start: "[", betweenBoards: ",\n", end: "]\n",
		beforeBoard: "[", betweenRows: ",", afterBoard: "]",
		beforeRow: `"`, afterRow: `"`,
	}}
}

type punctuation struct {
	start, betweenBoards, end            string
	beforeBoard, betweenRows, afterBoard string
	beforeRow, afterRow                  string
}

type rowStrings struct {
	punctuation
	w       io.Writer
	started bool
	dots    []byte // an empty row
	text    []byte
}

// chunk is the most text that waits for the end of a board: one of a million
// rows does not fit in memory.
const chunk = 64 << 10

func (r *rowStrings) Add(b solvers.Board) error {
	for len(r.dots) < len(b) {
		r.dots = append(r.dots, '.')
	}
	lead := r.betweenBoards
	if !r.started {
		lead, r.started = r.start, true
	}
	text := append(append(r.text[:0], lead...), r.beforeBoard...)
	for row, col := range b {
		if row > 0 {
			text = append(text, r.betweenRows...)
		}
		text = append(append(text, r.beforeRow...), r.dots[:len(b)]...)
		text[len(text)-len(b)+col] = 'Q'
		text = append(text, r.afterRow...)
		if len(text) > chunk {
			if _, err := r.w.Write(text); err != nil {
				return err
			}
			text = text[:0]
		}
	}
	text = append(text, r.afterBoard...)
	r.text = text
	_, err := r.w.Write(text)
	return err
}

func (r *rowStrings) Close() error {
	end := r.end
	if !r.started {
		end = r.start + end
	}
	_, err := io.WriteString(r.w, end)
	return err
}
