package lattice

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"
)

// A fault in what only saves work changes no count. So these pin the work, and
// their figures are to be set anew when the rules are tuned on purpose.

func TestChoicesArePinned(t *testing.T) {
	for k, want := range map[*kernels]string{nil: "abce6cdb", &portableKernels: "c16c0bd5"} {
		var text strings.Builder
		for n := 12; n <= 30; n++ {
			for _, c := range newClasses(openBoard(n), true) {
				for _, end := range []int{1, len(c.rowSets[even])} {
					r := tunedRules(k).forBatch(batch{band: band{c, span{end - 1, end}}, ro: span{len(c.rowSets[odd]) / 2, len(c.rowSets[odd])}})
					fmt.Fprint(&text, r.join(c, light), r.join(c, crowded), r.layout(c, light), r.layout(c, crowded), r.covers(n, int(c.longestList())))
				}
			}
		}
		if got := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text.String()))); got != want {
			t.Errorf("portable %v: the choices have the checksum %s, want %s", k != nil, got, want)
		}
	}
}

func TestSplitsSpareMostOfAStream(t *testing.T) {
	c, w := newClasses(openBoard(22), true)[1], newWorker(fastestKernels())
	colour, top := c.colours[crowded], len(c.sets[even])-1
	all := span{0, top + 1}
	var busy []uint32
	for _, p := range w.lister.list(t.Context(), c, colour.streamed, colour.streamed.rows(c.sets[odd][top/2]), all)[:20_000] {
		busy = append(busy, p.busy)
	}
	for covers, want := range map[bool][2]int{false: {324277, 692884}, true: {178723, 1044285}} {
		lanes := w.lister.list(t.Context(), c, colour.sliced, colour.sliced.rows(c.sets[even][top]), all)
		var got [2]int // the placements that meet a block, and that are filtered
		w.startSection(append(busy, make([]uint32, slack)...)[:len(busy)], 1)
		for _, step := range split(t.Context(), nil, lanes, colour.streamed, c.queens[crowded][odd], w.rules.diagonals, covers) {
			got[oneIf(step.diagonals != 0)] += len(w.levels[step.depth].picks)
			if step.diagonals != 0 {
				w.filter(&w.levels[step.depth+1], &w.levels[step.depth], step.diagonals)
			}
		}
		if got != want {
			t.Errorf("with a cover %v: %d placements met a block and %d were filtered, want %v", covers, got[0], got[1], want)
		}
	}
}

func TestMemoryIsPinned(t *testing.T) {
	var got []uint64
	for _, n := range []int{12, 20, 22, 25} {
		got = append(got, mustPlan(t, n, nil).Memory(100)>>10)
	}
	if want := "[28392 200403 1054376 11928641]"; fmt.Sprint(got) != want {
		t.Errorf("got %v kB, want %s", got, want)
	}
}
