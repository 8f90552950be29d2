package verify

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/solvers"
)

// maxTextBoard is the largest board that is drawn. A wider one would wrap.
const maxTextBoard = 36

// Draw returns the lines of a picture of p with the given queens on it, and the
// marked squares in brackets. A blocked square is #, a placed queen P, and one
// that is both B. A board past n = 36, which would not fit a screen, has no lines.
func Draw(p solvers.Problem, queens, marked []solvers.Square) []string {
	if p.N < 1 || p.N > maxTextBoard {
		return nil
	}
	width := len(strconv.Itoa(p.N - 1))
	ruler := strings.Repeat(" ", width)
	for col := range p.N {
		ruler += fmt.Sprintf("%3d", col)
	}
	lines := []string{ruler}
	for row := range p.N {
		line := fmt.Sprintf("%*d ", width, row)
		for col := range p.N {
			square := solvers.Square{Row: row, Col: col}
			glyph := glyphOf(square, p, queens)
			if slices.Contains(marked, square) {
				line += "[" + glyph + "]"
			} else {
				line += " " + glyph + " "
			}
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

func glyphOf(square solvers.Square, p solvers.Problem, queens []solvers.Square) string {
	placed, blocked := slices.Contains(p.Placed, square), slices.Contains(p.Blocked, square)
	switch {
	case placed && blocked:
		return "B"
	case placed:
		return "P"
	case slices.Contains(queens, square):
		return "Q"
	case blocked:
		return "#"
	}
	return "."
}
