package kernels

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/queens/queens/gen/internal/plan"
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

// Sweep returns the given kernels, such as narrow0, in AVX2 and in AVX-512.
func Sweep(sweeps []plan.Sweep) (Assembly, error) {
	return assemble(func(a assembler) {
		for _, s := range sweeps {
			laneBytes := 4
			if s.Narrow {
				laneBytes = 2
			}
			vectors{a, false, laneBytes}.sweep(s)
			vectors{a, true, laneBytes}.sweep(s)
		}
	})
}

// A sweeper writes one sweep kernel.
type sweeper struct {
	vectors
	plan.Sweep
	from, givens reg.GPVirtual
	zero         reg.VecVirtual
}

func (v vectors) sweep(p plan.Sweep) {
	lane := fmt.Sprint("uint", 8*v.laneBytes)
	v.function(p.Name()+v.suffix(), fmt.Sprintf("func(from, to *[%d][%d]%s, first, end, top int, given *[%d][%d]%s) (fromSize, toSize int)",
		maskFields+pathFields, stackRoom, lane, givenLater+2*laterRows, maxLanes, lane))
	s := sweeper{v, p, v.word("from"), v.word("given"), v.vector()}
	v.VPXOR(s.zero.AsY(), s.zero.AsY(), s.zero.AsY())
	to, i, end, top, kept := v.word("to"), v.word("first"), v.word("end"), v.word("top"), v.word("first")
	keep := v.newKeeper(s.zero)

	v.Comment("The lanes past the last board get no free square.")
	v.move(s.zero, s.fields(s.from)(end)[freeField])
	v.until("boards", i, end, func() {
		board, queen := s.takeSquare(i)
		keep(board[freeField], kept, s.fields(s.from), board)
		next := s.place(board, queen)
		keep(s.leastFree(next, queen), top, s.fields(to), next)
		v.ADDQ(operand.Imm(uint64(v.bytes()/v.laneBytes)), i)
	})
	v.finish(kept, top)
}

func (s sweeper) given(row int) operand.Mem { return at(s.givens, row*maxLanes*s.laneBytes) }

func (s sweeper) fields(stack reg.Register) places {
	return func(index reg.Register) (fields []operand.Mem) {
		for field := range maskFields + s.PathWords {
			fields = append(fields, indexed(stack, index, uint8(s.laneBytes)).Offset(field*stackRoom*s.laneBytes))
		}
		return fields
	}
}

// takeSquare reads the boards at i, less the lowest free square of each.
func (s sweeper) takeSquare(i reg.Register) (board []reg.VecVirtual, queen reg.VecVirtual) {
	for _, field := range s.fields(s.from)(i) {
		board = append(board, s.read(field))
	}
	s.Comment("Take each board's lowest free square.")
	free := board[freeField]
	queen = s.and(free, s.do(s.byLane(s.VPSUBW, s.VPSUBD), free, s.zero))
	board[freeField] = s.xor(free, queen)
	return board, queen
}

// place returns the boards of the next row.
func (s sweeper) place(board []reg.VecVirtual, queen reg.VecVirtual) []reg.VecVirtual {
	s.Comment("Put a queen there.")
	cols := s.or(board[colsField], queen)
	left, right := s.downARow(s.or(board[leftField], queen), s.or(board[rightField], queen))
	next := append([]reg.VecVirtual{cols, left, right, s.without(s.given(givenOpen), s.or(s.or(cols, left), right))}, board[maskFields:]...)
	if last := len(next) - 1; last >= maskFields {
		next[last] = s.or(next[last], s.do(s.byLane(s.VPMULLW, s.VPSLLVD), s.given(givenPlace), s.columnOf(queen)))
	}
	return next
}

func (s sweeper) downARow(left, right reg.VecVirtual) (_, _ reg.VecVirtual) {
	return s.do(s.byLane(s.VPSRLW, s.VPSRLD), operand.Imm(1), left), s.do(s.byLane(s.VPADDW, s.VPADDD), right, right)
}

// leastFree is zero where there was no queen, or one of the next rows has no free square.
func (s sweeper) leastFree(board []reg.VecVirtual, queen reg.VecVirtual) reg.VecVirtual {
	s.Comment("Each of the next rows needs a free square.")
	lesser, left, right := s.byLane(s.VPMINUW, s.VPMINUD), board[leftField], board[rightField]
	least := s.do(lesser, queen, board[freeField])
	for later := range laterRows {
		left, right = s.downARow(left, right)
		free := s.without(s.given(givenLater+2*later), s.or(s.or(board[colsField], left), right))
		least = s.do(lesser, s.or(s.given(givenLater+2*later+1), free), least)
	}
	return least
}

// columnOf returns the number of the one set bit in each lane.
func (v vectors) columnOf(queen reg.VecVirtual) reg.VecVirtual {
	if v.laneBytes == 4 {
		// A bit's number is its exponent as a float. Doubling drops the sign.
		float := v.do(v.VCVTDQ2PS, queen)
		exponent := v.do(v.VPSRLD, operand.Imm(24), v.do(v.VPADDD, float, float))
		return v.do(v.VPSUBD, v.repeated("floatBias", floatBias), exponent)
	}
	// Each shift of a de Bruijn sequence has other bits on top. The upper byte
	// of a lane looks up entry 0, which is column 0, and so stays zero.
	const sequence = 0x09af
	var columns [2]uint64
	for col := range uint64(16) {
		top := uint16(sequence<<col) >> 12
		columns[top/8] |= col << (top % 8 * 8)
	}
	top := v.do(v.VPSRLW, operand.Imm(12), v.do(v.VPMULLW, v.repeated("deBruijn", sequence), queen))
	return v.do(v.VPSHUFB, top, v.read(v.table("columns", columns[:]...)))
}
