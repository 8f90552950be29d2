package forecast

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

func TestThreadsFitTheRoom(t *testing.T) {
	p := solvers.Problem{N: 24}
	plan, err := solvers.NewPlan(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		room uint64
		want int
		note string
	}{
		{plan.Memory(8), 8, ""},
		{plan.Memory(8) - 1, 7, "counting on 7 of 8 threads: all of them would need about " + size(plan.Memory(8))},
		{plan.Memory(1), 1, "and the test gives " + size(plan.Memory(1))},
	} {
		var noted string
		got, err := Room{c.room, "the test gives"}.Threads(p, 8, func(format string, args ...any) { noted = fmt.Sprintf(format, args...) })
		if got != c.want || err != nil || !strings.Contains(noted, c.note) || (noted == "") != (c.note == "") {
			t.Errorf("in %d bytes: got %d threads, %v and the note %q; want %d and %q", c.room, got, err, noted, c.want, c.note)
		}
	}
	_, err = Room{20e6, "the test gives"}.Threads(p, 8, nil)
	if want := size(plan.Memory(1)) + " of memory even on one thread, and the test gives 20 MB"; !errors.Is(err, solvers.ErrUnsupported) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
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
	if got, err := (Room{Bytes: 500e6}).Threads(p, 2, t.Errorf); got != 2 || err != nil {
		t.Errorf("got %d threads, %v", got, err)
	}
}

func TestOwnRoomIsKnown(t *testing.T) {
	if room := OwnRoom(); room.Bytes < 1e8 || room.Bytes > 1e15 || room.Of == "" {
		t.Errorf("got %+v", room)
	}
}
