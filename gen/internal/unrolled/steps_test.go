package unrolled

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/queens/queens/gen/internal/trial"
)

// stepByRows is what a step must do, a row at a time.
func stepByRows(p *queensgenPacking, left int, lists bool, from, to *queensgenRow, first uint8) {
	field := func(r *queensgenRow, i uint8, left int) uint64 {
		word, bit := p.place(left)
		return r.words[word][i] >> bit & (1<<p.fieldBits - 1)
	}
	old, stay := *from, first
	top, bit := p.place(left)
	for i := first; i < old.size; i++ {
		queen := uint64(1) << (bit + bits.TrailingZeros64(field(&old, i, left)))
		for w := range top + 1 {
			from.words[w][stay] = old.words[w][i]
			to.words[w][to.size] = old.words[w][i] & old.unattacked[w][queensgenSquare(queen)]
		}
		from.words[top][stay] ^= queen
		if lists {
			from.paths[stay], to.paths[to.size] = old.paths[i], old.paths[i]|old.columns[queensgenSquare(queen)]
		}
		stay += queensgenOneIf(field(from, stay, left) != 0)
		alive := true
		for below := 1; below < left; below++ {
			alive = alive && field(to, to.size, below) != 0
		}
		to.size += queensgenOneIf(alive)
	}
	from.size = stay
}

// boardsOf returns the boards of a stack, each with its path.
func boardsOf(p *queensgenPacking, r *queensgenRow, left int, lists bool) (boards []uint64) {
	top, _ := p.place(left)
	for i := range r.size {
		for w := range top + 1 {
			boards = append(boards, r.words[w][i])
		}
		if lists {
			boards = append(boards, r.paths[i])
		}
	}
	return boards
}

// A step that keeps a dead board gives the right count, only later. So each is
// also held to its definition, on stacks that hold more than a batch.
func TestStepsAgainstTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n, p := range packings {
		s := new(queensgenPacked)
		s.arrange(trial.OpenBoard(n), s.board[:n], true)
		s.prepare(p, n)
		for left := 2; left <= s.packed; left++ {
			for round := range 60 {
				from, to, lists := s.rows[left], queensgenRow{size: uint8(random.IntN(queensgenBatch))}, round%2 == 1
				from.size = queensgenBatch + uint8(random.IntN(queensgenBatch))
				for i := range from.size {
					from.paths[i] = random.Uint64()
					for row := 1; row <= left; row++ {
						word, bit := p.place(row)
						for range 1 + random.IntN(3) {
							from.words[word][i] |= 1 << (bit + random.IntN(n))
						}
					}
				}
				step, first, wantFrom, wantTo := p.steps[left].count, from.size-queensgenBatch, from, to
				if lists {
					step = p.steps[left].list
				}
				step(&from, &to, first)
				stepByRows(p, left, lists, &wantFrom, &wantTo, first)
				sameFrom := reflect.DeepEqual(boardsOf(p, &from, left, lists), boardsOf(p, &wantFrom, left, lists))
				sameTo := reflect.DeepEqual(boardsOf(p, &to, left-1, lists), boardsOf(p, &wantTo, left-1, lists))
				if !sameFrom || !sameTo {
					t.Fatalf("n = %d, %d rows left, listing %v: the stacks differ, with %d and %d boards for %d and %d",
						n, left, lists, from.size, to.size, wantFrom.size, wantTo.size)
				}
			}
		}
	}
}

// In the long searches, every step must at some time leave boards below its batch
// and come back to them. Near the top of the packed rows there are never so many.
func TestEveryRowFillsABatchAndResumes(t *testing.T) {
	watch := trial.Watch{Counts: func(args []reflect.Value) bool { return args[2].Uint() > 0 }}
	for n, p := range packings {
		for left := 2; left <= min(n-3, queensgenPackedRows-2) && n > 9; left++ {
			watch.Table(fmt.Sprintf("n = %d, count[%d]", n, left), reflect.ValueOf(&p.steps[left].count))
			watch.Table(fmt.Sprintf("n = %d, list[%d]", n, left), reflect.ValueOf(&p.steps[left].list))
		}
	}
	trial.LongSearches(t, func(open []uint32, visit func([]uint8) bool) uint64 {
		n := len(open)
		for packings[n] == nil {
			n++
		}
		// These boards have decided queens, so they would take only the narrower packing.
		p := packings[n]
		defer func(narrower *queensgenPacking) { p.narrower = narrower }(p.narrower)
		p.narrower = nil
		var squares [32]uint32
		found, _ := p.searchPacked(t.Context(), copy(squares[:], open), &squares, visit, 0)
		return found
	})
	if unrun := watch.Unrun(); len(unrun) > 0 {
		t.Errorf("these steps never resumed: %q", unrun)
	}
}

// One search follows another in the same memory, and keeps the tables that still hold.
func TestTablesAreKeptOnlyWhileTheyHold(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for largest, p := range packings {
		for round := range 400 {
			n := largest
			if n > 9 && packings[n-1] == nil { // then the size below has this packing too
				n -= random.IntN(2)
			}
			var open [32]uint32
			copy(open[:], trial.Completion(random, n, 7+round%3))
			if round >= 200 { // the same rows are left each time, whatever the size
				copy(open[:], trial.Completion(random, n, 0))
				free := open[0] | open[1] | open[2] | open[3] | open[4] | open[5] | open[6]
				copy(open[:], slices.Repeat([]uint32{free}, 7))
			}
			want := trial.Backtrack(open[:n], nil)
			var visit func([]uint8) bool
			if random.IntN(2) == 0 {
				visit = func([]uint8) bool { return true }
			}
			if got, more := p.searchPacked(t.Context(), n, &open, visit, 0); got != want || !more {
				t.Fatalf("n = %d, round %d: found %d (go on: %v), want %d", n, round, got, more, want)
			}
		}
	}
}
