// Package report writes the results of a comparison, for people and for programs.
package report

import (
	"io"

	"github.com/queens/queens/cmd/internal/cli"
	"github.com/queens/queens/cmd/internal/grading/judge"
	"github.com/queens/queens/cmd/internal/timing"
)

// Formats lists the words that [Write] takes.
func Formats() []string { return []string{"table", "json", "csv", "markdown", "bench", "svg", "html"} }

// Write writes the results in one of [Formats].
func Write(w io.Writer, r *timing.Results, format string, spell judge.Spelling) error {
	var text string
	switch format {
	case "json":
		return cli.WriteJSON(w, r)
	case "csv":
		return writeCSV(w, r)
	case "html":
		return writeHTML(w, r, timesSheet(r, spell), workSheet(r))
	case "markdown":
		text = timesSheet(r, spell).markdown()
	case "bench":
		text = bench(r)
	case "svg":
		text = sidewaysChart(r)
	default:
		text = timesSheet(r, spell).text(cli.Width(w))
	}
	_, err := io.WriteString(w, text)
	return err
}

// WriteWork writes the table of each search's steps, if the results have one.
func WriteWork(w io.Writer, r *timing.Results) (err error) {
	if s := workSheet(r); len(s.Lines) > 0 {
		_, err = io.WriteString(w, "\n"+s.text(cli.Width(w)))
	}
	return err
}
