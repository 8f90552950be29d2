package gen

import (
	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/plan"
)

const casesComment = `queensgenCases has the cases of each size.

The symmetries move the queens of the middle rows and columns among themselves. So a
board can be turned until the one nearest to the centre stands in the upper half of
a column. Each case puts that queen on one square there, and closes the squares on
which another queen would be nearer. A further queen of a case is one that ties with
the first, or one that tells a board from its mirror image.

An odd board with a queen in the centre uses the lines beside the middle. A case that
leaves a line no square is left out. A board that is too small to repay so many cases
uses the mirror alone.`

// addCases adds the table by which queensgenCount counts the open board of each size.
func (d declarations) addCases(sizes []int, casesOf func(n int) []plan.Case) {
	var bySize []jen.Code
	for _, n := range sizes {
		var cases []jen.Code
		for _, c := range casesOf(n) {
			cases = append(cases, caseLiteral(c))
		}
		bySize = append(bySize, jen.Lit(n).Op(":").Add(lines(cases...)))
	}
	table := jen.Index(jen.Op("...")).Index().Id("queensgenCase").Add(lines(bySize...))
	d.addTable(casesComment, "queensgenCases", table)
}

func caseLiteral(c plan.Case) jen.Code {
	fields := []jen.Code{id("weight").Op(":").Lit(c.Weight)}
	add := func(field, kind string, elements []jen.Code) {
		if len(elements) > 0 {
			fields = append(fields, id(field).Op(":").Id(kind).Values(elements...))
		}
	}
	spans := func(closed []plan.Span) (all []jen.Code) {
		for _, s := range closed {
			all = append(all, jen.Values(jen.Lit(s.Line), jen.Lit(s.First), jen.Lit(s.Last)))
		}
		return all
	}
	var queens []jen.Code
	for _, q := range c.Queens {
		queens = append(queens, jen.Values(jen.Lit(q.Row), jen.Lit(q.Col)))
	}
	add("queens", "queensgenQueens", queens)
	add("rows", "queensgenClosed", spans(c.Rows))
	add("cols", "queensgenClosed", spans(c.Cols))
	return jen.Values(fields...)
}
