package gen

import (
	_ "embed"
	"fmt"

	"github.com/dave/jennifer/jen"
)

// lastUint64 is the largest board with fewer than 2^64 solutions.
const lastUint64 = 28

// The comments of the exported names take the size.
const (
	countComment = "Count%[1]d returns the number of solutions of the %[1]d by %[1]d board."

	solutionsComment = `Solutions%[1]d yields the solutions of the %[1]d by %[1]d board in lexicographic order.
Each holds the column of the queen in every row, from 0.`

	problemComment = `Problem%[1]d is the %[1]d by %[1]d board with placed queens and blocked squares.
The zero value is the open board, and a copy is independent.`
)

// boardType is the type of a solution of one size.
func boardType(n int) *jen.Statement { return jen.Index(jen.Lit(n)).Uint8() }

// addCount adds the exported Count function of one size.
func (d declarations) addCount(n int, how string, result, value jen.Code) {
	comment := fmt.Sprintf(countComment, n) + "\n" + wrap(how)
	d.add(comment, jen.Func().Add(id("Count", n)).Params().Add(result).Block(jen.Return(value)))
}

// addListingEntries adds the exported names of one size, for a variant that lists boards.
//
// searchOpen names a function that takes the size and a visitor of boards, which may be nil.
// method holds the sentences that tell, in the comment on Count, how it counts.
func (d declarations) addListingEntries(n int, searchOpen, method string) {
	how := "It runs on the calling goroutine. " + method
	if n > lastUint64 {
		how += " The number does not fit in 64 bits, so it would end in a panic, after centuries."
	}
	d.addCount(n, how, jen.Uint64(), id(searchOpen).Call(jen.Lit(n), jen.Nil()))
	d.addSolutions(n, searchOpen)
	d.addProblem(n)
}

func (d declarations) addSolutions(n int, searchOpen string) {
	visit := jen.Func().Params(id("board").Index().Uint8()).Bool().Block(
		jen.Return(id("yield").Call(boardType(n).Call(id("board")))))
	sequence := jen.Func().Params(id("yield").Func().Params(boardType(n)).Bool()).Block(
		id(searchOpen).Call(jen.Lit(n), visit))
	result := jen.Qual("iter", "Seq").Types(boardType(n))
	function := jen.Func().Add(id("Solutions", n)).Params().Add(result).Block(jen.Return(sequence))
	d.add(fmt.Sprintf(solutionsComment, n), function)
}

// problemSource has the methods of every Problem type.
//
//go:embed internal/problem/problem.go
var problemSource []byte

func (d declarations) addProblem(n int) {
	embedded := id("queensgenProblem").Types(boardType(n))
	d.add(fmt.Sprintf(problemComment, n), jen.Type().Add(id("Problem", n)).Op("struct").Values(embedded))
}

// addColumns adds the constraint that has a solution's type for each size.
func (d declarations) addColumns(sizes []int) {
	const typesPerLine = 8
	var boards []jen.Code
	for _, n := range sizes {
		boards = append(boards, boardType(n))
	}
	constraint := jen.Type().Id("queensgenColumns").Interface(inGroups("|", typesPerLine, boards))
	d.add("queensgenColumns is a solution of any of the sizes.", constraint)
}

// addGeneratedFor adds the function that tells whether a package has a size.
func (d declarations) addGeneratedFor(name string, sizes []int) {
	const sizesPerLine = 16
	var cases []jen.Code
	for _, n := range sizes {
		cases = append(cases, jen.Lit(n))
	}
	d.add("", jen.Func().Id(name).Params(id("n").Int()).Bool().Block(
		jen.Switch(id("n")).Block(jen.Case(inGroups(",", sizesPerLine, cases)).Block(jen.Return(jen.True()))),
		jen.Return(jen.False())))
}
