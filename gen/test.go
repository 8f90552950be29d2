package gen

import (
	"embed"
	"slices"

	"github.com/dave/jennifer/jen"

	// The generated test imports package verify, which needs these modules.
	// Importing them here makes "go get -tool" record them for the user.
	_ "github.com/leanovate/gopter"
	_ "golang.org/x/text/transform"
)

// testLanguage is the Go version that package verify needs.
const testLanguage = "go1.26"

//go:embed internal/selftest/*_test.go
var selfTests embed.FS

// adapterTest is the file of each driver through which those tests reach it.
const adapterTest = "adapter_test.go"

// testName is the name of a variant's test.
func testName(variant string) string { return fileName(variant + "_test.go") }

// testFile joins the tests, the variant's adapter and tables of its exported names.
func (v variant) testFile(sizes []int) (file, error) {
	parts := append(sources(selfTests, "properties_test.go", "entries_test.go"), source(v.driver, adapterTest))
	d := newDeclarations()
	d.add("", variable("queensgenEntries", v.entryTable(sizes)))
	if v.lists {
		parts = append(parts, source(selfTests, "problems_test.go"))
		d.add("", variable("queensgenProblems", problemTable(sizes)))
	}
	if v.inStages != nil && slices.ContainsFunc(sizes, v.inStages) {
		parts = append(parts, source(selfTests, "batches_test.go"))
	}
	return d.into(file{name: v.Name + "_test.go", parts: parts})
}

// entryTable has the Count and Solutions functions of each size.
func (v variant) entryTable(sizes []int) jen.Code {
	var entries []jen.Code
	for _, n := range sizes {
		solutions := jen.Nil()
		if v.lists {
			solutions = solutionsAsSlices(n)
		}
		entries = append(entries, jen.Values(jen.Lit(n), id("queensgenCounter").Call(id("Count", n)), solutions))
	}
	return jen.Index().Id("queensgenEntry").Add(lines(entries...))
}

// solutionsAsSlices wraps a Solutions function, so that those of all sizes have one type.
func solutionsAsSlices(n int) *jen.Statement {
	slice := id("b").Index(jen.Empty(), jen.Empty())
	visit := jen.Func().Params(id("b").Add(boardType(n))).Bool().Values(jen.Return(id("yield").Call(slice)))
	yield := id("yield").Func().Params(jen.Index().Uint8()).Bool()
	return jen.Func().Params(yield).Block(id("Solutions", n).Call().Call(visit))
}

// problemTable has the check of each size's Problem type.
func problemTable(sizes []int) jen.Code {
	var checks []jen.Code
	for _, n := range sizes {
		checks = append(checks, jen.Lit(n).Op(":").Id("queensgenCheckProblem").Types(id("Problem", n), boardType(n)))
	}
	checkType := jen.Func().Params(jen.Op("*").Qual("testing", "T"), jen.Int())
	return jen.Map(jen.Int()).Add(checkType).Add(lines(checks...))
}
