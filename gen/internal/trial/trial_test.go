package trial

import (
	"reflect"
	"slices"
	"testing"
)

func TestWatchNamesWhatNeverRan(t *testing.T) {
	double := func(x int) int { return 2 * x }
	table := struct {
		some [3]func(int) int
		one  func(int) int
	}{[3]func(int) int{1: double, 2: double}, double}
	w := Watch{Counts: func(args []reflect.Value) bool { return args[0].Int() > 0 }}
	w.Table("table", reflect.ValueOf(&table))
	if got := table.some[1](4) + table.one(0); got != 8 {
		t.Errorf("the watched functions gave %d", got)
	}
	if got := w.Unrun(); !slices.Equal(got, []string{"table.one", "table.some[2]"}) {
		t.Errorf("got %v", got)
	}
}
