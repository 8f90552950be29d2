package gen

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// A file is one output.
type file struct {
	name       string
	constraint string   // for a go:build line
	doc        string   // the package's comment, after "Package name "
	shared     bool     // its package may be the user's own
	parts      [][]byte // Go files of any package, to be joined; or the assembly
	text       []byte   // once it is complete
}

// filePrefix keeps generated files apart from the user's own.
const filePrefix = "queens_"

func fileName(name string) string { return filePrefix + name }

// language is the Go version that the output needs. As a build constraint it
// also sets the file's language, whatever the go line of the user's module says.
const language = "go1.23"

func (f *file) isGo() bool { return path.Ext(f.name) == ".go" }

func (f *file) complete(s Spec) error {
	constraint := language
	if f.constraint != "" {
		constraint += " && " + f.constraint
	}
	if strings.HasSuffix(f.name, "_test.go") {
		constraint = testLanguage
	}
	out := bytes.NewBufferString(s.header() + "\n//go:build " + constraint + "\n\n")
	if !f.isGo() {
		f.text = append(out.Bytes(), slices.Concat(f.parts...)...)
		return nil
	}
	// The user's own package is not ours to describe. One that is named after the variant is taken for ours.
	ownsPackage := !f.shared || s.Package == s.Variant
	if f.doc != "" && ownsPackage {
		fmt.Fprintf(out, "// Package %s %s\n", s.Package, strings.ReplaceAll(f.doc, "\n", "\n// "))
	}
	fmt.Fprintf(out, "package %s\n", s.Package)
	err := join(out, f.parts)
	if err == nil {
		f.text, err = format.Source(out.Bytes())
	}
	if err != nil {
		return fmt.Errorf("rendering %s: %w", f.name, err)
	}
	return nil
}

// join writes the imports of all the sources, and then what follows them in each.
func join(out *bytes.Buffer, sources [][]byte) error {
	var standard, others []string
	var bodies []byte
	for _, source := range sources {
		parsed, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			line := string(source[spec.Pos()-parsed.FileStart : spec.End()-parsed.FileStart])
			if strings.Contains(line, ".") {
				others = append(others, line)
			} else {
				standard = append(standard, line)
			}
		}
		bodies = append(append(bodies, source[parsed.End()-parsed.FileStart:]...), '\n')
	}
	// gofmt sorts each group, and drops what is there twice.
	switch all := slices.Concat(standard, others); {
	case len(all) == 1:
		fmt.Fprintf(out, "\nimport %s\n", all[0])
	case len(all) > 1:
		fmt.Fprintf(out, "\nimport (\n%s\n\n%s\n)\n", strings.Join(standard, "\n"), strings.Join(others, "\n"))
	}
	out.Write(bodies)
	return nil
}

// source returns the embedded Go file of the given name.
func source(folder embed.FS, name string) []byte {
	paths, _ := fs.Glob(folder, "internal/*/"+name)
	if len(paths) == 1 {
		if text, err := folder.ReadFile(paths[0]); err == nil {
			return text
		}
	}
	panic("gen: " + name + " is not embedded")
}

// sources returns the embedded Go files of the given names.
func sources(folder embed.FS, names ...string) (texts [][]byte) {
	for _, name := range names {
		texts = append(texts, source(folder, name))
	}
	return texts
}

// driverFiles returns a file for each of a driver's own, in order of name. A driver is the
// hand-written part of a variant, which does not depend on the size.
func driverFiles(driver embed.FS) (files []file) {
	paths, _ := fs.Glob(driver, "internal/*/*.go")
	for _, p := range paths {
		if name := path.Base(p); name != "standin.go" && !strings.HasSuffix(name, "_test.go") {
			files = append(files, file{name: fileName(name), parts: [][]byte{source(driver, name)}})
		}
	}
	return files
}
