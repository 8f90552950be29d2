package memory

import (
	"fmt"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

func TestSearchFitsTheRoom(t *testing.T) {
	room := Room{48e6, "the test gives"}
	for _, c := range []struct {
		search Search
		want   int
	}{
		{Counting(solvers.Problem{N: 22}), 192},
		{Listing(solvers.Problem{N: 22}), 48},
		{FindingOne(solvers.Problem{N: 1_000_000}, false), 4096},
		{FindingOne(solvers.Problem{N: largestAny + 1}, false), 4096}, // the solver names its own limit
	} {
		var noted string
		note := func(format string, args ...any) { noted = fmt.Sprintf(format, args...) }
		got, err := c.search.fitIn(room, 4096, note)
		saysSo := strings.Contains(noted, fmt.Sprintf("on %d of 4096 threads", c.want))
		if got != c.want || err != nil || saysSo != (c.want < 4096) {
			t.Errorf("%s: got %d threads, %v and the note %q; want %d", c.search.job, got, err, noted, c.want)
		}
	}
	_, err := FindingOne(solvers.Problem{N: 1_000_000}, true).fitIn(room, 1, nil)
	wantRefusal(t, err, "solving n = 1000000 needs about 100 MB of memory, and the test gives 48 MB")
}
