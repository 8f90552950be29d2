package gen

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/plan"
)

func packingName(p plan.Packing) string { return fmt.Sprint("queensgenUpTo", p.MaxN) }

func callPacked(p plan.Size) jen.Code {
	s := func(field string) *jen.Statement { return id("s").Dot(field) }
	search := id(packingName(p.Packing)).Dot("search")
	return s("found").Op("=").Add(search).Call(s("ctx"), jen.Lit(p.N), jen.Op("&").Add(s("open")), s("visit"))
}

// addPacking adds the table of a packing.
func (d declarations) addPacking(p plan.Packing, steps []plan.Step) {
	var entries []jen.Code
	for _, step := range steps {
		method := func(lists bool) jen.Code {
			return jen.Parens(jen.Op("*").Id("queensgenRow")).Dot(packedStep{step.Shape(), lists}.name())
		}
		entries = append(entries, jen.Lit(step.Left).Op(":").Values(method(false), method(true), stepMasks(step)))
	}
	fields := []jen.Code{
		id("rowsPerWord").Op(":").Lit(p.RowsPerWord),
		id("fieldBits").Op(":").Lit(p.FieldBits),
		id("steps").Op(":").Id("queensgenSteps").Add(lines(entries...)),
	}
	if narrower, ok := p.Narrower(); ok {
		fields = append(fields, id("narrower").Op(":").Op("&").Id(packingName(narrower)))
	}
	name := packingName(p)
	comment := fmt.Sprintf("%s has the steps for rows of up to %d squares, %d to a word.", name, p.MaxN, p.RowsPerWord)
	d.addTable(comment, name, id("queensgenPacking").Add(lines(fields...)))
}

// stepMasks has only the masks that the step reads.
func stepMasks(step plan.Step) jen.Code {
	values := map[string]uint64{
		"thisRow": step.ThisRow,
		"sharing": step.Below[len(step.Below)-1].Lows,
		"lows":    step.Below[0].Lows,
		"highs":   step.Below[0].Highs,
	}
	var fields []jen.Code
	for _, name := range masks(step.Shape()) {
		fields = append(fields, id(name).Op(":").Add(hex(values[name])))
	}
	return id("queensgenMasks").Values(fields...)
}

// addSteps adds the code of each shape, for counting and for listing.
func (d declarations) addSteps(shapes []plan.Shape) {
	for _, lists := range []bool{false, true} {
		for _, shape := range shapes {
			d.add("", packedStep{shape, lists}.code())
		}
	}
}

// A packedStep is the code of a queensgenStep.
type packedStep struct {
	plan.Shape
	lists bool // it carries each board's path along
}

// childWords is how many words the new board takes.
func (s packedStep) childWords() int {
	if s.Shrinks {
		return s.Words - 1
	}
	return s.Words
}

// name is such as count2WordsTo1Guarded.
func (s packedStep) name() string {
	task, plural, guarded := "count", "s", ""
	if s.lists {
		task = "list"
	}
	if s.Words == 1 {
		plural = ""
	}
	if s.Guarded {
		guarded = "Guarded"
	}
	return fmt.Sprintf("%s%dWord%sTo%d%s", task, s.Words, plural, s.childWords(), guarded)
}

// code declares the step. It reads boards at i, and writes them at fromTop and toTop.
func (s packedStep) code() jen.Code {
	size := func(row string) *jen.Statement { return id(row).Dot("size") }
	asUint := func(value jen.Code) jen.Code { return jen.Uint().Call(value) }
	asByte := func(name string) jen.Code { return jen.Uint8().Call(id(name)) }
	row := func(name string) jen.Code { return id(name).Op("*").Id("queensgenRow") }

	bounds := jen.List(id("i"), id("end")).Op(":=").List(asUint(id("first")), asUint(size("from")))
	return jen.Func().Params(row("from")).Id(s.name()).Params(row("to"), id("first").Uint8()).Block(
		s.loadMasks(),
		jen.List(id("fromTop"), id("toTop")).Op(":=").List(asUint(id("first")), asUint(size("to"))),
		jen.For(bounds, id("i").Op("<").Id("end"), id("i").Op("++")).Block(s.placeQueen()...),
		jen.List(size("from"), size("to")).Op("=").List(asByte("fromTop"), asByte("toTop")))
}

// placeQueen is what the step does to one board.
func (s packedStep) placeQueen() []jen.Code {
	last := s.Words - 1
	lowestSquare := jen.Parens(id("word", last).Op("^").Id("rest"))
	body := []jen.Code{
		id("word", last).Op(":=").Add(wordAt("from", last, "i")),
		id("rest").Op(":=").Add(id("word", last)).Op("&").Parens(id("word", last).Op("-").Lit(1)),
		id("square").Op(":=").Add(lowestSquare).Op("*").Id("queensgenDeBruijn").Op(">>").Id("queensgenSquareShift"),
	}
	body = append(body, s.writeWord(last, id("rest")))
	for w := last - 1; w >= 0; w-- {
		body = append(body, id("word", w).Op(":=").Add(wordAt("from", w, "i")), s.writeWord(w, id("word", w)))
	}
	if s.lists {
		body = append(body, writePaths()...)
	}
	body = append(body, id("fromTop").Op("=").Id("queensgenUpIf").Call(id("fromTop"), s.anotherSquare()))
	body = append(body, s.findEmptyRows()...)
	noEmptyRow := id("borrows").Op("&").Id("highs").Op("==").Lit(0)
	return append(body, id("toTop").Op("=").Id("queensgenUpIf").Call(id("toTop"), noEmptyRow))
}

// wordAt is one word of the board at a position in a row's stack.
func wordAt(row string, w int, position string) *jen.Statement {
	return id(row).Dot("words").Index(jen.Lit(w)).Index(id(position))
}

// writeWord writes a word of the old board back, and the same word of the new board if that has it.
func (s packedStep) writeWord(w int, word jen.Code) jen.Code {
	if w >= s.childWords() {
		return wordAt("from", w, "fromTop").Op("=").Add(word)
	}
	unattacked := id("from").Dot("unattacked").Index(jen.Lit(w)).Index(id("square"))
	child := id("child", w).Op(":=").Add(word).Op("&").Add(unattacked)
	write := jen.List(wordAt("from", w, "fromTop"), wordAt("to", w, "toTop")).Op("=").List(word, id("child", w))
	return child.Line().Add(write)
}

// writePaths writes the old board's path back, and gives the new board that path with the queen's column.
func writePaths() []jen.Code {
	pathAt := func(row, position string) jen.Code { return id(row).Dot("paths").Index(id(position)) }
	longer := id("path").Op("|").Id("from").Dot("columns").Index(id("square"))
	return []jen.Code{
		id("path").Op(":=").Add(pathAt("from", "i")),
		jen.List(pathAt("from", "fromTop"), pathAt("to", "toTop")).Op("=").List(id("path"), longer),
	}
}

// masks names the fields of queensgenMasks that a shape reads.
func masks(s plan.Shape) (names []string) {
	if !s.Shrinks {
		names = append(names, "thisRow", "sharing")
	}
	if s.Words > 1 {
		names = append(names, "lows")
	}
	return append(names, "highs")
}

// loadMasks declares a variable for each mask, so that it stays in a register.
func (s packedStep) loadMasks() jen.Code {
	var variables, fields []jen.Code
	for _, name := range masks(s.Shape) {
		variables, fields = append(variables, id(name)), append(fields, id("from").Dot(name))
	}
	return jen.List(variables...).Op(":=").List(fields...)
}

// anotherSquare tests whether the row has a free square beside the lowest.
func (s packedStep) anotherSquare() jen.Code {
	rest := id("rest")
	if !s.Shrinks { // other rows share the word
		rest.Op("&").Id("thisRow")
	}
	return rest.Op("!=").Lit(0)
}

// findEmptyRows declares borrows, which has the highest bit of some field set if the new board has an empty row.
//
// When 1 is taken from each field, the lowest empty one is the first to borrow, and so
// gets its highest bit set. Unless that bit is spare, it must not have been set before.
func (s packedStep) findEmptyRows() (statements []jen.Code) {
	for w := range s.childWords() {
		lows := "lows"
		if w == s.Words-1 {
			lows = "sharing"
		}
		term := id("child", w).Op("-").Id(lows)
		if !s.Guarded {
			term = jen.Parens(term).Op("&^").Add(id("child", w))
		}
		assign := "|="
		if w == 0 {
			assign = ":="
		}
		statements = append(statements, id("borrows").Op(assign).Add(term))
	}
	return statements
}
