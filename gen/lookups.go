package gen

import (
	"fmt"

	"github.com/dave/jennifer/jen"
)

// blockWords is the number of 64-bit words in a block of lanes.
const blockWords = 4

// portableKernels returns the lattice's Go kernels that are unrolled for the
// number of lookups in a record, and the table of all its Go kernels.
func (p latticePlan) portableKernels() declarations {
	d := newDeclarations()
	d.add("", jen.Var().Id("portableKernels").Op("=").Add(p.table(portablePath)))
	for _, l := range p.Portable.Counting {
		d.add("", lookups(l).count())
	}
	for _, l := range p.Portable.Hits {
		d.add("", lookups(l).probe())
		d.add("", lookups(l).gather())
	}
	return d
}

// lookups is how many table entries a record names.
type lookups int

func (l lookups) function(kernel string) *jen.Statement {
	return jen.Func().Id(fmt.Sprint(kernel, int(l), portable))
}

// entryName names a record's entries a, b, c and so on.
func entryName(i int) *jen.Statement { return jen.Id(string(rune('a' + i))) }

func recordField(i int) *jen.Statement { return jen.Id("record").Index(jen.Lit(i)) }

// blockOf points at the block of an array that a field of the record names. The
// remainder spares a check of the bounds.
func blockOf(array string, field int, length string) jen.Code {
	return jen.Op("&").Id(array).Index(recordField(field).Op("/").Id("blockWords").Op("%").Id(length))
}

// entries declares the record at the front of a slice, and its table entries.
func (l lookups) entries(records jen.Code) []jen.Code {
	code := []jen.Code{jen.Id("record").Op(":=").Parens(jen.Op("*").Index(jen.Lit(int(l) + 1)).Uint16()).Call(records)}
	for i := range int(l) {
		code = append(code, entryName(i).Op(":=").Add(blockOf("t", i, "tableRoom")))
	}
	return code
}

// agreeing is one word of the lanes that all the entries have.
func (l lookups) agreeing(word jen.Code) jen.Code {
	lanes := entryName(0).Index(word)
	for i := 1; i < int(l); i++ {
		lanes.Op("&").Add(entryName(i)).Index(word)
	}
	return lanes
}

func (l lookups) count() jen.Code {
	body := l.entries(jen.Id("records"))
	var sums, stored []jen.Code
	for word := range blockWords {
		sum := fmt.Sprint("sum", word)
		sums, stored = append(sums, jen.Id(sum)), append(stored, jen.Id("after").Index(jen.Lit(word)))
		body = append(body, jen.Id(sum).Op("+=").Id("byteCounts").Call(l.agreeing(jen.Lit(word))))
	}
	body = append(body,
		jen.Id("after").Op(":=").Add(blockOf("r", int(l), "ringSize")),
		jen.List(stored...).Op("=").List(sums...))
	return l.function("count").Params(jen.Id("r").Op("*").Id("ring"), tablesParam(), recordsParam()).Block(
		jen.Var().List(sums...).Uint64(),
		jen.For(
			jen.Empty(),
			jen.Len(jen.Id("records")).Op(">").Lit(int(l)),
			jen.Id("records").Op("=").Id("records").Index(jen.Lit(int(l)+1), jen.Empty()),
		).Block(body...))
}

// eachPick loops over the picks, with each one's record and entries declared.
func (l lookups) eachPick(body ...jen.Code) jen.Code {
	return jen.For(jen.List(jen.Id("_"), jen.Id("pick")).Op(":=").Range().Id("picks")).Block(
		append(l.entries(jen.Id("records").Index(jen.Id("pick"), jen.Empty())), body...)...)
}

func (l lookups) probe() jen.Code {
	body := []jen.Code{id("hits").Op(":=").Add(l.agreeing(jen.Lit(0)))}
	for word := 1; word < blockWords; word++ {
		body = append(body, id("hits").Op("|=").Add(l.agreeing(jen.Lit(word))))
	}
	body = append(body,
		id("kept").Index(id("count")).Op("=").Id("pick"),
		id("count").Op("+=").Id("oneIf").Call(id("hits").Op("!=").Lit(0)))
	params := []jen.Code{id("kept").Index().Uint32(), tablesParam(), recordsParam(), id("picks").Index().Uint32()}
	return l.function("probe").Params(params...).
		Params(id("count").Int()).Block(l.eachPick(body...), jen.Return(id("count")))
}

func (l lookups) gather() jen.Code {
	row := jen.Uint64().Call(id("rows").Index(recordField(int(l))))
	body := []jen.Code{id("origin").Op(":=").Add(row).Op("*").Id("blockLanes")}
	for word := range blockWords {
		origin := id("origin")
		if word > 0 {
			origin.Op("+").Lit(64 * word)
		}
		enqueue := id("enqueue").Call(id("q"), id("words"), l.agreeing(jen.Lit(word)), origin)
		body = append(body, id("words").Op("=").Add(enqueue))
	}
	lists := jen.List(id("picks"), id("rows")).Index().Uint32()
	return l.function("gather").Params(id("q").Op("*").Id("queue"), tablesParam(), recordsParam(), lists).
		Params(id("words").Int()).Block(l.eachPick(body...), jen.Return(id("words")))
}

func tablesParam() jen.Code  { return jen.Id("t").Op("*").Id("tables") }
func recordsParam() jen.Code { return jen.Id("records").Index().Uint16() }
