package lattice

import (
	"context"
	"sync"
	"sync/atomic"
)

// A streamCache keeps the streams of one class for all threads, while it has room.
// Reading a stream that is there takes no lock.
type streamCache struct {
	class *class
	room  atomic.Int64 // in bytes
	slots [][2]slot    // by the rank of the odd rows, then by colour
}

type slot struct {
	filling sync.Mutex
	stream  atomic.Pointer[stream]
}

func newStreamCache(c *class) *streamCache {
	s := &streamCache{class: c, slots: make([][2]slot, len(c.sets[odd]))}
	s.room.Store(cacheRoom(c))
	return s
}

// stream returns a colour's stream for a source, with at least the wanted column
// sets. It is incomplete if ctx ends. It is own, unless it is in the cache.
//
// All who ask for the same stream must rank the columns alike, and have the same kind of join.
func (c *streamCache) stream(ctx context.Context, j join, colour int, from source, own *stream) *stream {
	slot := &c.slots[c.class.rank[odd][from.rows]][colour]
	if found := slot.stream.Load(); found != nil {
		return found
	}
	// Waiting for another thread would take as long, and would not heed ctx.
	if c.room.Load() <= 0 || !slot.filling.TryLock() {
		j.fill(ctx, own, from)
		return own
	}
	defer slot.filling.Unlock()
	if found := slot.stream.Load(); found != nil {
		return found
	}
	made := new(stream)
	from.wanted = span{0, from.ranks}
	j.fill(ctx, made, from)
	if ctx.Err() == nil && made.unencoded == nil {
		c.room.Add(-made.bytes())
		slot.stream.Store(made)
	}
	return made
}
