package lattice

import (
	"iter"
	"math"
	"sync/atomic"
)

// A meter tells other goroutines how far a worker is with its task, which on a
// large board takes most of an hour. It takes all turns of a loop to be alike.
type meter struct {
	done    atomic.Uint64 // the bits of a float64, from 0 to 1
	current stretch       // that the worker is in
}

// A stretch is a fraction of a task.
type stretch struct{ start, length float64 }

// piece returns one of several equal pieces.
func (s stretch) piece(i, pieces int) stretch {
	length := s.length / float64(pieces)
	return stretch{s.start + float64(i)*length, length}
}

func (m *meter) reset() {
	m.current = stretch{0, 1}
	m.done.Store(0)
}

// each yields the numbers below turns, and gives each a piece of the current stretch.
func (m *meter) each(turns int) iter.Seq[int] {
	return func(yield func(int) bool) {
		whole := m.current
		for i := range turns {
			m.current = whole.piece(i, turns)
			m.advance(0, 1)
			if !yield(i) {
				break
			}
		}
		m.current = whole
	}
}

// advance says that some of the current stretch is done. The meter never goes back,
// though a stretch may be gone through twice, once for each colour.
func (m *meter) advance(done, whole int) {
	if at := m.current.piece(done, whole).start; at > m.fraction() {
		m.done.Store(math.Float64bits(at))
	}
}

func (m *meter) fraction() float64 { return math.Float64frombits(m.done.Load()) }
