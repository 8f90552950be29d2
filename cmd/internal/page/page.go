// Package page wraps the commands' HTML in one frame: a single file that loads
// nothing else, for light and dark screens of any width.
package page

import (
	_ "embed"
	"html/template"

	"github.com/queens/queens/cmd/internal/cli"
)

//go:embed frame.html
var frame string

// New returns the template of a page. The text must define "title" and "body", and
// may define "style". Its function printable is for text that comes from users.
func New(text string, funcs template.FuncMap) *template.Template {
	t := template.New("page").Funcs(template.FuncMap{"printable": cli.Printable}).Funcs(funcs)
	return template.Must(template.Must(t.Parse(frame)).Parse(text))
}
