package lattice

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

// Keys have whole blocks, so most swaps are at no round place of the list. Sorting must heed its context all the same.
func TestSortingByKeyPollsThroughout(t *testing.T) {
	const polls, keys = 4, 4 * pieceSize / blockLanes
	list, ends := make([]placement, keys*blockLanes), make([]int32, keys+1)
	for i, place := range rand.New(rand.NewPCG(1, 1)).Perm(len(list)) {
		list[i].busy = uint32(place / blockLanes)
	}
	for key := range ends {
		ends[key] = int32((keys - key) * blockLanes)
	}
	ctx := &endsAfter{t.Context(), polls}
	s := splitter{ctx: ctx, coverRoom: coverRoom{left: make([]int32, keys), ends: ends}}
	s.sortByKey(list)
	if ctx.polls != 0 {
		t.Errorf("sorting %d lanes looked at the context %d times, want %d", len(list), polls-ctx.polls, polls)
	}
	if !slices.IsSortedFunc(list, func(a, b placement) int { return cmp.Compare(b.busy, a.busy) }) {
		t.Error("the lanes are not sorted by key")
	}
}
