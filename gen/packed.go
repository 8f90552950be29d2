package gen

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/plan"
)

func packingName(p plan.Packing) string { return fmt.Sprint("queensgenUpTo", p.MaxN) }

func callPacked(p plan.Size) jen.Code {
	s := func(field string) *jen.Statement { return id("s").Dot(field) }
	return s("found").Op("=").Id(packingName(p.Packing)).Dot("search").Call(s("ctx"), jen.Lit(p.N), s("open"), s("visit"))
}

// addPacking adds the table of a packing.
func (d declarations) addPacking(p plan.Packing, steps []plan.Step) {
	table := func(field string, lists bool) jen.Code {
		var entries []jen.Code
		for _, step := range slices.Backward(steps) {
			entries = append(entries, jen.Lit(step.Left).Op(":").Parens(jen.Op("*").Id("queensgenRow")).Dot(packedStep{step, lists}.name()))
		}
		return id(field).Op(":").Index(id("queensgenPackedRows").Op("+").Lit(1)).Id("queensgenStep").Add(lines(entries...))
	}
	d.add(fmt.Sprintf("%s has the steps for rows of up to %d squares, %d to a word.", packingName(p), p.MaxN, p.RowsPerWord),
		jen.Var().Id(packingName(p)).Op("=").Id("queensgenPacking").Add(lines(
			id("rowsPerWord").Op(":").Lit(p.RowsPerWord),
			id("fieldBits").Op(":").Lit(p.FieldBits),
			table("count", false), table("list", true))))
}

// addSteps adds each of the steps, for counting and for listing.
func (d declarations) addSteps(steps []plan.Step) {
	for _, lists := range []bool{false, true} {
		for _, step := range steps {
			d.add("", packedStep{step, lists}.code())
		}
	}
}

// A packedStep is the code of a queensgenStep.
type packedStep struct {
	plan.Step
	lists bool // it carries each board's path along
}

func (s packedStep) name() string {
	task := "count"
	if s.lists {
		task = "list"
	}
	return fmt.Sprintf("%s%dRowsUpTo%d", task, s.Left, s.MaxN)
}

func (s packedStep) code() jen.Code {
	at := func(row, field string, w int, index string) *jen.Statement {
		return id(row).Dot(field).Index(jen.Lit(w)).Index(id(index))
	}
	last := s.Words - 1
	body := []jen.Code{
		id("word", last).Op(":=").Add(at("from", "words", last, "i")),
		id("rest").Op(":=").Add(id("word", last)).Op("&").Parens(id("word", last).Op("-").Lit(1)),
		id("square").Op(":=").Id("queensgenSquare").Call(id("word", last).Op("^").Id("rest")),
	}
	for w := last; w >= 0; w-- {
		stays := id("rest")
		if w < last {
			stays = id("word", w)
			body = append(body, id("word", w).Op(":=").Add(at("from", "words", w, "i")))
		}
		if w < len(s.Below) {
			body = append(body,
				id("child", w).Op(":=").Add(id("word", w)).Op("&").Add(at("from", "spared", w, "square")),
				jen.List(at("from", "words", w, "stay"), at("to", "words", w, "kept")).Op("=").List(stays, id("child", w)))
		} else {
			body = append(body, at("from", "words", w, "stay").Op("=").Add(stays))
		}
	}
	if s.lists {
		body = append(body,
			id("path").Op(":=").Id("from").Dot("paths").Index(id("i")),
			jen.List(id("from").Dot("paths").Index(id("stay")), id("to").Dot("paths").Index(id("kept"))).Op("=").
				List(id("path"), id("path").Op("|").Id("from").Dot("columns").Index(id("square"))))
	}
	body = append(body,
		id("stay").Op("+=").Id("queensgenOneIf").Call(s.anotherSquare()),
		id("kept").Op("+=").Id("queensgenOneIf").Call(s.noEmptyRow()))

	return jen.Func().Params(id("from").Op("*").Id("queensgenRow")).Id(s.name()).Params(id("to").Op("*").Id("queensgenRow"), id("first").Uint8()).Block(
		jen.List(id("stay"), id("kept")).Op(":=").List(id("first"), id("to").Dot("size")),
		jen.For(jen.List(id("i"), id("end")).Op(":=").List(jen.Uint().Call(id("first")), jen.Uint().Call(id("from").Dot("size"))), id("i").Op("<").Id("end"), id("i").Op("++")).Block(body...),
		jen.List(id("from").Dot("size"), id("to").Dot("size")).Op("=").List(id("stay"), id("kept")))
}

// anotherSquare tests whether the row has a free square beside the lowest.
func (s packedStep) anotherSquare() jen.Code {
	rest := id("rest")
	if len(s.Below) == s.Words { // other rows share the word
		rest.Op("&").Add(hex(s.ThisRow))
	}
	return rest.Op("!=").Lit(0)
}

// noEmptyRow tests whether every row of the new board has a free square.
func (s packedStep) noEmptyRow() jen.Code {
	if s.Left == 2 {
		return id("child", 0).Op("!=").Lit(0)
	}
	// When 1 is taken from each field, the lowest empty one is the first to
	// borrow, and so gets its highest bit set. Unless that bit is spare, it must
	// not have been set before. Word 0 is the fullest, so its bits serve all.
	var terms []jen.Code
	for w, word := range s.Below {
		term := jen.Parens(id("child", w).Op("-").Add(hex(word.Lows)))
		if !s.Guarded() {
			term.Op("&^").Add(id("child", w))
		}
		terms = append(terms, term)
	}
	borrows := joined("|", terms...)
	if len(terms) > 1 {
		borrows = jen.Parens(borrows)
	}
	return borrows.Op("&").Add(hex(s.Below[0].Highs)).Op("==").Lit(0)
}
