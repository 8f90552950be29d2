package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/queens/queens/solvers"
)

func TestSizes(t *testing.T) {
	for text, want := range map[string][]int{
		"8": {8}, "4-6": {4, 5, 6}, "10-11, 4,8,4": {4, 8, 10, 11}, "0": {0},
		"": nil, "-4": nil, "4-": nil, "6-4": nil, "4,,5": nil, "4-6-8": nil, "x": nil, "33": nil, "1-99999999999": nil,
	} {
		got, err := Sizes(text, 32)
		if code, _ := outcome(err, false); !slices.Equal(got, want) || (code == exitUsage) != (want == nil) {
			t.Errorf("Sizes(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestExitCodes(t *testing.T) {
	expired, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	for _, c := range []struct {
		err         error
		interrupted bool
		want        int
	}{
		{nil, false, 0},
		{io.ErrShortWrite, false, 1},
		{ErrReported, false, 1},
		{TimedOut(t.Context(), context.DeadlineExceeded), false, 1}, // some other deadline
		{Usagef("bad"), false, 2},
		{fmt.Errorf("wrapped: %w", solvers.ErrUnsupported), false, 2},
		{TimedOut(expired, expired.Err()), false, 3},
		{context.Canceled, true, 130},
	} {
		if got, _ := outcome(c.err, c.interrupted); got != c.want {
			t.Errorf("%v: exit %d, want %d", c.err, got, c.want)
		}
	}
}

type wrongRecord struct{ error }

func (wrongRecord) NeedsAudit() {}

func TestWrongRecordIsToldOfTheAudit(t *testing.T) {
	err := fmt.Errorf("wrapped: %w", wrongRecord{io.ErrShortWrite})
	if code, message := outcome(err, false); code != exitFailed || !strings.Contains(message, "merge --audit") {
		t.Errorf("exit %d: %s", code, message)
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("é ♛\x1b[2J\n\u202e"), `é ♛\x1b[2J\n\u202e`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTimeLeft(t *testing.T) {
	for _, c := range []struct {
		from, done float64
		want       string
	}{
		{0, 0.25, "3m0s left"}, {0.5, 0.75, "1m0s left"}, {0.5, 0.5, "time left unknown"}, {0, 1e-9, "1901 years left"},
	} {
		if got := TimeLeft(time.Minute, c.from, c.done); got != c.want {
			t.Errorf("from %v to %v: got %q, want %q", c.from, c.done, got, c.want)
		}
	}
}

func TestStreamFlushesByItselfAndKeepsErrors(t *testing.T) {
	r, w := io.Pipe()
	s := NewStream(w)
	if _, err := s.Write([]byte("Q")); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, 1)
	if _, err := r.Read(got); err != nil || got[0] != 'Q' {
		t.Fatalf("read %q, %v", got, err)
	}
	full := errors.New("disk full")
	r.CloseWithError(full)
	if _, err := s.Write([]byte("Q")); err != nil {
		t.Fatal(err)
	}
	if err := s.Flush(); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
}

func TestLoggedBarWritesALineEachGap(t *testing.T) {
	if IsTerminal(os.Stderr) {
		t.Skip("a terminal gets a bar")
	}
	synctest.Test(t, func(t *testing.T) {
		var lines []string
		log := func(done float64, left string) { lines = append(lines, fmt.Sprint(done, " ", left)) }
		bar := StartLoggedBar("counting", 0.25, time.Minute, log)
		bar.Set(0.5)
		time.Sleep(150 * time.Second)
		bar.Stop()
		if want := []string{"0.5 2m0s left", "0.5 4m0s left"}; !slices.Equal(lines, want) {
			t.Errorf("got %q, want %q", lines, want)
		}
	})
}
