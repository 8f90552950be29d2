package lattice

import (
	"context"
	"math/big"
	"testing"
)

// queensgenGeneral calls the general entry.
func queensgenGeneral(ctx context.Context, open []uint32, _ func([]uint8) bool) (*big.Int, error) {
	p, err := NewPlan(len(open), open)
	if err != nil {
		return nil, err
	}
	return p.Count(ctx, Options{})
}

// queensgenPretend replaces the count of an open board until the test ends. It
// then finds perColumn solutions for each square of the first row.
func queensgenPretend(t *testing.T, perColumn func(n int) *big.Int, _ func(n int) []uint8) {
	count := countOpen
	t.Cleanup(func() { countOpen = count })
	countOpen = func(n int) *big.Int { return new(big.Int).Mul(perColumn(n), big.NewInt(int64(n))) }
}

// queensgenEachPath runs a test with the kernels of each kind of processor in turn.
func queensgenEachPath(t *testing.T, test func(t *testing.T)) {
	all := kernelPaths
	defer func() { kernelPaths = all }()
	for i, path := range all {
		t.Run(path.name, func(t *testing.T) {
			if !path.usable {
				t.Skip("this processor lacks", path.name)
			}
			kernelPaths = all[i:]
			test(t)
		})
	}
}
