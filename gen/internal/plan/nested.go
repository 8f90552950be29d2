package plan

import "fmt"

// Loops is a search with one loop inside another for each row.
type Loops struct {
	N int

	// Polling is how many of the outer loops look at the context. The loops
	// within them end in milliseconds, and would be slowed by looking.
	Polling int

	// Starts has the first row of each function that the loops are cut into.
	Starts []int
}

// briefRows is how many empty rows take a few milliseconds at most.
const briefRows = 11

// rowsPerFunction is how many loops can lie within each other and still be read, in lines of 120 columns.
const rowsPerFunction = 8

// Nested plans the loops of one size. The last rows hold most of a search, so the function that is short is the first.
func Nested(n int) Loops {
	l := Loops{N: n, Polling: max(n-briefRows, 0), Starts: []int{0}}
	for row := (n-1)%rowsPerFunction + 1; row < n; row += rowsPerFunction {
		l.Starts = append(l.Starts, row)
	}
	return l
}

func (l Loops) String() string {
	return fmt.Sprintf("n = %d: nested loops, %d of them polling", l.N, l.Polling)
}
