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
	d.add("", jen.Var().Id("portableKernels").Op("=").Add(p.table("Portable", func(int) string { return "pairPortable" })))
	for l := lookups(1); int(l) <= p.maxLookups; l++ {
		d.add("", l.count())
		d.add("", l.probe())
		d.add("", l.book())
	}
	return d
}

// lookups is how many table entries a record names.
type lookups int

func (l lookups) function(kernel string) *jen.Statement {
	return jen.Func().Id(fmt.Sprint(kernel, int(l), "Portable"))
}

// entryName names a record's entries a, b, c and so on.
func entryName(i int) *jen.Statement { return jen.Id(string(rune('a' + i))) }

func recordField(i int) *jen.Statement { return jen.Id("record").Index(jen.Lit(i)) }

// entries declares the record at the front of a slice, and its table entries.
func (l lookups) entries(records jen.Code) []jen.Code {
	code := []jen.Code{jen.Id("record").Op(":=").Parens(jen.Op("*").Index(jen.Lit(int(l) + 1)).Uint16()).Call(records)}
	for i := range int(l) {
		code = append(code, entryName(i).Op(":=").Op("&").Id("t").Index(recordField(i).Op("/").Id("blockBytes")))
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
		jen.Id("after").Op(":=").Op("&").Id("r").Index(recordField(int(l)).Op("/").Id("blockBytes").Op("%").Id("ringSize")),
		jen.List(stored...).Op("=").List(sums...))
	return l.function("count").Params(jen.Id("r").Op("*").Id("ring"), tablesParam(), recordsParam()).Block(
		jen.Var().List(sums...).Uint64(),
		jen.For(
			jen.Empty(),
			jen.Len(jen.Id("records")).Op(">").Lit(int(l)),
			jen.Id("records").Op("=").Id("records").Index(jen.Lit(int(l)+1), jen.Empty()),
		).Block(body...))
}

// probe queues a mask of the words that have a hit.
func (l lookups) probe() jen.Code {
	var words []jen.Code
	for word := range blockWords {
		words = append(words, l.agreeing(jen.Lit(word)))
	}
	body := append(l.entries(jen.Id("records").Index(jen.Id("pick"), jen.Empty())),
		jen.Id("queued").Op("=").Id("enqueue").Call(jen.Id("q"), jen.Id("queued"), jen.Id("nonZero").Call(words...), jen.Id("pick")))
	return l.function("probe").Params(queueParam(), tablesParam(), recordsParam(), jen.Id("picks").Index().Uint32()).
		Params(jen.Id("queued").Int()).Block(
		jen.For(jen.List(jen.Id("_"), jen.Id("pick")).Op(":=").Range().Id("picks")).Block(body...),
		jen.Return(jen.Id("queued")))
}

// book sweeps the queue until it is empty, and books one word of each entry in a sweep.
func (l lookups) book() jen.Code {
	id := jen.Id
	body := []jen.Code{
		jen.List(id("word"), id("rest"), id("pick")).Op(":=").Id("dequeue").Call(id("q"), id("i")),
		id("kept").Op("=").Id("enqueue").Call(id("q"), id("kept"), id("rest"), id("pick")),
	}
	body = append(body, l.entries(id("records").Index(id("pick"), jen.Empty()))...)
	row := id("m").Index(id("rows").Index(recordField(int(l))), jen.Empty())
	body = append(body, id("hits").Op("+=").Id("bookWord").Call(row, id("lanes"), id("word"), l.agreeing(id("word"))))
	return l.function("book").Params(
		queueParam(), id("queued").Int(), tablesParam(), recordsParam(),
		id("lanes").Op("*").Id("laneCells"), id("rows").Index().Uint32(), id("m").Index().Id("cells"),
	).Params(id("hits").Int()).Block(
		jen.For(id("queued").Op(">").Lit(0)).Block(
			id("kept").Op(":=").Lit(0),
			jen.For(id("i").Op(":=").Range().Id("queued")).Block(body...),
			id("queued").Op("=").Id("kept")),
		jen.Return(id("hits")))
}

func queueParam() jen.Code   { return jen.Id("q").Op("*").Id("queue") }
func tablesParam() jen.Code  { return jen.Id("t").Op("*").Id("tables") }
func recordsParam() jen.Code { return jen.Id("records").Index().Uint16() }
