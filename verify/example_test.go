package verify_test

import (
	"context"
	"fmt"
	"math/big"
	"strings"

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
	fmt.Println(verify.Solver(context.Background(), verify.FirstFunc(knightsMoves), verify.Options{Sizes: []int{4, 5, 6, 7, 1000}}))
	// Output: <nil>
}

func ExampleSymptoms_Hints() {
	fmt.Println(verify.Symptoms{N: 8, Want: big.NewInt(92), Stated: big.NewInt(40320)}.Hints(context.Background()))
	// Output: [no diagonal check? That gives exactly 40320 at n = 8]
}

func ExampleDraw() {
	queens := []solvers.Square{{Row: 0, Col: 0}, {Row: 2, Col: 2}}
	fmt.Println(strings.Join(verify.Draw(solvers.Problem{N: 3, Blocked: []solvers.Square{{Row: 1, Col: 0}}}, queens, queens), "\n"))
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
