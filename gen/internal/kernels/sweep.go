package kernels

import (
	"fmt"

	"github.com/queens/queens/gen/internal/plan"
	"github.com/queens/queens/gen/internal/vec"
)

// The layout of the sweep driver's stacks. A driver that differs does not compile.
const (
	colsField = iota
	leftField
	rightField
	freeField
	maskFields
	pathFields = 3
	stackRoom  = 1056
	maxLanes   = 32
)

// What the driver gives a sweep.
const (
	givenOpen = iota
	givenPlace
	givenLater
	laterRows = 2
)

// Sweep returns the given kernels, such as narrow0.
func Sweep(sweeps []plan.Sweep) (all []Kernel) {
	for _, p := range sweeps {
		lane := vec.Lane32
		if p.Narrow {
			lane = vec.Lane16
		}
		const parameters = "(from, to *[%d][%d]uint%d, first, end, top int, given *[%d][%d]uint%[3]d)"
		signature := fmt.Sprintf(parameters+" (fromSize, toSize int)",
			maskFields+pathFields, stackRoom, 8*lane, givenLater+2*laterRows, maxLanes)
		all = append(all, Kernel{p.Name(), signature, func(m vec.Machine) { sweep(m, lane, p.PathWords) }, eachSet})
	}
	return all
}

// boards are a vector for each field in use.
type boards []vec.Vector

// A sweeper writes the steps of one sweep.
type sweeper struct {
	vec.Machine
	lane        vec.Lane
	fields      int
	open, place vec.Operand
	freeLater   []func(attacked vec.Vector) vec.Vector // for each later row; never zero off the board
}

func sweep(m vec.Machine, lane vec.Lane, pathWords int) {
	size := m.Size(lane)
	from, givens, zeros := m.Param("from"), m.Param("given"), m.Zeros(size)
	to, i, end, top, kept := m.Param("to"), m.Param("first"), m.Param("end"), m.Param("top"), m.Param("first")
	s, nonZero, keep := newSweeper(m, lane, pathWords, givens), m.NonZero(lane), m.CopyingKeeper(lane)

	m.Comment("The lanes past the last board get no free square.")
	m.Store(s.list(from, freeField).Item(lane, end), zeros)
	vec.DoWhile(m, "boards", i, end, func() {
		old, queen := s.takeSquare(from, i)
		staying := nonZero(old[freeField])
		putBack := func() { keep(staying, kept, s.onto(from, old)...) }
		late := m.ChoosesSlowly() && s.fields == maskFields // paths would need too many registers
		if !late {
			putBack()
		}
		next := s.placeQueen(old, queen)
		goingOn := nonZero(s.leastFree(next, queen))
		if late {
			putBack()
		}
		keep(goingOn, top, s.onto(to, next)...)
		m.Advance(i, size/int(lane))
	})
	m.Return(kept, top)
}

func newSweeper(m vec.Machine, lane vec.Lane, pathWords int, givens vec.Word) sweeper {
	given := func(row int) vec.Operand { return m.Uniform(vec.At(givens, row*maxLanes*int(lane))) }
	s := sweeper{Machine: m, lane: lane, fields: maskFields + pathWords, open: given(givenOpen)}
	if pathWords > 0 {
		s.place = given(givenPlace)
	}
	for later := range laterRows {
		s.freeLater = append(s.freeLater, m.Remainder(given(givenLater+2*later), given(givenLater+2*later+1)))
	}
	return s
}

// list returns one field of all the boards of a stack.
func (s sweeper) list(stack vec.Word, field int) vec.Mem {
	return vec.At(stack, field*stackRoom*int(s.lane))
}

func (s sweeper) onto(stack vec.Word, b boards) (items []vec.Item) {
	for field, lanes := range b {
		items = append(items, vec.Item{List: s.list(stack, field), Lanes: lanes})
	}
	return items
}

// takeSquare reads the boards at i, less the lowest free square of each.
func (s sweeper) takeSquare(stack, i vec.Word) (b boards, queen vec.Vector) {
	for field := range s.fields {
		b = append(b, s.Load(s.Size(s.lane), s.list(stack, field).Item(s.lane, i)))
	}
	s.Comment("Take each board's lowest free square.")
	queen = s.Lowest(s.lane, b[freeField])
	b[freeField] = s.Xor(b[freeField], queen)
	return b, queen
}

// placeQueen returns the boards of the next row.
func (s sweeper) placeQueen(b boards, queen vec.Vector) boards {
	s.Comment("Put a queen there.")
	cols := s.Or(b[colsField], queen)
	left, right := s.downARow(s.Or(b[leftField], queen), s.Or(b[rightField], queen))
	free := s.AndNot(s.open, s.Or(s.Or(cols, left), right))
	next := append(boards{cols, left, right, free}, b[maskFields:]...)
	if last := len(next) - 1; last >= maskFields {
		next[last] = s.Or(next[last], s.inPlace(s.BitNumbers(s.lane, queen)))
	}
	return next
}

// inPlace moves a column to its bits of a path. Not every set can shift lanes of 16 bits by a vector.
func (s sweeper) inPlace(column vec.Vector) vec.Vector {
	if s.lane == vec.Lane16 {
		return s.Multiply16(column, s.place)
	}
	return s.ShiftEach32(column, s.place)
}

func (s sweeper) downARow(left, right vec.Vector) (_, _ vec.Vector) {
	return s.ShiftRight(s.lane, left, 1), s.Add(s.lane, right, right)
}

// leastFree is zero where there was no queen, or one of the next rows has no free square.
func (s sweeper) leastFree(b boards, queen vec.Vector) vec.Vector {
	s.Comment("Each of the next rows needs a free square.")
	least, left, right := s.Min(s.lane, queen, b[freeField]), b[leftField], b[rightField]
	for _, free := range s.freeLater {
		left, right = s.downARow(left, right)
		least = s.Min(s.lane, free(s.Or(s.Or(b[colsField], left), right)), least)
	}
	return least
}
