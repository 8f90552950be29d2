package timing

import (
	"math"
	"strconv"
)

// Seconds words a time to the given number of significant digits, as in "1.25 ms".
func Seconds(seconds float64, digits int) string {
	scale, unit := Unit(round(seconds, digits))
	return Digits(seconds/scale, digits) + " " + unit
}

// Unit returns the unit that suits a time, and its length in seconds.
func Unit(seconds float64) (length float64, name string) {
	switch {
	case seconds >= 1 || seconds == 0:
		return 1, "s"
	case seconds >= 1e-3:
		return 1e-3, "ms"
	case seconds >= 1e-6:
		return 1e-6, "µs"
	}
	return 1e-9, "ns"
}

// round rounds x to a number of significant digits.
func round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// Digits writes x to a number of significant digits, with no exponent.
func Digits(x float64, digits int) string {
	decimals := 0
	x = round(x, digits)
	if x > 0 {
		decimals = max(0, digits-1-int(math.Floor(math.Log10(x)+1e-9)))
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}
