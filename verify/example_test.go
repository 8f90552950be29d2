package verify_test

import (
	"context"
	"fmt"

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
	//       0 1 2 3
	//    0  . . Q .
	//    1  Q . . .
	//    2  . . . Q
	//    3  . Q . .
	//       (. open, Q queen of the board below)
	//
	// got:    1 board, without [2 0 3 1]
	// want:   2 boards
	// replay: verify.Solver(ctx, solver, verify.Options{Sizes: []int{4}, Cases: 6, Seed: 0})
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
