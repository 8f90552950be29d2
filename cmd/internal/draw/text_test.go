package draw

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/queens/queens/solvers"
)

var four = []solvers.Board{{1, 3, 0, 2}, {2, 0, 3, 1}}

func fill(sheet Sheet, boards []solvers.Board) error {
	for _, b := range boards {
		if err := sheet.Add(b); err != nil {
			return err
		}
	}
	return sheet.Close()
}

func drawn(t *testing.T, format string, boards ...solvers.Board) string {
	t.Helper()
	var out strings.Builder
	if err := fill(Formats[format](&out, solvers.Problem{}), boards); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// stairs returns a board of size n with a different column in each row.
func stairs(n int) solvers.Board {
	b := make(solvers.Board, n)
	for row := range b {
		b[row] = (row + 1) % n
	}
	return b
}

func TestText(t *testing.T) {
	for _, test := range []struct {
		format string
		boards []solvers.Board
		want   string
	}{
		{"grid", four, ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"},
		{"grid", nil, ""},
		{"columns", four, "1 3 0 2\n2 0 3 1\n"},
		{"columns", nil, ""},
		{"columns", []solvers.Board{{}}, "\n"},
		{"json", four, `[[".Q..","...Q","Q...","..Q."],` + "\n" + `["..Q.","Q...","...Q",".Q.."]]` + "\n"},
		{"json", nil, "[]\n"},
		{"json", []solvers.Board{{}}, "[[]]\n"},
	} {
		if got := drawn(t, test.format, test.boards...); got != test.want {
			t.Errorf("%s of %v: %q, want %q", test.format, test.boards, got, test.want)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestLargeBoardIsWrittenInPieces(t *testing.T) {
	b := stairs(1000)
	var text []byte
	largest := 0
	err := fill(JSON(writerFunc(func(p []byte) (int, error) {
		text, largest = append(text, p...), max(largest, len(p))
		return len(p), nil
	})), []solvers.Board{b, b})
	var boards [][]string
	if err := errors.Join(err, json.Unmarshal(text, &boards)); err != nil {
		t.Fatal(err)
	}
	if len(boards) != 2 || !slices.Equal(boards[1], b.Rows()) || largest > len(text)/10 {
		t.Errorf("%d boards, and %d of %d bytes in one write", len(boards), largest, len(text))
	}
}

func TestLongLineOfColumnsIsWrittenInPieces(t *testing.T) {
	for _, n := range []int{8192, 8193, 100_000} {
		b := stairs(n)
		var text []byte
		largest := 0
		err := fill(Columns(writerFunc(func(p []byte) (int, error) {
			text, largest = append(text, p...), max(largest, len(p))
			return len(p), nil
		})), []solvers.Board{b})
		want := strings.Trim(fmt.Sprint([]int(b)), "[]") + "\n"
		if err != nil || string(text) != want || largest > chunk {
			t.Errorf("n = %d: %v, with %d bytes of %d, and %d in one write", n, err, len(text), len(want), largest)
		}
	}
}

func TestWriteErrorsComeBack(t *testing.T) {
	closed := writerFunc(func([]byte) (int, error) { return 0, io.ErrClosedPipe })
	for format, sheet := range Formats {
		for _, boards := range [][]solvers.Board{four, {stairs(1000)}} {
			if err := fill(sheet(closed, solvers.Problem{}), boards); !errors.Is(err, io.ErrClosedPipe) {
				t.Errorf("%s: %v", format, err)
			}
		}
	}
}
