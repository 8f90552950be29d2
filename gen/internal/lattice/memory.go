package lattice

import (
	"context"
	"iter"
	"runtime/debug"
)

// slack is spare room after every buffer, where a vector may read or write.
const slack = 16

// resize gives *s the length n, with any contents.
func resize[T placement | block | cells | laneCells | tailRecord | leafSums | int32 | uint16 | uint32 | uint64](s *[]T, n int) {
	if n+slack > cap(*s) {
		// Left to the collector's own pace, outgrown buffers would double the
		// memory that the largest boards need.
		huge := cap(*s) > 1<<21
		*s = nil
		if huge {
			debug.FreeOSMemory()
		}
		*s = make([]T, n+n/8+slack)
	}
	*s = (*s)[:n]
}

// turnTo gives back the buffers of another class, if they are large. Classes
// differ in which buffers they fill, so at n = 28 a worker that kept them all
// would need over a gigabyte.
func (w *worker) turnTo(c *class) {
	const longList = 1 << 18
	if w.class != c && cap(w.lister.found) > longList {
		w.lister, w.streams, w.matrices = lister{}, [2]stream{}, [2]matrix{}
		w.band, w.sliced, w.byRank, w.room = nil, band{}, nil, nil
		debug.FreeOSMemory()
	}
	w.class = c
}

// pieceSize is how many placements are handled between looks at a context.
const pieceSize = 1 << 16

// pieces yields a list in pieces, each with its offset, until ctx ends.
func pieces[T placement | tailRecord](ctx context.Context, list []T) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for at := 0; at < len(list) && ctx.Err() == nil; at += pieceSize {
			if !yield(at, list[at:min(at+pieceSize, len(list))]) {
				return
			}
		}
	}
}

// oneIf compiles to code without a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
