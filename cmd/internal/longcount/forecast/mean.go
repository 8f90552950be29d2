package forecast

import "math"

// A mean is kept by Welford's method.
type mean struct {
	count          int
	value, squares float64
}

func (m *mean) add(x float64) {
	m.count++
	before := x - m.value
	m.value += before / float64(m.count)
	m.squares += before * (x - m.value)
}

func (m *mean) standardError() float64 {
	if m.count < 2 {
		return 0
	}
	return math.Sqrt(m.squares / float64(m.count-1) / float64(m.count))
}
