package plan

import "fmt"

// Loops is a search with one loop inside another for each row.
type Loops struct {
	N int

	// Polling is how many of the outer loops look at the context. The loops
	// within them end in milliseconds, and would be slowed by looking.
	Polling int
}

// briefRows is how many empty rows take a few milliseconds at most.
const briefRows = 11

// Nested plans the loops of one size.
func Nested(n int) Loops { return Loops{N: n, Polling: max(n-briefRows, 0)} }

func (l Loops) String() string {
	return fmt.Sprintf("n = %d: nested loops, %d of them polling", l.N, l.Polling)
}
