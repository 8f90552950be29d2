package grade

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/page"
	"github.com/queens/queens/solvers"
)

//go:embed class.html
var classPage string

func writeHTML(w io.Writer, report Report) error {
	return page.New(classPage, template.FuncMap{
		"headline": headline,
		"hasFiles": hasFiles,
		"verdict":  Row.verdictAt,
		"tone":     Row.tone,
		"score":    Row.percent,
		"heldTo":   Row.heldTo,
		"board":    Row.drawnBoard,
		"example":  func(r Row) *judge.Example { return r.example },
		"sizes":    sizeList,
		"join":     strings.Join,

		"printableLines":       cli.PrintableLines,
		"smallSizesRule":       smallSizesRule,
		"passedOnlySmallSizes": Row.passedOnlySmallSizes,
	}).Execute(w, report)
}

func smallSizesRule() string {
	const rule = "Sizes below %d earn nothing unless a larger size passes too, since they can be passed with no search."
	return fmt.Sprintf(rule, smallest)
}

// passedOnlySmallSizes reports whether the row has passed some sizes, and yet scores nothing.
func (r Row) passedOnlySmallSizes() bool {
	return r.Marks != nil && r.Score != nil && *r.Score == 0 && len(r.Passed) > 0
}

// headline counts the rows of each kind. A file that was judged at sizes of its own
// has not passed those that were asked.
func headline(rows []Row) string {
	var passed, ownSizes, faulty, unjudged int
	for _, r := range rows {
		switch {
		case r.Verdict.IsFault():
			faulty++
		case r.Verdict != judge.OK:
			unjudged++
		case r.Marks != nil && r.AtFixedSize:
			ownSizes++
		default:
			passed++
		}
	}
	text := fmt.Sprintf("%d of %d passed at every size that was asked", passed, len(rows))
	for _, part := range []struct {
		count int
		what  string
	}{{ownSizes, "passed at a fixed size only"}, {faulty, "failed"}, {unjudged, "could not be judged"}} {
		if part.count > 0 {
			text += fmt.Sprintf("; %d %s", part.count, part.what)
		}
	}
	return text + "."
}

// tone is the class that colours a verdict.
func (r Row) tone() string {
	switch {
	case r.Verdict == judge.OK:
		return "good"
	case r.Verdict.IsFault():
		return "bad"
	}
	return "doubt"
}

type drawnSquare struct {
	solvers.Square
	Class string
	Queen bool
}

// A drawnBoard is the board at fault. Its lengths are in squares.
type drawnBoard struct {
	N        int
	Squares  []drawnSquare
	Numbered []int   // the rows and columns that show their number
	TypeSize float64 // of those numbers
}

// Margin is the room for the numbers, on the left and on top.
func (b drawnBoard) Margin() float64 { return 2 * b.TypeSize }

// Offset is the middle of that margin.
func (b drawnBoard) Offset() float64 { return -b.TypeSize }

// Side is the length of the whole picture.
func (b drawnBoard) Side() float64 { return b.Margin() + float64(b.N) }

// drawnBoard returns nil if the row has no board. A large one numbers only some lines, to keep the numbers legible.
func (r Row) drawnBoard() *drawnBoard {
	n := len(r.Board)
	if n == 0 {
		return nil
	}
	const mostNumbers, typeSizesInSide = 16, 24
	board := &drawnBoard{N: n, Squares: r.squares(), TypeSize: max(0.4, float64(n)/typeSizesInSide)}
	for line := 0; line < n; line += (n + mostNumbers - 1) / mostNumbers {
		board.Numbered = append(board.Numbered, line)
	}
	return board
}

func (r Row) squares() (all []drawnSquare) {
	for row, line := range r.Board {
		for col, glyph := range line {
			s := drawnSquare{solvers.Square{Row: row, Col: col}, "square" + strconv.Itoa((row+col)%2), glyph == 'Q'}
			if r.example != nil && slices.Contains(r.example.Marked, s.Square) {
				s.Class = "marked"
			}
			all = append(all, s)
		}
	}
	return all
}
