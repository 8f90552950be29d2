package draw

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/queens/queens/solvers"
)

// defineConstraints draws the empty board with its blocked squares and those of its placed
// queens, and returns its name. The name is its own, so that two pictures can share a page.
func defineConstraints(out *bytes.Buffer, p solvers.Problem, square float64) string {
	grown := max(0, leastDot/square-0.5) // on a large board a mark must show around the queen's dot
	const blocked = `<path class="blocked" d="%s" fill="%s"/>`
	const placed = `<path class="placed" d="%s" fill="%s" stroke="%[2]s" stroke-width="%.4g"/>`
	marks := fmt.Sprintf(blocked, outline(p.Blocked), blockedSquare)
	marks += fmt.Sprintf(placed, outline(p.Placed), placedSquare, 2*grown)
	name := fmt.Sprintf("problem%d-%x", p.N, crc32.ChecksumIEEE([]byte(marks)))
	fmt.Fprintf(out, "<defs><g id=\"%s\"><use xlink:href=\"#board%d\"/>%s</g></defs>\n", name, p.N, marks)
	return name
}

// outline gives a path that covers squares, with one rectangle for each run in a row.
func outline(squares []solvers.Square) string {
	rowByRow := func(a, b solvers.Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }
	squares = slices.Compact(slices.SortedFunc(slices.Values(squares), rowByRow))
	var path strings.Builder
	for len(squares) > 0 {
		first, run := squares[0], 1
		for run < len(squares) && squares[run] == (solvers.Square{Row: first.Row, Col: first.Col + run}) {
			run++
		}
		fmt.Fprintf(&path, "M%d %dh%dv1h-%[3]dz", first.Col, first.Row, run)
		squares = squares[run:]
	}
	return path.String()
}

// drawKey explains the marks, in a line that starts at the height y.
func drawKey(out *bytes.Buffer, p solvers.Problem, y int) {
	x := margin
	entry := func(squares []solvers.Square, colour, text string) {
		if len(squares) > 0 {
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="12" height="12" fill="%s"/>`, x, y, colour)
			fmt.Fprintf(out, `<text x="%d" y="%d" text-anchor="start">%s</text>`+"\n", x+17, y+10, text)
			x += 76
		}
	}
	entry(p.Placed, placedSquare, "placed")
	entry(p.Blocked, blockedSquare, "blocked")
}
