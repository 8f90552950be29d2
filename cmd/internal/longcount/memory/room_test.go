package memory

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

func needOf(t *testing.T, p solvers.Problem) Need {
	t.Helper()
	plan, err := solvers.NewPlanNamed(p, "")
	if err != nil {
		t.Fatal(err)
	}
	return plan.Memory
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if !errors.Is(err, solvers.ErrUnsupported) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a refusal with %q", err, words)
	}
}

func TestThreadsFitTheRoom(t *testing.T) {
	const n = 24
	need := needOf(t, solvers.Problem{N: n})
	for _, c := range []struct {
		room uint64
		want int
		note string
	}{
		{need(8), 8, ""},
		{need(8) - 1, 7, "counting on 7 of 8 threads: all of them would need about " + size(need(8))},
		{need(1), 1, "and the test gives " + size(need(1))},
	} {
		var noted string
		note := func(format string, args ...any) { noted = fmt.Sprintf(format, args...) }
		got, err := Room{c.room, "the test gives"}.Threads(n, need, 8, note)
		if got != c.want || err != nil || !strings.Contains(noted, c.note) || (noted == "") != (c.note == "") {
			t.Errorf("in %d bytes: got %d threads, %v and the note %q; want %d and %q",
				c.room, got, err, noted, c.want, c.note)
		}
	}
	_, err := Room{20e6, "the test gives"}.Threads(n, need, 8, nil)
	wantRefusal(t, err, size(need(1))+" of memory even on one thread, and the test gives 20 MB")
}

// The need of an open board must not be taken for that of a nearly closed one.
func TestFewOpenSquaresNeedLittle(t *testing.T) {
	p := solvers.Problem{N: 32}
	for row := range p.N {
		for col := range p.N {
			if (row*5+col*3)%7 > 0 {
				p.Blocked = append(p.Blocked, solvers.Square{Row: row, Col: col})
			}
		}
	}
	if got, err := (Room{Bytes: 500e6}).Threads(p.N, needOf(t, p), 2, t.Errorf); got != 2 || err != nil {
		t.Errorf("got %d threads, %v", got, err)
	}
}

func TestLargePlanNeedsRoom(t *testing.T) {
	room := Room{48e6, "the test gives"}
	wantRefusal(t, room.AdmitPlan(solvers.Problem{N: 30}), "planning n = 30 needs about 110 MB")
	if err := room.AdmitPlan(solvers.Problem{N: 26}); err != nil {
		t.Error(err)
	}
}

func TestOwnRoomIsKnown(t *testing.T) {
	if room := OwnRoom(); room.Bytes < 1e8 || room.Bytes > 1e15 || room.Of == "" {
		t.Errorf("got %+v", room)
	}
}
