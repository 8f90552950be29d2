package gen

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"
)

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

// addTable appends a variable that holds rows of data, which may be longer than a line of code.
func (d declarations) addTable(comment, name string, value jen.Code) {
	d.add(comment+"\n\n//nolint:lll // a table", variable(name, value))
}

// into renders the declarations as the last part of f, and gives f its prefix.
func (d declarations) into(f file) (file, error) {
	var out bytes.Buffer
	err := d.file.Render(&out)
	f.name, f.parts = fileName(f.name), append(f.parts, out.Bytes())
	return f, err
}

// wrap breaks a paragraph into the lines of a comment.
func wrap(paragraph string) string {
	const width = 80
	var text strings.Builder
	column := 0
	for word := range strings.FieldsSeq(paragraph) {
		switch {
		case column == 0:
		case column+1+len(word) > width:
			text.WriteByte('\n')
			column = 0
		default:
			text.WriteByte(' ')
			column++
		}
		text.WriteString(word)
		column += len(word)
	}
	return text.String()
}

// variable declares a variable at the top level.
func variable(name string, value jen.Code) *jen.Statement {
	return jen.Var().Id(name).Op("=").Add(value)
}

// lines lays out the elements of a composite literal one to a line.
func lines(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

// id names a variable, with any numbers after the name.
func id(name string, numbers ...int) *jen.Statement {
	for _, number := range numbers {
		name += fmt.Sprint(number)
	}
	return jen.Id(name)
}

// hex is an untyped constant, which jennifer lacks.
func hex(value uint64) *jen.Statement { return jen.Id(fmt.Sprintf("%#016x", value)) }

// inGroups puts a separator between the terms, and starts a new line after each group of them.
func inGroups(separator string, perLine int, terms []jen.Code) *jen.Statement {
	all := jen.Add(terms[0])
	for i := 1; i < len(terms); i++ {
		all.Op(separator)
		if i%perLine == 0 {
			all.Line()
		}
		all.Add(terms[i])
	}
	return all
}

// joined puts an operator between the terms.
func joined(operator string, terms ...jen.Code) *jen.Statement {
	all := jen.Add(terms[0])
	for _, term := range terms[1:] {
		all.Op(operator).Add(term)
	}
	return all
}
