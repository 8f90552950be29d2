package verify

import (
	"math/rand"

	"github.com/queens/queens/solvers"
)

// plant returns a random solution of the open board, by swapping the columns of
// attacked queens. At n = 2 and 3, which have none, it returns any permutation.
func plant(rng *rand.Rand, n int) solvers.Board {
	for {
		b := solvers.Board(rng.Perm(n))
		if n < 4 || repair(rng, b) {
			return b
		}
	}
}

// diagonals counts the pairs of queens that share one, as columns are swapped.
type diagonals struct {
	board           solvers.Board
	rising, falling []int // the queens on each
	pairs           int
}

func newDiagonals(b solvers.Board) *diagonals {
	d := &diagonals{board: b, rising: make([]int, 2*len(b)), falling: make([]int, 2*len(b))}
	for row := range b {
		d.put(row)
	}
	return d
}

func (d *diagonals) through(row int) (up, down *int) {
	return &d.rising[row+d.board[row]], &d.falling[row-d.board[row]+len(d.board)]
}

func (d *diagonals) put(row int) {
	up, down := d.through(row)
	d.pairs += *up + *down
	*up, *down = *up+1, *down+1
}

func (d *diagonals) lift(row int) {
	up, down := d.through(row)
	*up, *down = *up-1, *down-1
	d.pairs -= *up + *down
}

func (d *diagonals) attacked(row int) bool {
	up, down := d.through(row)
	return *up+*down > 2
}

func (d *diagonals) swap(i, j int) {
	d.lift(i)
	d.lift(j)
	d.board[i], d.board[j] = d.board[j], d.board[i]
	d.put(i)
	d.put(j)
}

// repair reports whether swaps made a solution of the permutation b.
func repair(rng *rand.Rand, b solvers.Board) bool {
	n, d := len(b), newDiagonals(b)
	passes, partners := min(n, 30), min(n, 30)
	for range passes {
		for i := range b {
			for try := 0; try < partners && d.attacked(i); try++ {
				j, before := (i+1+rng.Intn(n-1))%n, d.pairs
				d.swap(i, j)
				if d.pairs > before {
					d.swap(i, j)
				}
			}
		}
		if d.pairs == 0 {
			return true
		}
	}
	return false
}
