package exam

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/grading/program"
	"github.com/queens/queens/solvers"
)

// A behaviour is a program, told by what it does. The first choice of each field is the plainest.
type behaviour struct {
	Job       string
	Form      string
	Titles    string
	Total     string // the label of its total, if it prints one beside its boards
	Statistic string // the label of a number that measures its search
	Denial    string // what it prints where it finds nothing
	Entry     string
	Ending    string
	Fault     string
}

const (
	allBoards  = "all boards"
	oneBoard   = "one board"
	candidates = "candidates"
	samples    = "samples"
	count      = "a count"

	fromInput    = "reads n"
	fromArgument = "takes n as its argument"
	interview    = "is solveNQueens"
	fixedAt8     = "is fixed at 8"
	fixedAt6     = "is fixed at 6, and then pauses"

	noFault        = ""
	missedDiagonal = "misses a diagonal"
	doubledMiddle  = "doubles the middle column"
	aliased        = "stores one board many times"
	stopsAtFirst   = "stops at the first board"
	losesOne       = "loses a board"
	damagedBoards  = "damages each board, under a right total"
	wrongTotal     = "adds 1 to its total"
	twoTooManyAt5  = "counts 2 too many at n = 5" // just as a doubled middle column does
	noneAt6        = "finds nothing at n = 6"
	crashAt7       = "crashes at n = 7"
	ignoresN       = "takes n, and solves 8"
)

// choices gives each field of a behaviour with the values that it may take.
func (b *behaviour) choices() []choice {
	return []choice{
		{&b.Job, []string{allBoards, oneBoard, candidates, samples, count}},
		{&b.Form, []string{"lists", "grid", "pairs"}},
		{&b.Titles, []string{"", "Solution %d:\n"}},
		{&b.Total, []string{"", "Total solutions", "Summa"}},
		{&b.Statistic, []string{"", "Nodes", "Askelia"}},
		{&b.Denial, []string{"", "No solution\n", "Ei löydy\n"}},
		{&b.Entry, []string{fromInput, fromArgument, interview, fixedAt8, fixedAt6}},
		{&b.Ending, []string{"", "exits with 7", "asks again"}},
		{&b.Fault, []string{
			noFault, noFault, noFault, noFault, noFault, missedDiagonal, doubledMiddle, aliased, stopsAtFirst,
			losesOne, damagedBoards, wrongTotal, twoTooManyAt5, noneAt6, crashAt7, ignoresN,
		}},
	}
}

type choice struct {
	field  *string
	values []string
}

func drawBehaviour(random *rand.Rand) (b behaviour) {
	for {
		for _, c := range b.choices() {
			*c.field = c.values[random.IntN(len(c.values))]
		}
		if b.Entry == interview { // it returns its boards, and prints nothing
			b = behaviour{Job: allBoards, Form: "lists", Denial: "[]", Entry: interview, Fault: b.Fault}
		}
		if b.isPossible() {
			return b
		}
	}
}

// simpler returns the behaviours that have the plainest choice in one more field.
func (b behaviour) simpler() (all []behaviour) {
	for i := range b.choices() {
		plainer := b
		c := plainer.choices()[i]
		*c.field = c.values[0]
		if plainer != b && plainer.isPossible() && b.Entry != interview {
			all = append(all, plainer)
		}
	}
	return all
}

func (b behaviour) fixedSize() int { return map[string]int{fixedAt8: 8, fixedAt6: 6}[b.Entry] }

// isPossible reports whether the fault would show in such a program, and whether that says what its numbers are.
func (b behaviour) isPossible() bool {
	isFixed := b.fixedSize() > 0 || b.Fault == ignoresN
	switch {
	case b.Job == samples && b.Total == "", b.Job == candidates && b.Total != "":
		return false
	case isFixed && (b.Total == "Summa" || b.Statistic == "Askelia"): // only several sizes can explain those
		return false
	case b.Job == count && (b.Entry == fixedAt6 || b.Total == "Summa" && b.Statistic == "Askelia"):
		return false
	case b.Job == count && b.Total == "" && b.Statistic == "Askelia": // either number may be the answer
		return false
	}
	switch b.Fault {
	case missedDiagonal:
		return b.fixedSize() != 8 && (b.Job == allBoards || b.Job == count)
	case doubledMiddle:
		return !isFixed && (b.Job == allBoards || b.Job == count)
	case aliased, losesOne:
		return b.Job == allBoards
	case stopsAtFirst:
		return b.Entry == interview || b.Job == allBoards && b.Total == "Total solutions"
	case damagedBoards:
		return b.Job != count
	case wrongTotal:
		return b.Job == count || b.Total != ""
	case twoTooManyAt5:
		return !isFixed && b.Job == count
	case noneAt6, crashAt7:
		return !isFixed
	case ignoresN:
		return b.Entry == fromArgument
	}
	return true
}

func (b behaviour) task() judge.Expect {
	return map[string]judge.Expect{
		allBoards: judge.All, oneBoard: judge.First, candidates: judge.Last, samples: judge.First, count: judge.Count,
	}[b.Job]
}

func (b behaviour) subject() Subject {
	if b.Entry == interview {
		return Subject{Kind: Function, OwesAll: true}
	}
	return Subject{Kind: Program}
}

// found returns the boards that its search finds.
func (b behaviour) found(n int) []solvers.Board {
	boards := slices.Clone(solutions(n))
	switch {
	case b.Fault == missedDiagonal:
		return search(n, false)
	case b.Fault == doubledMiddle && n%2 == 1:
		isOffMiddle := func(b solvers.Board) bool { return b[0] != n/2 }
		return append(boards, slices.DeleteFunc(slices.Clone(boards), isOffMiddle)...)
	case b.Fault == aliased && len(boards) > 0:
		return slices.Repeat(boards[:1], len(boards))
	case b.Fault == stopsAtFirst && len(boards) > 0:
		return boards[:1]
	case b.Fault == losesOne && n >= 5:
		return boards[1:]
	case b.Fault == noneAt6 && n == 6:
		return nil
	}
	return boards
}

// shown returns the boards that it prints, of those that it found.
func (b behaviour) shown(n int, found []solvers.Board) []solvers.Board {
	few := map[string]int{allBoards: len(found), oneBoard: 1, candidates: 1, samples: 3}[b.Job]
	boards := slices.Clone(found[:min(few, len(found))])
	for i, board := range boards {
		if b.Fault == damagedBoards && n > 1 {
			boards[i] = append(slices.Clone(board[:n-1]), board[0])
		}
	}
	if b.Job == candidates && len(boards) > 0 && n > 1 {
		start := make(solvers.Board, n)
		start[0] = n - 1
		return []solvers.Board{start, start, boards[0]}
	}
	return boards
}

func (b behaviour) printBoard(text *strings.Builder, board solvers.Board) {
	switch b.Form {
	case "lists":
		fmt.Fprintln(text, board)
	case "grid":
		fmt.Fprintf(text, "%s\n\n", strings.Join(board.Rows(), "\n"))
	case "pairs":
		for row, col := range board {
			fmt.Fprintf(text, "(%d, %d) ", row, col)
		}
		fmt.Fprintln(text)
	}
}

func (b behaviour) print(n int) string {
	var text strings.Builder
	found := b.found(n)
	for i, board := range b.shown(n, found) {
		if b.Titles != "" {
			fmt.Fprintf(&text, b.Titles, i+1)
		}
		b.printBoard(&text, board)
	}
	total := len(found)
	if b.Fault == wrongTotal {
		total++
	} else if b.Fault == twoTooManyAt5 && n == 5 {
		total += 2
	}
	switch {
	case total == 0 && b.Denial != "":
		text.WriteString(b.Denial)
	case b.Total != "":
		fmt.Fprintf(&text, "%s: %d\n", b.Total, total)
	case b.Job == count:
		fmt.Fprintln(&text, total)
	}
	if b.Statistic != "" && total > 0 {
		fmt.Fprintf(&text, "%s: %d\n", b.Statistic, 7*n*n*n+100)
	}
	return text.String()
}

type printKey struct {
	behaviour
	n int
}

var printouts = map[printKey]string{}

// printed is print, for the properties, which ask for the same text many times.
func (b behaviour) printed(n int) string {
	b.Entry, b.Ending = "", ""
	key := printKey{b, n}
	if _, ok := printouts[key]; !ok {
		printouts[key] = b.print(n)
	}
	return printouts[key]
}

// run is the behaviour as a [fake].
func (b behaviour) run(given int) output {
	n := given
	switch {
	case b.fixedSize() > 0:
		n = b.fixedSize()
	case given == bare, given == 7 && b.Fault == crashAt7:
		return crashed
	case b.Fault == ignoresN:
		n = 8
	}
	o := output{text: b.printed(n)}
	switch {
	case b.Ending == "asks again" || b.Entry == fixedAt6:
		o.ending, o.process = OutOfInput, program.Result{Outcome: program.Crashed, Reason: "exit code 1"}
	case b.Ending != "":
		o.ending, o.process = StrayExit, program.Result{Outcome: program.Crashed, Reason: "exit code 7"}
	}
	o.process.TookInput = given != bare && (b.Entry == fromInput || o.ending == OutOfInput)
	return o
}
