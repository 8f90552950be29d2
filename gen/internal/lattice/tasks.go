package lattice

import (
	"cmp"
	"slices"
)

// A task is batches of one class that a worker counts together, each still to its
// own value. They share the work of laying out lanes. Only boards up to lastSingle
// have tasks of several batches, since a batch of a larger one is long enough alone.
type task []batch

func (t task) cost() (sum uint64) {
	for _, b := range t {
		sum += b.cost
	}
	return sum
}

// A merged task costs at most a third of one thread's share, so that threads end together.
const tasksPerThread = 3

// tasksOf groups batches into tasks, in the order in which to count them. The
// classes with merged tasks come first, so that threads end on small ones.
func (p *Plan) tasksOf(numbers []int, threads int, r rules) []task {
	var all task
	for _, number := range numbers {
		all = append(all, p.batches[number])
	}
	mostCost := all.cost()
	if threads > 1 {
		mostCost /= uint64(tasksPerThread * threads)
	}
	slices.SortFunc(all, func(a, b batch) int { return cmp.Compare(a.number, b.number) })
	var merged, single []task
	for len(all) > 0 {
		c := all[0].class
		end := slices.IndexFunc(all, func(b batch) bool { return b.class != c })
		if end < 0 {
			end = len(all)
		}
		switch sets := r.mergedSets(c, threads); {
		case c.byCycles() && c.n <= lastSingle:
			single = append(single, mergeCycleBatches(all[:end], mostCost)...)
		case sets > 1:
			merged = append(mergeUnitBatches(all[:end], sets, mostCost), merged...)
		default:
			single = slices.AppendSeq(single, slices.Chunk(all[:end], 1))
		}
		all = all[end:]
	}
	return append(merged, single...)
}

// mergeUnitBatches groups batches of one class that have about the same odd rows. A
// stream goes down a tree with the column sets that the highest rank needs, so
// the ranks in a task must be near each other.
func mergeUnitBatches(batches task, mostSets int, mostCost uint64) (tasks []task) {
	_, run := batchShape(batches[0].class)
	runOf := func(b batch) int { return b.odds.first / run }
	slices.SortStableFunc(batches, func(a, b batch) int { return cmp.Compare(runOf(a), runOf(b)) })
	for len(batches) > 0 {
		top, size := batches[0], 1
		most := min(mostSets, len(batches), int(min(mostCost/top.cost, uint64(mostSets))))
		isNear := func(b batch) bool { return runOf(b) == runOf(top) && 3*b.evens.end > 2*top.evens.end }
		for size < most && isNear(batches[size]) {
			size++
		}
		tasks, batches = append(tasks, batches[:size]), batches[size:]
	}
	// Tasks with the same row sets follow each other, so that a worker can keep its tree.
	slices.SortFunc(tasks, func(a, b task) int { return cmp.Compare(a[0].number, b[0].number) })
	return tasks
}

// mergeCycleBatches groups batches of one class that have the same lanes.
func mergeCycleBatches(batches task, mostCost uint64) (tasks []task) {
	for len(batches) > 0 {
		top, size := batches[0], 1
		hasSameLanes := func(b batch) bool { return b.evens == top.evens && b.columns == top.columns }
		for size < len(batches) && hasSameLanes(batches[size]) && batches[:size+1].cost() <= mostCost {
			size++
		}
		tasks, batches = append(tasks, batches[:size]), batches[size:]
	}
	return tasks
}
