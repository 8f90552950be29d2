package lattice

import (
	"fmt"
	"hash/crc32"
	"io"
	"strings"
	"testing"
)

// A fault in what only saves work changes no count. So these pin the work, and
// their figures are to be set anew when the rules are tuned on purpose.

func TestChoicesArePinned(t *testing.T) {
	for path, want := range map[string]string{"avx2": "2981e8d2", "portable": "f8a546dc"} {
		var text strings.Builder
		for n := 12; n <= 30; n++ {
			for _, c := range newClasses(openBoard(n), true) {
				describeUnits(&text, tunedRules(path), c)
			}
			if n%2 == 0 {
				describeCycles(&text, tunedRules(path), mustPlanNamed(t, n, secondPlan))
			}
		}
		if got := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text.String()))); got != want {
			t.Errorf("%s: the choices have the checksum %s, want %s", path, got, want)
		}
	}
}

func describeMethods(text io.Writer, r rules, c *class) {
	for colour := range c.colours {
		m := r.method(c, colour)
		_, _ = fmt.Fprint(text, m.kind, m.layout, m.parts)
	}
}

func describeUnits(text io.Writer, r rules, c *class) {
	odds := span{len(c.rowSets[odd]) / 2, len(c.rowSets[odd])}
	for _, end := range []int{1, len(c.rowSets[even])} {
		r := r.forBatch(batch{class: c, evens: span{end - 1, end}, odds: odds})
		describeMethods(text, r, c)
		_, _ = fmt.Fprint(text, r.mergedSets(c, 1), r.mergedSets(c, 64))
	}
}

func describeCycles(text io.Writer, r rules, p *Plan) {
	for i, b := range p.batches {
		if b.class.byCycles() && (i == 0 || p.batches[i-1].class != b.class) {
			describeMethods(text, r, b.class)
			_, _ = fmt.Fprint(text, r.slices(b), r.pace(b.region()))
		}
	}
}

// A stream meets fewer blocks for each lane with a cover, and fewer still in a merged tree.
func TestSplitsSpareMostOfAStream(t *testing.T) {
	c := newClasses(openBoard(19), true)[2]
	top, ro := len(c.rowSets[even]), len(c.sets[odd])/2
	var got []string
	for _, tree := range []struct{ sets, keyBits int }{{1, 0}, {1, maxKeyBits}, {8, maxKeyBits}} {
		u := &unitCounter{workspace: newWorkspace(&portableKernels)}
		u.rules.mostKeyBits = tree.keyBits
		u.layOut(t.Context(), task{{class: c, evens: span{top - tree.sets, top}}})
		s := u.streamsOf(t.Context(), newStreamCache(c), ro, [2]span{})[crowded]
		j, levels := u.joins[crowded].(*hitJoin), &u.hits.levels
		var met, filtered int
		u.hits.startSection(s.busy, 1)
		for _, step := range j.tree.steps {
			if from := &levels[step.depth]; step.diagonals == 0 {
				met += len(from.picks)
			} else {
				filtered += len(from.picks)
				j.filter(&levels[step.depth+1], from, step.diagonals)
			}
		}
		got = append(got, fmt.Sprint(met/tree.sets, " of ", filtered/tree.sets))
	}
	if want := "43577 of 59034, 35317 of 65679, 9920 of 30140"; strings.Join(got, ", ") != want {
		t.Errorf("for each row set, the placements that met a block, of those filtered, are %q, want %s", got, want)
	}
}

func TestMemoryIsPinned(t *testing.T) {
	all := kernelPaths
	defer func() { kernelPaths = all }()
	kernelPaths = all[len(all)-1:] // the rules of the portable path, on any processor
	var got []uint64
	for _, n := range []int{12, 20, 22, 25} {
		got = append(got, mustPlan(t, n, nil).Memory(100)>>10)
	}
	if want := "[28389 193750 4407515 35846939]"; fmt.Sprint(got) != want {
		t.Errorf("got %v kB, want %s", got, want)
	}
}
