package trace

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/queens/queens/cmd/internal/page"
	"github.com/queens/queens/solvers"
)

var (
	//go:embed player.html
	playerPage string

	//go:embed player.js
	playerScript string
)

// A play is what the page's script gets.
type play struct {
	N               int
	Placed, Blocked []solvers.Square
	Searches        []packedSearch
}

type packedSearch struct {
	Name, Summary string
	Work          Work
	Steps         string
}

// pack writes eight letters for each step, in the order in which player.js reads them. The first is
// its kind, doubled and with 1 added if it is bad. A placement has its depth in place of the other square.
// A letter stands for its distance from 'a', which may be negative.
func pack(steps []Step) string {
	var text []byte
	for _, s := range steps {
		kind, other := 2*int(s.Kind), s.Other
		if s.Bad {
			kind++
		}
		if s.Kind == solvers.Place {
			other.Row = s.Depth
		}
		for _, number := range [...]int{
			kind, int(s.Finding),
			s.Square.Row, s.Square.Col, other.Row, other.Col, s.Queen.Row, s.Queen.Col,
		} {
			text = append(text, byte('a'+number))
		}
	}
	return string(text)
}

func writeHTML(w io.Writer, p solvers.Problem, searches []Search) error {
	data := play{N: p.N, Placed: p.Placed, Blocked: p.Blocked}
	for _, s := range searches {
		data.Searches = append(data.Searches, packedSearch{s.Solver.Name, s.Solver.Summary, s.Work, pack(s.Steps)})
	}
	script := func() template.JS { return template.JS(playerScript) }
	return page.New(playerPage, template.FuncMap{"script": script}).Execute(w, data)
}
