package lattice

import (
	"context"
	"slices"
)

// A join counts the ways to fill one colour: the pairs of placements, one from each
// of its lattices, that share no diagonal. It holds the placements on some sets of
// even rows as lanes, and streams those on a set of odd rows past them.
type join interface {
	// layOut replaces the lanes with those of the given sets, and places the groups
	// of each. The join keeps the slice.
	layOut(ctx context.Context, sets []laneSet)

	// fill makes s the stream of a list, in the form that meet needs.
	fill(ctx context.Context, s *stream, from source)

	// meet makes the matrix of each request in m, and calls take with the request's
	// number. If a cell could overflow, it does so several times, and the matrices
	// of one request then add up to its counts.
	//
	// Take may use another join, but one that finds hits may not use another such.
	meet(ctx context.Context, s *stream, requests []request, m *matrix, take func(request int))
}

// A joinKind is a way to find the agreeing pairs of a colour.
type joinKind int

const (
	byRule     joinKind = iota // whichever is fastest
	byCounting                 // see counting.go
	byHits                     // see hits.go
	byPrefix                   // see prefix.go
)

// A method is all that the rules decide about the join of one colour.
type method struct {
	kind   joinKind
	colour *colour
	layout layout // of the tables, which the prefix join does not use
	parts  int    // of a stream for counting: see layers.go
}

// A laneSet is the placements on one set of even rows.
type laneSet struct {
	source
	groups           // the columns of its matrices
	streamed *groups // their rows
}

// A request asks for the pairs of one lane set with some groups of a stream.
type request struct {
	set   int
	ranks span
}

// A workspace is the memory that all the joins of one worker share.
type workspace struct {
	kernels *kernels
	rules   rules
	meter   meter

	tables  *tables
	offsets *entryOffsets
	masks   [mostBlocks * blockLanes]uint64 // the lanes of one item of planes, before they are sliced

	buffers
}

// buffers are the part of a workspace that grows with the lists.
type buffers struct {
	lister   lister
	counting countingRoom
	hits     hitRoom
	prefix   prefixRoom
}

func newWorkspace(k *kernels) *workspace {
	return &workspace{kernels: k, rules: tunedRules(k.path), tables: new(tables), offsets: new(entryOffsets)}
}

// joinBy returns a join with the given method. That is old, with its memory, if old is of the same kind.
func (w *workspace) joinBy(m method, old join) join {
	switch m.kind {
	case byHits:
		j := reuse[hitJoin](old)
		j.workspace, j.method = w, m
		return j
	case byPrefix:
		j := reuse[prefixJoin](old)
		j.workspace, j.method = w, m
		return j
	}
	j := reuse[countingJoin](old)
	j.workspace, j.method = w, m
	return j
}

func reuse[T countingJoin | hitJoin | prefixJoin, P interface {
	*T
	join
}](old join) P {
	if j, same := old.(P); same {
		return j
	}
	return new(T)
}

// listLanes returns the placements of a set, each with its diagonals as its code,
// and the sizes of their groups by rank. It places those groups.
func (w *workspace) listLanes(ctx context.Context, set *laneSet) (list []placement, sizes []int32) {
	rows := set.on.rows(set.rows)
	for queen, row := range rows {
		w.lister.codes[queen] = set.on.diagonals[row]
	}
	list, sizes = w.lister.sizeGroups(ctx, w.lister.list(ctx, set.source, rows), set.source.ranks)
	set.place(sizes)
	return list, sizes
}

// slice turns the lanes in w.masks sideways.
func (w *workspace) slice(planes []block) {
	w.kernels.slice(planes, w.masks[:], w.kernels.groupLanes())
}

// setLength gives *s the length n, and keeps the memory of the items that it ever had.
func setLength[T layeredLanes | maskedLanes | treeLanes | laneSet | stream | count](s *[]T, n int) {
	*s = slices.Grow((*s)[:cap(*s)], max(n-cap(*s), 0))[:n]
}
