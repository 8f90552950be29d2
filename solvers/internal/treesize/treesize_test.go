package treesize

import (
	"math/rand/v2"
	"testing"
)

// fibonacci gives node k the children k-1 and k-2: an uneven tree of 2F(k+1) - 1 nodes.
func fibonacci(k int, children []int) ([]int, int) {
	if k < 2 {
		return children, 1
	}
	return append(children, k-1, k-2), 1
}

func TestEstimate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	if got := Estimate(10, 1000, random, fibonacci); got != 177 {
		t.Errorf("a tree within the sample: got %v, want exactly 177", got)
	}
	const want, runs = 2692537, 100
	mean := 0.0
	for range runs {
		mean += Estimate(30, 32, random, fibonacci) / runs
	}
	if mean < 0.9*want || mean > 1.1*want {
		t.Errorf("a large tree: got %.0f on average, want about %d", mean, want)
	}
}
