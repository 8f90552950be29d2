package plan

import (
	"fmt"
	"strings"
)

const (
	// lastNested is the largest board on which nested loops beat packed boards.
	// Below it the whole search is too short to fill a batch.
	lastNested = 8

	// packedRows is how many of the last rows are packed. They hold most of a
	// search, and the columns of all but one fit a word, at five bits each.
	packedRows = 12

	wordBits = 64
)

// A Size is the plan of the unrolled variant for one size of board.
type Size struct {
	N       int
	Loops   Loops   // if there are no steps
	Packing Packing // if there are
	Steps   []Step  // from the first packed row to the last but one
}

// Packs reports whether the size is searched with packed boards, and not with nested loops.
func (s Size) Packs() bool { return len(s.Steps) > 0 }

// A Packing lays the free squares of several rows side by side in a word, each
// in a field. The last rows of the board are in word 0, and within a word the
// earlier row has the lower field. Sizes with equal packings share their masks.
type Packing struct {
	MaxN        int // the largest board that fits the fields
	FieldBits   int
	RowsPerWord int
}

// Guarded reports whether each field has a bit to spare, which halves the work
// of finding an empty one.
func (p Packing) Guarded() bool { return p.FieldBits > p.MaxN }

// A Step places a queen in the first of the rows that a packed board has left.
type Step struct {
	Packing
	Left    int    // rows, with this one
	Words   int    // that the board takes; this row is in the last of them
	ThisRow uint64 // its field
	Below   []Word // the board that is left afterwards
}

// A Shape is what the code of a step depends on. Its masks are in a table.
type Shape struct {
	Words   int  // that the board takes
	Shrinks bool // the row is alone in the last word, so the new board takes one less
	Guarded bool
}

// Shape returns the code that the step needs.
func (s Step) Shape() Shape { return Shape{s.Words, len(s.Below) < s.Words, s.Guarded()} }

// A Word has the lowest and the highest bit of each field that holds a row.
type Word struct{ Lows, Highs uint64 }

// Unrolled plans one size.
func Unrolled(n int) Size {
	if n <= lastNested {
		return Size{N: n, Loops: Nested(n)}
	}
	s := Size{N: n, Packing: pack(n)}
	for left := min(n, packedRows); left > 1; left-- {
		s.Steps = append(s.Steps, s.Packing.step(left))
	}
	return s
}

// Narrower returns the packing that has the same fields for one column less, if there
// is one. Its fields have a spare bit where those of p have none.
func (p Packing) Narrower() (_ Packing, ok bool) {
	narrower := pack(p.MaxN - 1)
	return narrower, !p.Guarded() && narrower.FieldBits == p.FieldBits
}

// pack puts as many rows in a word as fit, and widens their fields to fill it.
func pack(n int) Packing {
	rows := wordBits / n
	field := wordBits / rows
	return Packing{MaxN: max(n, field-1), FieldBits: field, RowsPerWord: rows}
}

// place returns the word and the lowest bit of the row that has left-1 rows below it.
func (p Packing) place(left int) (word, bit int) {
	return (left - 1) / p.RowsPerWord, (p.RowsPerWord - 1 - (left-1)%p.RowsPerWord) * p.FieldBits
}

func (p Packing) step(left int) Step {
	word, bit := p.place(left)
	s := Step{Packing: p, Left: left, Words: word + 1, ThisRow: (1<<p.FieldBits - 1) << bit}
	for below := 1; below < left; below++ {
		word, bit := p.place(below)
		if word == len(s.Below) {
			s.Below = append(s.Below, Word{})
		}
		s.Below[word].Lows |= 1 << bit
		s.Below[word].Highs |= 1 << (bit + p.FieldBits - 1)
	}
	return s
}

func (s Size) String() string {
	if !s.Packs() {
		return s.Loops.String()
	}
	var words []string
	for _, step := range s.Steps {
		words = append(words, fmt.Sprint(step.Words))
	}
	return fmt.Sprintf("n = %d: the last %d rows packed %d to a word, in the %d-bit fields of n = %d; words by row: %s",
		s.N, s.Steps[0].Left, s.Packing.RowsPerWord, s.Packing.FieldBits, s.Packing.MaxN, strings.Join(words, " "))
}
