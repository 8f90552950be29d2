package solvers_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"math/rand"
	"slices"

	"github.com/queens/queens/solvers"
)

// A hint is a queen that the player can add and still win. Any finds a completion of the
// player's board, and each queen of that is such a hint.
func Example_hint() {
	played := []solvers.Square{{Row: 0, Col: 0}, {Row: 1, Col: 4}}
	board, found, err := solvers.Any(context.Background(), solvers.Problem{N: 8, Placed: played}, solvers.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if !found {
		fmt.Println("take a queen back")
		return
	}
	for row, col := range board {
		if queen := (solvers.Square{Row: row, Col: col}); !slices.Contains(played, queen) {
			fmt.Println("try", queen)
			break
		}
	}
	// Output: try 2,7
}

func count(p solvers.Problem) *big.Int {
	total, err := solvers.Count(context.Background(), p, solvers.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return total
}

// solutionAt returns the solution of p that has the given rank in lexicographic order, counted from 0.
// In each row it passes over whole groups of solutions, which it counts and does not list.
func solutionAt(p solvers.Problem, rank *big.Int) solvers.Board {
	board := make(solvers.Board, p.N)
	rank = new(big.Int).Set(rank)
	for row := range board {
		for col := range p.N {
			with := p
			with.Placed = append(slices.Clone(p.Placed), solvers.Square{Row: row, Col: col})
			group := count(with)
			if rank.Cmp(group) < 0 {
				p, board[row] = with, col
				break
			}
			rank.Sub(rank, group)
		}
	}
	return board
}

// Every solution is equally likely here, since every rank is. That costs about as much as a
// few counts of the board. A seeded Any is far quicker on a large board, but favours some solutions.
func Example_uniformSolution() {
	p := solvers.Problem{N: 10}
	random := rand.New(rand.NewSource(1))
	rank := new(big.Int).Rand(random, count(p))
	fmt.Println(rank, solutionAt(p, rank))
	// Output: 66 [1 3 7 9 4 8 5 0 2 6]
}

// A puzzle with one solution starts as a whole solution. Each queen is then taken away, in a
// random order, unless that would allow a second solution.
func Example_puzzle() {
	const n = 10
	seed := int64(1)
	solution, _, err := solvers.Any(context.Background(), solvers.Problem{N: n}, solvers.Options{Seed: &seed})
	if err != nil {
		log.Fatal(err)
	}
	var clues []solvers.Square
	for row, col := range solution {
		clues = append(clues, solvers.Square{Row: row, Col: col})
	}
	for _, row := range rand.New(rand.NewSource(seed)).Perm(n) {
		fewer := slices.DeleteFunc(slices.Clone(clues), func(s solvers.Square) bool { return s.Row == row })
		if count(solvers.Problem{N: n, Placed: fewer}).Cmp(big.NewInt(1)) == 0 {
			clues = fewer
		}
	}
	fmt.Println("clues:", clues)
	fmt.Println("solutions:", count(solvers.Problem{N: n, Placed: clues}))
	// Output:
	// clues: [0,3 1,5 5,0 7,6]
	// solutions: 1
}
