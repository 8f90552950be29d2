package ranges

import "testing"

func TestFormat(t *testing.T) {
	for want, numbers := range map[string][]int{"": nil, "0": {0}, "1-3,7,10-11": {1, 2, 3, 7, 10, 11}} {
		if got := Format(numbers); got != want {
			t.Errorf("%v: got %q, want %q", numbers, got, want)
		}
	}
}
