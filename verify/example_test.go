package verify_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/queens/queens/solvers"
	"github.com/queens/queens/verify"
)

func ExampleSolver() {
	s, err := solvers.Lookup("flags") // or a solvers.Solver of your own
	if err != nil {
		panic(err)
	}
	cases := 0
	err = verify.Solver(context.Background(), s, verify.Options{
		Sizes:  []int{6, 30},
		Cases:  3,
		Passed: func(solvers.Problem, float64) { cases++ },
	})
	fmt.Println(cases, "cases:", err)
	// Output: 7 cases: <nil>
}

func ExampleFunc() {
	firstOnly := func(n int) [][]string {
		all := solvers.SolveNQueens(n)
		return all[:min(1, len(all))]
	}
	fmt.Println(verify.Solver(context.Background(), verify.Func(firstOnly), verify.Options{}))
	// Output:
	// the function fails the boards check at n = 4
	//
	//        0  1  2  3
	//     0  .  .  Q  .
	//     1  Q  .  .  .
	//     2  .  .  .  Q
	//     3  .  Q  .  .
	//
	// got:    1 board, without [2 0 3 1]
	// want:   2 boards
	// hint:   does the search stop at its first solution?
	// replay: verify.Solver(ctx, solver, verify.Options{Sizes: []int{4}, Cases: 6, Seed: 0})
}

func ExampleCountFunc() {
	count := func(n int) uint16 { return uint16(len(solvers.SolveNQueens(n))) }
	fmt.Println(verify.Solver(context.Background(), verify.CountFunc(count), verify.Options{Sizes: []int{8, 13}}))
	// Output:
	// the function fails the count check at n = 13
	//
	// got:    a count of 8176
	// want:   a count of 73712
	// hint:   a count wrapped at 16 bits: keep the total in a 64-bit integer
	// replay: verify.Solver(ctx, solver, verify.Options{Sizes: []int{13}, Cases: 6, Seed: 0})
}

func ExampleColumnsFunc() {
	list := func(n int) (all [][]int) {
		for b := range solvers.Solutions(context.Background(), solvers.Problem{N: n}, solvers.Options{}) {
			all = append(all, b)
		}
		return all
	}
	fmt.Println(verify.Solver(context.Background(), verify.ColumnsFunc(list), verify.Options{}))
	// Output: <nil>
}

func ExampleFirstFunc() {
	knightsMoves := func(n int) (cols []int) {
		for row := range n {
			cols = append(cols, (2*row+1)%(n|1))
		}
		return cols
	}
	opts := verify.Options{Sizes: []int{4, 5, 6, 7, 1000}}
	fmt.Println(verify.Solver(context.Background(), verify.FirstFunc(knightsMoves), opts))
	// Output: <nil>
}

// search is plain backtracking.
func search(p solvers.Problem, visit func(solvers.Board) bool) {
	var fill func(b solvers.Board) bool
	fill = func(b solvers.Board) bool {
		row := len(b)
		if row == p.N {
			return visit(b)
		}
		for col := range p.N {
			elsewhere := func(s solvers.Square) bool { return s.Row == row && s.Col != col }
			safe := true
			for above, other := range b {
				safe = safe && col != other && col-other != row-above && other-col != row-above
			}
			safe = safe && !slices.ContainsFunc(p.Placed, elsewhere)
			safe = safe && !slices.Contains(p.Blocked, solvers.Square{Row: row, Col: col})
			if safe && !fill(append(b, col)) {
				return false
			}
		}
		return true
	}
	fill(nil)
}

func ExampleSearchFunc() {
	opts := verify.Options{Sizes: []int{8}}
	fmt.Println(verify.Solver(context.Background(), verify.SearchFunc(32, search), opts))

	heedsNoBlock := func(p solvers.Problem, visit func(solvers.Board) bool) {
		search(solvers.Problem{N: p.N, Placed: p.Placed}, visit)
	}
	opts.Sizes = []int{4, 8}
	fmt.Println(verify.Solver(context.Background(), verify.SearchFunc(32, heedsNoBlock), opts))
	// Output:
	// <nil>
	// the function fails the boards check at n = 4
	//
	//        0  1  2  3
	//     0  . [Q] .  .
	//     1  .  .  .  Q
	//     2  Q  .  .  .
	//     3  .  .  Q  .
	//
	// got:    [1 3 0 2], where a queen stands on the blocked square 0,1
	// want:   only solutions
	// replay: verify.Solver(ctx, solver, verify.Options{Sizes: []int{4}, Cases: 6, Seed: 0})
	// alone:  verify.Case(ctx, solver, solvers.Problem{N: 4, Blocked: []solvers.Square{{Row: 0, Col: 1}}})
}

func ExampleCase() {
	ignoresBlocks := verify.SearchFunc(100, func(p solvers.Problem, visit func(solvers.Board) bool) {
		search(solvers.Problem{N: p.N, Placed: p.Placed}, visit)
	})
	reported := solvers.Problem{N: 4, Blocked: []solvers.Square{{Row: 0, Col: 1}}}
	fmt.Println(verify.Case(context.Background(), ignoresBlocks, reported))
	fmt.Println(verify.Case(context.Background(), ignoresBlocks, solvers.Problem{N: 100}))
	// Output:
	// the function fails the boards check at n = 4
	//
	//        0  1  2  3
	//     0  . [Q] .  .
	//     1  .  .  .  Q
	//     2  Q  .  .  .
	//     3  .  .  Q  .
	//
	// got:    [1 3 0 2], where a queen stands on the blocked square 0,1
	// want:   only solutions
	// replay: verify.Case(ctx, solver, solvers.Problem{N: 4, Blocked: []solvers.Square{{Row: 0, Col: 1}}})
	// unsupported: the oracle cannot afford this problem of size 100: over 64 rows have no queen; place more queens
}

func ExampleProblems() {
	// A claim that is false: up to two queens on a board with no blocked square can be completed.
	claim := func(p solvers.Problem) bool {
		_, found, err := solvers.Any(context.Background(), p, solvers.Options{})
		return err == nil && (found || len(p.Blocked) > 0 || len(p.Placed) > 2)
	}
	result := prop.ForAll(claim, verify.Problems(8, 9, 10)).Check(gopter.DefaultTestParametersWithSeed(1))
	fmt.Printf("%v: %+v\n", result.Status, result.Args[0].Arg)
	// Output:
	// FAILED: {N:8 Placed:[4,4 6,2] Blocked:[]}
}

func ExampleSymptoms_Hints() {
	fmt.Println(verify.Symptoms{N: 8, Want: big.NewInt(92), Stated: big.NewInt(40320)}.Hints(context.Background()))
	// Output: [no diagonal check? That gives exactly 40320 at n = 8]
}

func ExampleDraw() {
	queens := []solvers.Square{{Row: 0, Col: 0}, {Row: 2, Col: 2}}
	p := solvers.Problem{N: 3, Blocked: []solvers.Square{{Row: 1, Col: 0}}}
	fmt.Println(strings.Join(verify.Draw(p, queens, queens), "\n"))
	// Output:
	//    0  1  2
	// 0 [Q] .  .
	// 1  #  .  .
	// 2  .  . [Q]
}

func ExampleBoard() {
	fmt.Println(verify.Board(solvers.Problem{N: 4}, solvers.Board{1, 3, 0, 2}))
	fmt.Println(verify.Board(solvers.Problem{N: 4}, solvers.Board{1, 3, 2, 0}))
	// Output:
	// <nil>
	// the queens on 1,3 and 2,2 share a diagonal
}

func ExamplePublished() {
	fmt.Println(verify.Published(8))
	// Output: 92 12 true
}
