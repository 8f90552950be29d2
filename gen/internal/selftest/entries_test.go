package selftest

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"testing"
)

// A queensgenEntry is the exported functions of one size.
type queensgenEntry struct {
	n         int
	count     func() *big.Int
	solutions iter.Seq[[]uint8] // nil if the variant only counts
}

func queensgenCounter[T uint64 | *big.Int](count func() T) func() *big.Int {
	return func() *big.Int {
		total, _ := new(big.Int).SetString(fmt.Sprint(count()), 10)
		return total
	}
}

// Nobody can wait for a large board. So the search is replaced by one that makes
// up its answer from the size, to show that each function asks for its own size,
// and hands on every bit of the answer.
func TestQueensgenEntriesPassOnTheSearch(t *testing.T) {
	for _, e := range queensgenEntries {
		// Like the true totals, these pass 64 bits from n = 29.
		perColumn := func(n int) *big.Int {
			if n > 28 {
				return big.NewInt(1<<62 + 1<<31 + int64(n))
			}
			return big.NewInt(1<<59 + 1<<31 + int64(n))
		}
		board := func(n int) []uint8 { return slices.Repeat([]uint8{uint8(n)}, n) }
		queensgenPretend(t, perColumn, board)
		want := new(big.Int).Mul(perColumn(e.n), big.NewInt(int64(e.n)))
		if got, refused := queensgenTry(e.count); refused && want.IsUint64() || !refused && got.Cmp(want) != 0 {
			t.Errorf("Count%d made %v of %v (panicked: %v)", e.n, got, want, refused)
		}
		if e.solutions == nil {
			continue
		}
		if got := slices.Collect(e.solutions); len(got) != 1 || !slices.Equal(got[0], board(e.n)) {
			t.Errorf("Solutions%d made %v of %v", e.n, got, board(e.n))
		}
	}
}

// queensgenTry lets a function refuse, by a panic, a number that it has no room for.
func queensgenTry(count func() *big.Int) (total *big.Int, refused bool) {
	defer func() { refused = recover() != nil }()
	return count(), false
}
