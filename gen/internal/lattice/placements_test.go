package lattice

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// backtrackList lists the placements of a source plainly.
func backtrackList(from source) (list []placement) {
	on := from.on
	var place func(rows []int, p placement, cols lineSet)
	place = func(rows []int, p placement, cols lineSet) {
		if len(rows) == 0 {
			if rank := from.rank[on.own(cols, on.colParity)]; from.wanted.has(int(rank)) {
				p.group = uint16(rank)
				list = append(list, p)
			}
			return
		}
		for free := lineSet(on.free[rows[0]]) &^ cols; free != 0; free &= free - 1 {
			col := bits.TrailingZeros16(uint16(free))
			if diagonals := on.diagonals[rows[0]][col]; diagonals&p.code == 0 {
				place(rows[1:], placement{code: p.code | diagonals, busy: p.busy | on.busy[rows[0]][col]}, cols|1<<col)
			}
		}
	}
	place(on.rows(from.rows), placement{}, 0)
	return list
}

func comparePlacements(a, b placement) int {
	return cmp.Or(cmp.Compare(a.code, b.code), cmp.Compare(a.group, b.group))
}

// The lister must find what plain backtracking finds, with any number of rows in its ends.
func TestListsAgainstBacktracking(t *testing.T) {
	random, w, longest := rand.New(rand.NewPCG(1, 1)), newWorker(&portableKernels), 0
	for n := 2; n <= 19; n++ {
		b := openBoard(n)
		if n%3 == 0 {
			b = randomBoard(random, n)
		}
		for _, c := range newClasses(b, false) {
			var columns [2]span
			for parity, sets := range c.sets {
				columns[parity] = span{random.IntN(2), len(sets) - random.IntN(2)}
			}
			parity := random.IntN(2)
			set := laneSet{source: c.source(random.IntN(2), parity, random.IntN(len(c.sets[parity])), columns)}
			got, _ := w.listLanes(t.Context(), &set)
			want := backtrackList(set.source)
			slices.SortFunc(got, comparePlacements)
			slices.SortFunc(want, comparePlacements)
			if !slices.Equal(got, want) {
				t.Errorf("n = %d, rows %b: got %d placements, want %d", n, set.rows, len(got), len(want))
			}
			longest = max(longest, len(want))
		}
	}
	if longest < 1000 {
		t.Errorf("the longest list had %d placements", longest)
	}
}
