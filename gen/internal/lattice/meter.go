package lattice

import (
	"math"
	"sync/atomic"
)

// A meter tells other goroutines how far a worker is with its batch, which on a
// large board takes most of an hour. It takes all units to be alike, and both joins of one.
type meter struct {
	done       atomic.Uint64 // the bits of a float64, from 0 to 1
	join, step float64       // where the current join starts, and its fraction
}

func (m *meter) startUnit(unit, units int) {
	m.step = 0.5 / float64(units)
	m.join = float64(2*unit-1) * m.step
}

func (m *meter) startJoin() {
	m.join += m.step
	m.advance(0, 1)
}

// advance says that a part of the current join is done. Only long joins call it.
func (m *meter) advance(part, whole int) {
	m.done.Store(math.Float64bits(m.join + m.step*float64(part)/float64(whole)))
}

func (m *meter) fraction() float64 { return math.Float64frombits(m.done.Load()) }
