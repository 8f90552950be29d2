package verify_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

// Every case lists with threads and stops early, so a solver that leaves a
// goroutine behind fails here.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestEveryRegisteredSolver(t *testing.T) {
	for _, s := range solvers.All() {
		info := s.Info()
		t.Run(info.Name, func(t *testing.T) {
			t.Parallel()
			var opts verify.Options
			if testing.Short() {
				opts = verify.Options{Cases: 2, OpenUpTo: min(8, info.MaxN-2)}
			}
			cases, last := map[int]int{}, 0.0
			opts.Passed = func(p solvers.Problem, done float64) { cases[p.N], last = cases[p.N]+1, done }
			if err := verify.Solver(t.Context(), s, opts); err != nil {
				t.Fatal(err)
			}
			for n := range min(info.MaxN, 64) + 1 {
				if cases[n] < min(n+1, 2) {
					t.Errorf("%d cases ran at n = %d", cases[n], n)
				}
			}
			if cases[info.MaxN] == 0 || last != 1 {
				t.Errorf("%d cases ran at the limit of %d, and progress ended at %v", cases[info.MaxN], info.MaxN, last)
			}
		})
	}
}
