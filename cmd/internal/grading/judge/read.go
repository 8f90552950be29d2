package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/queens/queens/cmd/internal/grading/printout"
	"github.com/queens/queens/solvers"
)

// A reading is what one pass over a text found.
type reading struct {
	problem    solvers.Problem
	listings   []listing // one for each form, the most boards first; never empty
	last       listing   // of the last board alone
	endsWell   bool      // the last board of any form is a solution
	said       printout.Statement
	formStated bool // by the user, which sets aside the claims that are no clear total
	truth

	parts []*reading // one for each size, if the text may hold several
}

// main returns the listing that is the answer, whether it is right or not.
func (r *reading) main() listing { return r.listings[0] }

// Read reads r to its end. With no q.Expect, the problem must be an open board, and
// the findings can be judged by any task but [Unique]. Its errors are those of [Check].
func Read(ctx context.Context, r io.Reader, q Request) (Findings, error) {
	text := &bounded{r: r, left: MaxOutput}
	first, err := readText(ctx, text, q)
	if err != nil {
		return Findings{}, err
	}
	found := Findings{Problem: q.Problem, asBoards: first, asCount: first}
	if !text.isWhole() {
		return found, nil
	}
	if err := first.readParts(ctx, text.head, q); err != nil || q.Expect != "" {
		return found, err
	}
	if first.main().Distinct > 1 && !first.mayHoldSeveralSizes() { // nothing in it turns on the task
		return found, nil
	}
	q.Expect = Count
	found.asCount, err = readText(ctx, bytes.NewReader(text.head), q)
	if err != nil {
		return Findings{}, err
	}
	return found, found.asCount.readParts(ctx, text.head, q)
}

func readText(ctx context.Context, text io.Reader, q Request) (*reading, error) {
	form, err := printout.ParseForm(q.Form)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", solvers.ErrUnsupported, err)
	}
	var tallies []*tally
	said, err := printout.Read(ctx, text, printout.Request{
		N: q.Problem.N, Form: form, WantCount: q.Expect == Count,
		Found: func(name, description string) func(printout.Board) {
			t := newTally(q, name, description)
			tallies = append(tallies, t)
			return t.take
		},
	})
	if err != nil {
		return nil, err
	}
	if len(tallies) == 0 {
		tallies = append(tallies, tallyOfNoBoards(q, said))
	}
	latest := slices.MaxFunc(tallies, func(a, b *tally) int { return cmp.Compare(a.lastLine, b.lastLine) })
	lastAlone := latest.ofLastBoard(said.None)
	slices.SortStableFunc(tallies, func(a, b *tally) int { return cmp.Compare(b.Boards, a.Boards) })
	answer := tallies[0]
	if q.Expect == Last {
		answer = lastAlone
	}
	r := &reading{
		problem: q.Problem, said: said, formStated: !form.Auto(),
		last: lastAlone.listing, endsWell: latest.endsWell,
	}
	for _, t := range tallies {
		t.withMain = tallies[0].distinctWith(t)
		r.listings = append(r.listings, t.listing)
	}
	r.truth, err = answer.findTruth(ctx, said)
	return r, err
}

// tallyOfNoBoards is the tally of a text in which no form finds a board. At n = 0, that is how a board looks.
func tallyOfNoBoards(q Request, said printout.Statement) *tally {
	countsOne := said.None == 0 && len(said.Claims) > 0 && equals(said.Claims[0].Value, 1)
	if q.Problem.N > 0 || q.Expect == Count || !said.Blank && !countsOne {
		return newTally(q, "", "text with no board")
	}
	t := newTally(q, "", "the empty board, which is drawn as nothing")
	t.take(printout.Board{Line: 1})
	return t
}
