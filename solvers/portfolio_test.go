package solvers

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/queens/queens/solvers/internal/loose"
)

func TestWalkThatFindsNothingSaysUnknown(t *testing.T) {
	b, _ := newLoose(Problem{N: 3}, 0)
	walk := loose.NewWalk(b, rand.New(rand.NewPCG(1, 1)))
	if _, found, err := walkAlone(t.Context(), walk, 1000, Options{}); found || !errors.Is(err, ErrUnknown) {
		t.Errorf("found %v, %v", found, err)
	}
}

func TestRestartsFindASolution(t *testing.T) {
	r, err := newRemainder(Problem{N: 20})
	if err != nil {
		t.Fatal(err)
	}
	hopeless, _ := newLoose(Problem{N: 3}, 0)
	random := rand.New(rand.NewPCG(1, 1))
	f := portfolio{remainder: r, random: random, walk: loose.NewWalk(hopeless, random)}
	if f.catchUp(t.Context(), 1) || !f.catchUp(t.Context(), 100) || len(f.found) != 20 {
		t.Errorf("after %d restarts: %v", f.restarts, f.found)
	}
}
