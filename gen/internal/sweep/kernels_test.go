package sweep

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/queens/queens/gen/internal/trial"
)

// Every kernel must run in the long searches, and on a stack that holds more than its batch.
func TestEveryKernelFillsABatchAndResumes(t *testing.T) {
	queensgenEachPath(t, func(t *testing.T) {
		k := *fastestKernels()
		watch := trial.Watch{Counts: func(args []reflect.Value) bool { return args[2].Int() > 0 }}
		watch.Table("kernels", reflect.ValueOf(&k))
		trial.LongSearches(t, func(open []uint32, visit func([]uint8) bool) uint64 {
			return k.run(t.Context(), Task{N: len(open), Open: open}, visit)
		})
		if unrun := watch.Unrun(); len(unrun) > 0 {
			t.Errorf("these kernels never resumed: %q", unrun)
		}
	})
}

// A kernel that keeps a dead board gives the right count, only later. So each is
// also held to its definition.
func TestKernelsAgainstTheirDefinition(t *testing.T) {
	queensgenEachPath(t, func(t *testing.T) {
		k, later := *fastestKernels(), laterRows
		if fastestKernels() == &portableKernels {
			later = 0
		}
		var watch trial.Watch
		watch.Table("kernels", reflect.ValueOf(&k))
		testSweeps(t, &k.narrow, narrowFormat, maxNarrow, later)
		testSweeps(t, &k.wide, wideFormat, 32, later)
		if unrun := watch.Unrun(); len(unrun) > 0 {
			t.Errorf("these kernels never ran: %q", unrun)
		}
	})
}

func testSweeps[T lane](t *testing.T, k *rowKernels[T], f format, n, later int) {
	random := rand.New(rand.NewPCG(1, 1))
	s := &search[T]{format: f, progress: progress{n: n, top: n - chunkRows}}
	for round := range 480 {
		depth, words := round%(chunkRows-1), 0
		if round/(chunkRows-1)%2 == 1 {
			words = 1 + depth/f.rowsPerWord
		}
		for row := range n {
			s.open[row] = random.Uint32() & random.Uint32() & uint32(^T(0))
		}
		s.setGivens()
		from, to := &s.stacks[0], &s.stacks[1]
		for i := range stackRoom {
			for field := range fields {
				from.boards[field][i], to.boards[field][i] = T(random.Uint32()&random.Uint32()), 0
			}
			from.boards[freeField][i] &= T(random.Uint32() & random.Uint32())
			from.boards[freeField][i] |= 1 << random.IntN(n)
		}
		first, top := random.IntN(f.batch), random.IntN(f.batch)
		from.size, to.size = first+1+random.IntN(f.batch), top
		boards := func(s *stack[T]) (all [][fields]T) {
			all = make([][fields]T, s.size)
			for i := range all {
				for field := range pathField + words {
					all[i][field] = s.boards[field][i]
				}
			}
			return all
		}
		stay, moved := boards(from)[:first], boards(to)
		for _, b := range boards(from)[first:] {
			queen := b[freeField] & -b[freeField]
			b[freeField] ^= queen
			if b[freeField] != 0 {
				stay = append(stay, b)
			}
			b[colsField] |= queen
			b[leftField] = (b[leftField] | queen) >> 1
			b[rightField] = (b[rightField] | queen) << 1
			free := func(down int) T {
				return T(s.open[s.top+depth+1+down]) &^ (b[colsField] | b[leftField]>>down | b[rightField]<<down)
			}
			b[freeField] = free(0)
			if words > 0 {
				place := f.columnBits * (f.rowsPerWord - 1 - depth%f.rowsPerWord)
				b[pathField+words-1] |= T(bits.TrailingZeros32(uint32(queen))) << place
			}
			alive := true
			for down := 0; down <= later && s.top+depth+1+down < n; down++ {
				alive = alive && free(down) != 0
			}
			if alive {
				moved = append(moved, b)
			}
		}
		from.size, to.size = k[words](&from.boards, &to.boards, first, from.size, top, &s.given[depth])
		if !slices.Equal(boards(from), stay) || !slices.Equal(boards(to), moved) {
			t.Fatalf("n = %d, depth %d, %d words: the stacks differ, with %d and %d boards for %d and %d",
				n, depth, words, from.size, to.size, len(stay), len(moved))
		}
	}
}
