package gen

import (
	"fmt"

	"github.com/dave/jennifer/jen"
)

// addCount adds the exported Count function of one size.
func (d declarations) addCount(n int, how string, result, value jen.Code) {
	name := fmt.Sprintf("Count%d", n)
	d.add(fmt.Sprintf("%s returns the number of solutions of the %d by %d board.\n%s", name, n, n, how),
		jen.Func().Id(name).Params().Add(result).Block(jen.Return(value)))
}

// addSolutions adds the exported Solutions function of one size. seq is the
// type iter.Seq, and list calls the function that it is given with each board as a slice.
func (d declarations) addSolutions(n int, seq *jen.Statement, list func(visit jen.Code) jen.Code) {
	name := fmt.Sprintf("Solutions%d", n)
	board := func() *jen.Statement { return jen.Index(jen.Lit(n)).Uint8() }
	visit := jen.Func().Params(jen.Id("board").Index().Uint8()).Bool().Block(
		jen.Return(jen.Id("yield").Call(board().Call(jen.Id("board")))))
	d.add(fmt.Sprintf("%s yields the solutions of the %d by %d board in lexicographic order.\nEach holds the column of the queen in every row, from 0.", name, n, n),
		jen.Func().Id(name).Params().Add(seq.Types(board())).Block(
			jen.Return(jen.Func().Params(jen.Id("yield").Func().Params(board()).Bool()).Block(list(visit)))))
}

// addGeneratedFor adds the test for the sizes of a package.
func (d declarations) addGeneratedFor(sizes []int) {
	var cases []jen.Code
	for _, n := range sizes {
		cases = append(cases, jen.Lit(n))
	}
	d.add("", jen.Func().Id("generatedFor").Params(jen.Id("n").Int()).Bool().Block(
		jen.Switch(jen.Id("n")).Block(jen.Case(cases...).Block(jen.Return(jen.True()))),
		jen.Return(jen.False())))
}
