// Package draw writes boards, for people and for programs.
package draw

import (
	"encoding/binary"
	"io"
	"slices"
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
func Columns(w io.Writer) Sheet { return &columns{w: w} }

type columns struct {
	w    io.Writer
	line []byte
}

func (c *columns) Add(b solvers.Board) error {
	line := c.line[:0]
	if len(b) <= 100 {
		line = appendSmall(line, b)
	} else {
		for _, col := range b {
			line = append(strconv.AppendInt(line, int64(col), 10), ' ')
		}
	}
	line = append(line[:max(len(line)-1, 0)], '\n')
	c.line = line
	_, err := c.w.Write(line)
	return err
}

// appendSmall appends columns below 100, each with a space. Whether one has two
// digits is a coin toss to the processor, so it takes no branch on that: it
// writes four bytes, and moves on by the two or three that count.
func appendSmall(line []byte, b solvers.Board) []byte {
	at := len(line)
	line = slices.Grow(line, 3*len(b)+1)[:at+3*len(b)+1]
	for _, col := range b {
		tens := uint32(uint8(col) / 10)
		text := ('0' + tens) | ('0'+uint32(col)-10*tens)<<8 | ' '<<16
		short := (tens - 1) >> 31 // 1 if there are no tens
		binary.LittleEndian.PutUint32(line[at:], text>>(8*short))
		at += 3 - int(short)
	}
	return line[:at]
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
