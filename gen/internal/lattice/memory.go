package lattice

import (
	"context"
	"iter"
	"reflect"
	"runtime/debug"
)

// slack is spare room after every buffer, where a vector may read or write.
const slack = 16

// resize gives *s the length n, with any contents.
func resize[T any](s *[]T, n int) {
	if n+slack > cap(*s) {
		grow(s, n)
	}
	*s = (*s)[:n]
}

// grow leaves room to spare only in a buffer that has been outgrown, since many
// are filled once and then kept.
func grow[T any](s *[]T, n int) {
	size := int(reflect.TypeFor[T]().Size())
	outgrown, huge := cap(*s) > 0, cap(*s) > 16<<20/size
	*s = nil
	if huge {
		// Left to the collector's own pace, outgrown buffers would double the
		// memory that the largest boards need.
		debug.FreeOSMemory()
	}
	*s = make([]T, n+oneIf(outgrown)*min(n/4, 4<<20/size)+slack)
}

// clearInPieces stops short if ctx ends.
func clearInPieces[T cells | counterRow](ctx context.Context, s []T) {
	for ; len(s) > pieceSize && ctx.Err() == nil; s = s[pieceSize:] {
		clear(s[:pieceSize])
	}
	clear(s[:min(len(s), pieceSize)])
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
