package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/queens/queens/solvers"
)

// A header identifies a count without building its plan.
type header struct {
	problem solvers.Problem
	plan    string
	batches int
	costs   uint32 // a checksum of every batch's cost, which exposes a plan that changed under its name
}

const headerLayout = "count n %d placed %s blocked %s plan %s batches %d costs %08x"

func (h header) String() string {
	placed, blocked := formatSquares(h.problem.Placed), formatSquares(h.problem.Blocked)
	return fmt.Sprintf(headerLayout, h.problem.N, placed, blocked, h.plan, h.batches, h.costs)
}

func (h header) checksum() uint32 { return crc32.ChecksumIEEE([]byte(h.String())) }

var errHeader = errors.New("the line that names the count is damaged")

func parseHeader(line string) (h header, err error) {
	text, ok := cutChecksum(0, line)
	var placed, blocked string
	_, err = fmt.Sscanf(text, headerLayout, &h.problem.N, &placed, &blocked, &h.plan, &h.batches, &h.costs)
	h.problem.Placed, h.problem.Blocked = parseSquares(placed), parseSquares(blocked)
	if !ok || err != nil || h.String() != text {
		return h, errHeader
	}
	return h, nil
}

// sameProblem returns how the problem of h differs from p, if it does. The squares of p must be in order.
func (h header) sameProblem(p solvers.Problem) error {
	var difference string
	switch own := h.problem; {
	case own.N != p.N:
		difference = fmt.Sprintf("n = %d, not %d", own.N, p.N)
	case !slices.Equal(own.Placed, p.Placed):
		difference = fmt.Sprintf("its placed queens are %s, not %s", brief(own.Placed), brief(p.Placed))
	case !slices.Equal(own.Blocked, p.Blocked):
		difference = fmt.Sprintf("its blocked squares are %s, not %s", brief(own.Blocked), brief(p.Blocked))
	default:
		return nil
	}
	return fmt.Errorf("it is of another problem: %s", difference)
}

// inOrder returns p with its squares in rising order, each once.
func inOrder(p solvers.Problem) solvers.Problem {
	p.Placed, p.Blocked = sorted(p.Placed), sorted(p.Blocked)
	return p
}

func sorted(squares []solvers.Square) []solvers.Square {
	return slices.Compact(slices.SortedFunc(slices.Values(squares), func(a, b solvers.Square) int {
		return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
	}))
}

func formatSquares(squares []solvers.Square) string {
	texts := make([]string, len(squares))
	for i, s := range squares {
		texts[i] = fmt.Sprintf("%d,%d", s.Row, s.Col)
	}
	return cmp.Or(strings.Join(texts, ";"), "none")
}

// parseSquares skips what it cannot read; parseHeader notices, as it writes the line again.
func parseSquares(text string) []solvers.Square {
	var squares []solvers.Square
	for part := range strings.SplitSeq(text, ";") {
		var s solvers.Square
		if _, err := fmt.Sscanf(part, "%d,%d", &s.Row, &s.Col); err == nil {
			squares = append(squares, s)
		}
	}
	return squares
}

// mostNamed is how many items of a list a message spells out.
const mostNamed = 8

func brief(squares []solvers.Square) string {
	if len(squares) > mostNamed {
		return fmt.Sprintf("%s and %d more", formatSquares(squares[:mostNamed]), len(squares)-mostNamed)
	}
	return formatSquares(squares)
}
