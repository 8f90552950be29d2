package solvers_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/queens/queens/solvers"
)

func ExampleReadInstance() {
	file := strings.NewReader(`
		letting n = 8
		letting init = [[3, 1], [4, 3]]`)
	p, err := solvers.ReadInstance(file, solvers.AllDiagonals)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.N, p.Placed)
	fmt.Println(solvers.Count(context.Background(), p, solvers.Options{}))
	// Output:
	// 8 [3,1 4,3]
	// 2 <nil>
}

func ExampleReadInstance_diagonals() {
	p, err := solvers.ReadInstance(strings.NewReader("n = 4  diags = [[1, 1], [3, 0]]"), 1)
	fmt.Println(p.Blocked, err)
	// Output: [0,1 1,0] <nil>
}

func ExampleProblem_Attack() {
	p := solvers.Problem{N: 8, Placed: []solvers.Square{{Row: 0, Col: 0}, {Row: 1, Col: 4}, {Row: 5, Col: 5}}}
	fmt.Println(p.Attack())
	// Output: 0,0 5,5 true
}

func ExampleAny() {
	b, found, err := solvers.Any(context.Background(), solvers.Problem{N: 1_000_000}, solvers.Options{})
	fmt.Println(len(b), found, err)
	// Output: 1000000 true <nil>
}

func ExampleUnique() {
	ctx, unique := context.Background(), solvers.Unique(nil)
	fmt.Println(unique.Count(ctx, solvers.Problem{N: 8}, solvers.Options{}))
	for b, err := range unique.Solutions(ctx, solvers.Problem{N: 5}, solvers.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b)
	}
	// Output:
	// 12 <nil>
	// [0 2 4 1 3]
	// [1 4 2 0 3]
}
