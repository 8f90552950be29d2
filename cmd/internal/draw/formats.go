package draw

import "io"

// Formats gives the sheet for each name that solve --format takes.
var Formats = map[string]func(io.Writer) Sheet{
	"grid":    Grid,
	"json":    JSON,
	"columns": Columns,
	"svg":     SVG,
}
