package gen

import (
	"embed"
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/plan"
)

//go:embed internal/nested/*.go
var nestedDriver embed.FS

const nestedDoc = `counts and lists the solutions of N-Queens problems with one loop
inside another for each row: code to read and learn from. Each size has a Count and
a Solutions function for the open board, and a Problem type for placed queens and
blocked squares.`

// nestedFiles returns one file: the driver, and then the loops of each size.
func nestedFiles(sizes []int) ([]file, error) {
	d := newDeclarations()
	d.addRun(sizes, callLoops)
	d.addColumns(sizes)
	for _, n := range sizes {
		d.addListingEntries(n, "queensgenSearchOpen", "")
		d.addLoops(plan.Nested(n))
	}
	parts := append(sources(nestedDriver, "search.go", "mirror.go", "show.go"), problemSource)
	f, err := d.into(file{name: "nested.go", doc: nestedDoc, shared: true, parts: parts})
	return []file{f}, err
}

func searchMethod(name *jen.Statement) *jen.Statement {
	return jen.Func().Params(id("s").Op("*").Id("queensgenSearch")).Add(name)
}

// addRun adds what the nested driver needs to know of the sizes.
func (d declarations) addRun(sizes []int, search func(n int) jen.Code) {
	var cases []jen.Code
	for _, n := range sizes {
		cases = append(cases, jen.Case(jen.Lit(n)).Block(search(n)))
	}
	d.addGeneratedFor("queensgenGeneratedFor", sizes)
	run := searchMethod(id("run")).Params(id("n").Int()).Block(jen.Switch(id("n")).Block(cases...))
	d.add("run searches with the code of one size.", run)
}

func callLoops(n int) jen.Code { return id("s").Op(".").Add(id("nested", n)).Call() }

// addLoops adds the search of one size.
func (d declarations) addLoops(l plan.Loops) {
	for i, first := range l.Starts {
		f := loopFunction{Loops: l, first: first, end: l.N}
		if i+1 < len(l.Starts) {
			f.end = l.Starts[i+1]
		}
		d.add(wrap(f.comment()), f.code())
	}
}

// A loopFunction has the loops of the rows from first up to end.
type loopFunction struct {
	plan.Loops
	first, end int
}

// loopFunctionName is such as nested12, or nested12From4.
func loopFunctionName(n, first int) string {
	if first == 0 {
		return fmt.Sprintf("nested%d", n)
	}
	return fmt.Sprintf("nested%dFrom%d", n, first)
}

func (f loopFunction) comment() string {
	const (
		lastRow = "The last row needs no loop, since one column is left to it."
		masks   = `cols, left and right are the squares of the next row that the queens so far
attack down a column and along each diagonal.`
	)
	name := loopFunctionName(f.N, f.first)
	switch {
	case f.N == 1:
		return name + " needs no loop, since the board has one square."
	case f.first == 0 && f.end == f.N:
		return name + " has a loop for each row. " + lastRow + " " + masks
	case f.first == 0:
		return fmt.Sprintf("%s has a loop for each row above row %d. %s", name, f.end, masks)
	case f.end == f.N:
		return fmt.Sprintf("%s searches the rows from %d on, and reports whether to go on. %s", name, f.first, lastRow)
	}
	return fmt.Sprintf("%s has the loops of rows %d to %d, and reports whether to go on.", name, f.first, f.end-1)
}

func (f loopFunction) code() jen.Code {
	method := searchMethod(id(loopFunctionName(f.N, f.first)))
	if f.first == 0 {
		return method.Params().Block(f.searchFrom(0))
	}
	masks := jen.List(id("cols"), id("left"), id("right")).Uint32()
	return method.Params(masks).Bool().Block(f.searchFrom(f.first), jen.Return(jen.True()))
}

// searchFrom is the loop of a row, with all that lies within it.
func (f loopFunction) searchFrom(row int) jen.Code {
	switch row {
	case f.end:
		rowsBelow := id("s").Dot(loopFunctionName(f.N, row)).Call(id("cols"), id("left"), id("right"))
		return f.stopIf(jen.Op("!").Add(rowsBelow))
	case f.N - 1:
		return f.lastRow()
	}
	free := func() *jen.Statement { return id("free", row) }
	var body []jen.Code
	if row < f.Polling {
		body = append(body, f.stopIf(id("s").Dot("ctx").Dot("Err").Call().Op("!=").Nil()))
	}
	body = append(body, id("queen").Op(":=").Add(free()).Op("&").Op("-").Add(free()))
	if f.end < f.N { // the function that finds a solution cannot see this one's variables
		body = append(body, id("s").Dot("queens").Index(jen.Lit(row)).Op("=").Id("queen"))
	}
	body = append(body, attackedBelow(row), f.searchFrom(row+1))
	dropLowest := free().Op("&=").Add(free()).Op("-").Lit(1)
	return jen.For(freeSquares(row), free().Op("!=").Lit(0), dropLowest).Block(body...)
}

// lastRow counts a solution, and shows it if the search is a listing.
func (f loopFunction) lastRow() jen.Code {
	arguments := []jen.Code{jen.Lit(f.first)}
	for row := f.first; row < f.N; row++ {
		arguments = append(arguments, id("free", row))
	}
	show := id("s").Dot("show").Call(arguments...)
	return jen.If(freeSquares(f.N-1), id("free", f.N-1).Op("!=").Lit(0)).Block(
		id("s").Dot("found").Op("++"),
		jen.If(id("s").Dot("visit").Op("!=").Nil()).Block(f.stopIf(jen.Op("!").Add(show))))
}

// stopIf ends the whole search.
func (f loopFunction) stopIf(condition jen.Code) jen.Code {
	if f.first == 0 {
		return jen.If(condition).Block(jen.Return())
	}
	return jen.If(condition).Block(jen.Return(jen.False()))
}

// freeSquares declares the squares of a row that are open and not attacked.
func freeSquares(row int) jen.Code {
	free := id("free", row).Op(":=").Id("s").Dot("open").Index(jen.Lit(row))
	if row > 0 {
		free.Op("&^").Parens(joined("|", id("cols"), id("left"), id("right")))
	}
	return free
}

// attackedBelow declares the masks of the row below a new queen.
func attackedBelow(row int) jen.Code {
	cols, left, right := id("queen"), id("queen"), id("queen")
	if row > 0 {
		cols = id("cols").Op("|").Id("queen")
		left, right = jen.Parens(id("left").Op("|").Id("queen")), jen.Parens(id("right").Op("|").Id("queen"))
	}
	left, right = left.Op(">>").Lit(1), right.Op("<<").Lit(1)
	return jen.List(id("cols"), id("left"), id("right")).Op(":=").List(cols, left, right)
}
