package lattice

import (
	"context"
	"sync"
	"sync/atomic"
)

// A shelf keeps the streams of one class for all threads, while it has room.
// Reading a stream that is there takes no lock.
type shelf struct {
	class *class
	room  atomic.Int64 // in bytes
	slots []slot       // by the rank of the odd rows
}

type slot struct {
	filling sync.Mutex
	streams atomic.Pointer[[2]stream] // by colour
}

func newShelf(c *class) *shelf {
	s := &shelf{class: c, slots: make([]slot, len(c.sets[odd]))}
	s.room.Store(shelfRoom(c))
	return s
}

func shelfRoom(c *class) (bytes int64) {
	switch {
	case c.n <= maxShelved:
		return 384 << 20
	case c.longestList() < pieceSize: // blocked squares have made the lists short
		return 64 << 20
	}
	return 0
}

// streams returns the streams for the odd rows of rank ro. They are incomplete
// if ctx ends, and may be w's own, which last until its next call.
func (s *shelf) streams(ctx context.Context, w *worker, ro int) *[2]stream {
	slot := &s.slots[ro]
	if found := slot.streams.Load(); found != nil {
		return found
	}
	fill := func(streams *[2]stream) *[2]stream {
		for colour := range streams {
			streams[colour].fill(ctx, w, s.class, colour, ro)
		}
		return streams
	}
	// Waiting for another thread would take as long, and would not heed ctx.
	if s.room.Load() <= 0 || !slot.filling.TryLock() {
		return fill(&w.streams)
	}
	defer slot.filling.Unlock()
	if found := slot.streams.Load(); found != nil {
		return found
	}
	made := fill(new([2]stream))
	if ctx.Err() == nil {
		s.room.Add(-made[light].bytes() - made[crowded].bytes())
		slot.streams.Store(made)
	}
	return made
}
