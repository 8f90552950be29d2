package draw

import (
	"io"

	"github.com/queens/queens/solvers"
)

// Formats gives the sheet for each name that solve --format takes.
var Formats = map[string]func(io.Writer, solvers.Problem) Sheet{
	"grid":    func(w io.Writer, _ solvers.Problem) Sheet { return Grid(w) },
	"json":    func(w io.Writer, _ solvers.Problem) Sheet { return JSON(w) },
	"columns": func(w io.Writer, _ solvers.Problem) Sheet { return Columns(w) },
	"svg":     SVG,
}
