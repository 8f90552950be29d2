package report

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/queens/queens/cmd/internal/page"
	"github.com/queens/queens/cmd/internal/timing"
)

//go:embed results.html
var resultsPage string

func writeHTML(w io.Writer, r *timing.Results, sheets ...sheet) error {
	return page.New(resultsPage, template.FuncMap{"minus": func(a, b int) int { return a - b }}).Execute(w, struct {
		*timing.Results
		Sideways, Upright template.HTML // the charts escape all text
		Sheets            []sheet
	}{r, template.HTML(sidewaysChart(r)), template.HTML(uprightChart(r)), sheets})
}
