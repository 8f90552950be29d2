package trace

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/queens/queens/solvers"
)

// Formats gives the writer for each word that trace --format takes.
var Formats = map[string]func(io.Writer, solvers.Problem, []Search) error{
	"text": writeText,
	"json": writeJSON,
	"html": writeHTML,
}

var kindNames = map[solvers.StepKind]string{
	solvers.Place: "place", solvers.DeadEnd: "dead end", solvers.Solution: "solution",
	solvers.LookSquare: "square", solvers.LookColumn: "column", solvers.LookRising: "rising diagonal",
	solvers.LookFalling: "falling diagonal", solvers.LookLine: "line",
}

func (s Step) sentence() string {
	switch s.Kind {
	case solvers.Place:
		return fmt.Sprintf("place a queen on %v%s", s.Square, s.whyAttacked())
	case solvers.DeadEnd:
		if s.Finding == ForcedTogether {
			return fmt.Sprintf("dead end: the forced queens on %v and %v attack each other", s.Queen, s.Square)
		}
		return "dead end"
	case solvers.Solution:
		return fmt.Sprintf("solution %v", s.Board)
	case solvers.LookSquare:
		return fmt.Sprintf("for %v, look at %v: %s", s.Square, s.Other, s.foundForSquare())
	case solvers.LookLine:
		if s.Square.Row < 0 {
			return fmt.Sprintf("look at column %d: %s", s.Square.Col, s.foundInLine())
		}
		return fmt.Sprintf("look at row %d: %s", s.Square.Row, s.foundInLine())
	}
	return fmt.Sprintf("for %v, look at its %s: %s", s.Square, kindNames[s.Kind], s.foundForSquare())
}

// whyAttacked says why a queen is placed on an attacked square.
func (s Step) whyAttacked() string {
	switch s.Finding {
	case NotChecked:
		return fmt.Sprintf(": the queen on %v attacks it, but only full boards are checked", s.Queen)
	case ForcedTogether:
		return fmt.Sprintf(": it was forced together with the queen on %v, which attacks it", s.Queen)
	}
	return ""
}

func (s Step) foundInLine() string {
	switch {
	case s.Finding == Contradiction:
		return "no square is open, since the given queens cannot all stand"
	case s.Bad:
		return "no square is open"
	}
	return "some square is open"
}

func (s Step) foundForSquare() string {
	switch s.Finding {
	case Refused:
		return fmt.Sprintf("refused by the queen on %v", s.Queen)
	case Harmless:
		return "its queen does not attack"
	case OffBoard:
		return "off the board"
	case OtherIsBlocked:
		return "blocked, so it has no queen"
	case GivenNotReached:
		return fmt.Sprintf("not marked, since the search has yet to place the given queen on %v", s.Queen)
	case SquareIsBlocked:
		return fmt.Sprintf("no queen so far, but %v is blocked", s.Square)
	case GivenAttacks:
		return fmt.Sprintf("no queen so far, but the given queen on %v attacks %v", s.Queen, s.Square)
	}
	return "free"
}

func writeText(w io.Writer, _ solvers.Problem, searches []Search) error {
	out := bufio.NewWriter(w)
	for _, search := range searches {
		for i, s := range search.Steps {
			_, _ = fmt.Fprintf(out, "%s %d: %s\n", search.Solver.Name, i+1, s.sentence()) // Flush reports an error
		}
	}
	return out.Flush()
}

// A jsonStep is one line of JSON. A square is its row and its column.
type jsonStep struct {
	Solver   string        `json:"solver"`
	Step     int           `json:"step"`
	Kind     string        `json:"kind"`
	At       string        `json:"at,omitempty"` // what a look is at
	Square   []int         `json:"square,omitempty"`
	Depth    *int          `json:"depth,omitempty"`
	Other    []int         `json:"other,omitempty"`
	Refused  *bool         `json:"refused,omitempty"`
	Attacker []int         `json:"attacker,omitempty"`
	Board    solvers.Board `json:"board,omitzero"`
}

func pair(s solvers.Square) []int { return []int{s.Row, s.Col} }

// forJSON leaves the solver and the number of the step to the caller.
func (s Step) forJSON() jsonStep {
	line := jsonStep{Kind: kindNames[s.Kind], Board: s.Board}
	switch s.Kind {
	case solvers.DeadEnd, solvers.Solution:
		return line
	case solvers.Place:
		line.Depth = &s.Depth
	default:
		line.Kind, line.At, line.Refused = "look", line.Kind, &s.Bad
	}
	line.Square = pair(s.Square)
	if s.Kind == solvers.LookSquare {
		line.Other = pair(s.Other)
	}
	if s.Finding == Refused || s.Finding == NotChecked || s.Finding == ForcedTogether {
		line.Attacker = pair(s.Queen)
	}
	return line
}

func writeJSON(w io.Writer, _ solvers.Problem, searches []Search) error {
	out := bufio.NewWriter(w)
	lines := json.NewEncoder(out)
	for _, search := range searches {
		for i, s := range search.Steps {
			line := s.forJSON()
			line.Solver, line.Step = search.Solver.Name, i+1
			if err := lines.Encode(line); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
