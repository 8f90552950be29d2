package checkpoint

import (
	"container/heap"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// maxShards is about the most batches that a plan has.
const maxShards = 1_000_000

// A Shard is one of several fair shares of a count. Index counts from 1.
type Shard struct{ Index, Of int }

// Whole is the shard that holds every batch.
var Whole = Shard{1, 1}

// ParseShard reads I/K.
func ParseShard(text string) (Shard, error) {
	indexText, ofText, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(indexText)
	of, errOf := strconv.Atoi(ofText)
	switch {
	case errIndex != nil || errOf != nil:
		return Shard{}, fmt.Errorf("%q is not I/K, as in 3/16", text)
	case of < 1 || of > maxShards:
		return Shard{}, fmt.Errorf("%s: K must be from 1 to %d", text, maxShards)
	case index < 1 || index > of:
		return Shard{}, fmt.Errorf("%s: I must be from 1 to %d", text, of)
	}
	return Shard{index, of}, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// batches returns the batches of s in rising order.
func (s Shard) batches(plan Plan) []int {
	var batches []int
	for batch, index := range assignShards(plan, s.Of) {
		if index == s.Index {
			batches = append(batches, batch)
		}
	}
	return batches
}

// assignShards returns the shard of each batch. Shards started under different releases
// must fit together, so this rule never changes.
//
// Each batch goes to the shard that has the least so far. The costliest go
// first, which leaves small ones to even out the end. Costs of the same bit
// length count as alike and go in rising order, so that neighbours, whose
// estimates err alike, land in different shards.
func assignShards(plan Plan, of int) []int {
	var byLength [65][]int
	for batch := range plan.Batches() {
		length := bits.Len64(plan.Cost(batch))
		byLength[length] = append(byLength[length], batch)
	}
	loads := make(lightestFirst, of) // in order, and so a heap already
	for i := range loads {
		loads[i].index = i + 1
	}
	shardOf := make([]int, plan.Batches())
	for _, batches := range slices.Backward(byLength[:]) {
		for _, batch := range batches {
			shardOf[batch] = loads[0].index
			loads[0].cost += plan.Cost(batch)
			heap.Fix(&loads, 0)
		}
	}
	return shardOf
}

type load struct {
	index int
	cost  uint64
}

// lightestFirst is a heap of shards. Ties go to the lower index.
type lightestFirst []load

func (h lightestFirst) Len() int      { return len(h) }
func (h lightestFirst) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h lightestFirst) Less(i, j int) bool {
	return h[i].cost < h[j].cost || h[i].cost == h[j].cost && h[i].index < h[j].index
}
func (h *lightestFirst) Push(x any) { *h = append(*h, x.(load)) }
func (h *lightestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
