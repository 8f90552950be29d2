package solvers_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"

	"github.com/queens/queens/solvers"
)

func ExampleCount() {
	total, err := solvers.Count(context.Background(), solvers.Problem{N: 12}, solvers.Options{})
	fmt.Println(total, err)
	// Output: 14200 <nil>
}

func ExampleSolutions() {
	p := solvers.Problem{N: 6, Blocked: []solvers.Square{{Row: 0, Col: 1}, {Row: 0, Col: 2}, {Row: 0, Col: 3}}}
	for board, err := range solvers.Solutions(context.Background(), p, solvers.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(board, board.Rows())
	}
	// Output: [4 2 0 5 3 1] [....Q. ..Q... Q..... .....Q ...Q.. .Q....]
}

func ExampleSolveNQueens() {
	fmt.Printf("%q\n", solvers.SolveNQueens(4))
	// Output: [[".Q.." "...Q" "Q..." "..Q."] ["..Q." "Q..." "...Q" ".Q.."]]
}

func ExampleLookup() {
	naive, err := solvers.Lookup("naive")
	if err != nil {
		log.Fatal(err)
	}
	_, err = naive.Count(context.Background(), solvers.Problem{N: 9}, solvers.Options{})
	fmt.Println(errors.Is(err, solvers.ErrUnsupported))
	// Output: true
}

func ExampleAll() {
	for _, s := range solvers.All() {
		if info := s.Info(); info.Symmetry {
			fmt.Println(info.Name)
		}
	}
	// Output: lattice
}

func ExamplePlan() {
	plan, err := solvers.NewPlan(solvers.Problem{N: 10})
	if err != nil {
		log.Fatal(err)
	}
	var sum big.Int
	for batch := range plan.Batches() { // in any order, on any machine
		value, err := plan.Value(context.Background(), batch, solvers.Options{})
		if err != nil {
			log.Fatal(err)
		}
		sum.Add(&sum, value)
	}
	fmt.Println(plan.Total(&sum))
	// Output: 724 <nil>
}
