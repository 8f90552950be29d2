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
		"verdict": Row.verdictAt, "score": Row.percent, "heldTo": Row.heldTo, "tone": Row.tone, "squares": Row.squares,
		"sizes": sizeList, "printableLines": cli.PrintableLines, "headline": headline, "join": strings.Join,
		"example": func(r Row) *judge.Example { return r.example },
	}).Execute(w, report)
}

// headline counts the rows of each kind. A file that was judged at sizes of its own has not passed those that were asked.
func headline(rows []Row) string {
	var passed, ownSizes, faulty, unjudged int
	for _, r := range rows {
		switch {
		case r.Verdict.IsFault():
			faulty++
		case r.Verdict != judge.OK:
			unjudged++
		case r.Marks != nil && r.Score == nil:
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

// squares lays out the board at fault.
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
