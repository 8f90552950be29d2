package gen

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"path"
	"strings"

	"github.com/dave/jennifer/jen"
)

// A file is one output. Until it is completed, its text is only what follows
// the package clause, or for assembly the build constraint.
type file struct {
	name       string
	constraint string // for a go:build line
	doc        string // the package's comment, after "Package name "
	text       []byte
}

// fileName keeps generated files apart from the user's own.
func fileName(name string) string { return "queens_" + name }

func (f *file) complete(s Spec) error {
	var out bytes.Buffer
	out.WriteString(s.header() + "\n")
	if f.constraint != "" {
		fmt.Fprintf(&out, "//go:build %s\n\n", f.constraint)
	}
	if path.Ext(f.name) != ".go" {
		f.text = append(out.Bytes(), f.text...)
		return nil
	}
	if f.doc != "" {
		fmt.Fprintf(&out, "// Package %s %s\n", s.Package, strings.ReplaceAll(f.doc, "\n", "\n// "))
	}
	fmt.Fprintf(&out, "package %s\n%s", s.Package, f.text)
	text, err := format.Source(out.Bytes())
	if err != nil {
		return fmt.Errorf("formatting %s: %w", f.name, err)
	}
	f.text = text
	return nil
}

//go:embed internal/unrolled/*.go internal/lattice/*.go internal/sweep/*.go
var drivers embed.FS

// driverFiles returns the hand-written files of a variant, in order of name.
func driverFiles(variant string) ([]file, error) {
	paths, err := fs.Glob(drivers, "internal/"+variant+"/*.go")
	if err != nil {
		return nil, err
	}
	var files []file
	for _, p := range paths {
		name := path.Base(p)
		if name == "standin.go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := drivers.ReadFile(p)
		if err != nil {
			return nil, err
		}
		text, ok := bytes.CutPrefix(source, []byte("package "+variant+"\n"))
		if !ok {
			return nil, fmt.Errorf("%s does not start with its package clause", p)
		}
		files = append(files, file{name: fileName(name), text: text})
	}
	return files, nil
}

// declarations collects top-level declarations.
type declarations struct{ file *jen.File }

func newDeclarations() declarations {
	f := jen.NewFile("generated")
	f.NoFormat = true // a file is formatted once, when it is whole
	f.ImportNames(map[string]string{cpuPackage: "cpu"})
	return declarations{f}
}

// add appends a declaration, under a comment unless that is empty.
func (d declarations) add(comment string, declaration jen.Code) {
	d.file.Line()
	for line := range strings.Lines(comment) {
		d.file.Comment(strings.TrimSuffix(line, "\n"))
	}
	d.file.Add(declaration)
}

// text returns the declarations, after any imports that they need.
func (d declarations) text() ([]byte, error) {
	var out bytes.Buffer
	if err := d.file.Render(&out); err != nil {
		return nil, err
	}
	_, text, _ := bytes.Cut(out.Bytes(), []byte("package generated\n"))
	return text, nil
}

// named renders the declarations as the given file.
func (d declarations) named(f file) (file, error) {
	var err error
	f.name = fileName(f.name)
	f.text, err = d.text()
	return f, err
}

// lines lays out the elements of a composite literal one to a line.
func lines(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}
