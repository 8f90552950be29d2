// Package report writes the results of a comparison, for people and for programs.
package report

import (
	"io"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/timing"
)

// Formats lists the words that compare --format takes.
func Formats() []string { return []string{"table", "json", "csv", "markdown", "bench", "svg"} }

// Write writes the results in one of [Formats].
func Write(w io.Writer, r *timing.Results, format string) error {
	var text string
	switch format {
	case "json":
		return cli.WriteJSON(w, r)
	case "csv":
		return writeCSV(w, r)
	case "markdown":
		text = markdown(r)
	case "bench":
		text = bench(r)
	case "svg":
		text = chart(r)
	default:
		text = table(r)
	}
	_, err := io.WriteString(w, text)
	return err
}
