package gen

import (
	"fmt"

	"github.com/dave/jennifer/jen"
)

// renderUnrolled returns one file: the driver, and then the code of each size.
func renderUnrolled(s Spec) ([]file, error) {
	files, err := driverFiles("unrolled")
	if err != nil {
		return nil, err
	}
	d := newDeclarations()
	d.add("queensgenFirstRow returns where the counter and the lister of a size start.", firstRowSwitch(s.Sizes))
	for _, n := range s.Sizes {
		d.addCount(n, "It runs on the calling goroutine.", jen.Uint64(), jen.Id("queensgenCount").Call(jen.Lit(n)))
		// The driver has imported iter already.
		d.addSolutions(n, jen.Id("iter").Dot("Seq"), func(visit jen.Code) jen.Code {
			return jen.Id("queensgenBoards").Call(jen.Lit(n)).Call(visit)
		})
		for _, lists := range []bool{false, true} {
			for row := range n {
				d.add("", rowFunction{n, row, lists}.code())
			}
		}
	}
	sizes, err := d.text()
	return []file{{name: fileName("unrolled.go"), text: append(files[0].text, sizes...)}}, err
}

func firstRowSwitch(sizes []int) jen.Code {
	method := func(f rowFunction) jen.Code { return jen.Parens(jen.Op("*").Id("queensgenSearch")).Dot(f.name()) }
	var cases []jen.Code
	for _, n := range sizes {
		cases = append(cases, jen.Case(jen.Lit(n)).Block(jen.Return(method(rowFunction{n: n}), method(rowFunction{n: n, lists: true}))))
	}
	return jen.Func().Id("queensgenFirstRow").Params(jen.Id("n").Int()).
		Params(jen.List(jen.Id("count"), jen.Id("list")).Func().Params(jen.Op("*").Id("queensgenSearch"), jen.Uint8())).
		Block(jen.Switch(jen.Id("n")).Block(cases...), jen.Return(jen.Nil(), jen.Nil()))
}

// A rowFunction is the code for one row of one size.
type rowFunction struct {
	n, row int
	lists  bool // it notes where each board came from, and shows the solutions
}

func (f rowFunction) name() string {
	if f.lists {
		return fmt.Sprintf("list%dRow%d", f.n, f.row)
	}
	return fmt.Sprintf("count%dRow%d", f.n, f.row)
}

func (f rowFunction) code() jen.Code {
	var body []jen.Code
	switch {
	case f.row < f.n-1:
		body = f.sweep()
	case f.lists:
		body = []jen.Code{jen.Id("s").Dot("show").Call(jen.Id("size"))}
	default:
		body = []jen.Code{jen.Id("s").Dot("found").Op("+=").Uint64().Call(jen.Id("size"))}
	}
	return jen.Func().Params(jen.Id("s").Op("*").Id("queensgenSearch")).Id(f.name()).Params(jen.Id("size").Uint8()).Block(body...)
}

// sweep fills the next row with batches, and hands each to that row's function.
func (f rowFunction) sweep() []jen.Code {
	id, next := jen.Id, rowFunction{f.n, f.row + 1, f.lists}
	row := func(f rowFunction) jen.Code { return jen.Op("&").Id("s").Dot("rows").Index(jen.Lit(f.row)) }
	position := func() *jen.Statement { return jen.List(id("i"), id("squares")) }
	more := func() *jen.Statement { return id("i").Op("<").Id("size").Op("&&") }

	step := []jen.Code{
		id("board").Op(":=").Id("from").Dot("boards").Index(id("i")).Dot("place").Call(id("squares"), id("to").Dot("open")),
		id("to").Dot("boards").Index(id("kept")).Op("=").Id("board"),
	}
	if f.lists {
		step = append(step, id("to").Dot("parents").Index(id("kept")).Op("=").Id("i"))
	}
	step = append(step, id("kept").Op("+=").Id("queensgenOneIf").Call(id("board").Dot("free").Op("!=").Lit(0)))

	return []jen.Code{
		jen.List(id("from"), id("to")).Op(":=").List(row(f), row(next)),
		jen.For(
			position().Op(":=").List(jen.Uint8().Call(jen.Lit(0)), id("from").Dot("boards").Index(jen.Lit(0)).Dot("free")),
			more().Id("s").Dot("running").Call(),
			jen.Empty(),
		).Block(
			jen.Var().Id("kept").Uint8(),
			jen.For(
				jen.Empty(),
				more().Id("kept").Op("<").Id("queensgenBatch"),
				position().Op("=").Id("from").Dot("advance").Call(id("i"), id("squares")),
			).Block(step...),
			id("s").Dot(next.name()).Call(id("kept")),
		),
	}
}
