package totals

import (
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func TestLastPublished(t *testing.T) {
	_, _, last := verify.Published(LastPublished)
	if _, _, next := verify.Published(LastPublished + 1); !last || next {
		t.Errorf("counts are not published up to just n = %d", LastPublished)
	}
}

func TestEstimateIsNearEachPublishedCount(t *testing.T) {
	for _, n := range []int{1, 3, 8, 12, 16, 20, 24, 27, 28} {
		all, _, _ := verify.Published(n)
		want, _ := all.Float64()
		if got := estimate(n); math.Abs(got-want) > 0.08*want {
			t.Errorf("n = %d: estimated %g, want %g", n, got, want)
		}
	}
}

// Past the published counts, the estimates must go on growing as those do.
func TestEstimatesGrowSteadily(t *testing.T) {
	for n, before := 29, estimate(28); n <= 32; n++ {
		now := estimate(n)
		if growth := now / before / (0.39 * float64(n)); growth < 0.9 || growth > 1.1 {
			t.Errorf("n = %d: %g after %g", n, now, before)
		}
		before = now
	}
}

func TestCheck(t *testing.T) {
	const q29 = "28898919943828158328" // as pnqueens reports it
	for _, c := range []struct {
		n              int
		total, refusal string
		unique         bool
	}{
		{8, "92", "", false},
		{8, "12", "", true},
		{8, "92", "the published count for n = 8 is 12", true},
		{28, "2", "the published count for n = 28 is 2564269152506723832", false},
		{29, q29, "", false},
		{29, "3612364993428540121", "", true},
		{29, q29, "not within a quarter", true},
		{29, "28898919943828158332", "a multiple of 8", false},
		{29, "10452175870118606712", "not within a quarter", false}, // wrapped at 64 bits
		{29, "38898919943828158328", "not within a quarter", false},
		{32, "0", "not within a quarter", false},
	} {
		total, _ := new(big.Int).SetString(c.total, 10)
		_, err := Check(solvers.Problem{N: c.n}, total, c.unique)
		refusal, refused := errors.AsType[*Refusal](err)
		says := func(words string) bool { return strings.Contains(refusal.Error(), words) }
		if refused != (c.refusal != "") || refused && (!says(c.refusal) || !says(c.total)) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	constrained := solvers.Problem{N: 30, Blocked: []solvers.Square{{}}}
	if basis, err := Check(constrained, big.NewInt(1), false); err != nil || basis != (Basis{}) {
		t.Errorf("a constrained board: got %v, %v", basis, err)
	}
}
