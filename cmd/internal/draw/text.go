// Package draw writes boards, for people and for programs.
package draw

import (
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

// Columns prints a board on each line, as its columns apart by spaces.
func Columns(w io.Writer) Sheet {
	c := &columns{w: w}
	for col := range c.small {
		text := append(strconv.AppendInt(nil, int64(col), 10), ' ', 0, 0)
		c.small[col] = smallColumn{[4]byte(text), uint8(len(text) - 2)}
	}
	return c
}

type columns struct {
	w     io.Writer
	small [64]smallColumn
	short [256 + 4]byte // the line of a board that has only small columns
	long  []byte
}

// A smallColumn is a column's text, with its space.
type smallColumn struct {
	text   [4]byte
	length uint8
}

func (c *columns) Add(b solvers.Board) error {
	var line []byte
	if len(b) <= len(c.small) {
		// Whether a column has two digits is a coin toss to the processor. This
		// takes no branch on it: it writes four bytes, and moves on by those that count.
		var at uint8
		for _, col := range b {
			s := &c.small[uint(col)%uint(len(c.small))]
			*(*[4]byte)(c.short[at:]) = s.text
			at += s.length
		}
		line = c.short[:at]
	} else {
		line = c.long[:0]
		for _, col := range b {
			line = append(strconv.AppendInt(line, int64(col), 10), ' ')
		}
		c.long = line
	}
	_, err := c.w.Write(append(line[:max(len(line)-1, 0)], '\n'))
	return err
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
