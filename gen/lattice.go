package gen

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/kernels"
)

const latticeDoc = `counts the solutions of N-Queens problems without visiting
them. It splits the board into four lattices by the parity of row and column,
lists the placements on each, and joins those 256 pairs at a time.`

// lastUint64 is the largest board with fewer than 2^64 solutions.
const lastUint64 = 28

// A latticePlan says which kernels the sizes need.
type latticePlan struct {
	widths     []int // of the streamed lattices that can hold two queens
	maxLookups int   // one for each two queens of the fullest streamed lattice
}

func planLattice(sizes []int) latticePlan {
	p := latticePlan{maxLookups: 1}
	for _, n := range sizes {
		rows := n / 2
		p.maxLookups = max(p.maxLookups, (rows+1)/2)
		if rows >= 2 {
			p.widths = append(p.widths, n/2, (n+1)/2)
		}
	}
	p.widths = slices.Compact(p.widths)
	return p
}

func renderLattice(s Spec) ([]file, error) {
	files, err := driverFiles("lattice")
	if err != nil {
		return nil, err
	}
	plan := planLattice(s.Sizes)
	sizes, err := latticeSizes(s.Sizes).named(file{name: "sizes.go", doc: latticeDoc})
	if err != nil {
		return nil, err
	}
	portable, err := plan.portableKernels().named(file{name: "lookups.go"})
	if err != nil {
		return nil, err
	}
	assembly, err := kernels.Lattice(plan.widths, plan.maxLookups)
	if err != nil {
		return nil, err
	}
	fast, err := assemblyFiles(assembly, plan.table("AVX2", func(width int) string { return fmt.Sprintf("pair%dAVX2", width) }))
	return append(append(files, sizes, portable), fast...), err
}

func latticeSizes(sizes []int) declarations {
	const how = "It runs on all processors."
	d := newDeclarations()
	for _, n := range sizes {
		count := jen.Id("countOpen").Call(jen.Lit(n))
		if n <= lastUint64 {
			d.addCount(n, how, jen.Uint64(), count.Dot("Uint64").Call())
		} else {
			d.addCount(n, how+" The number does not fit in 64 bits.", jen.Op("*").Qual("math/big", "Int"), count)
		}
	}
	d.addGeneratedFor(sizes)
	return d
}

// table returns the value of type kernels whose functions' names end in suffix.
func (p latticePlan) table(suffix string, pair func(width int) string) jen.Code {
	array := func(field, length string, entries []jen.Code) jen.Code {
		return jen.Id(field).Op(":").Index(jen.Id(length).Op("+").Lit(1)).Id(field + "Kernel").Add(lines(entries...))
	}
	var pairs []jen.Code
	for _, width := range p.widths {
		pairs = append(pairs, jen.Lit(width).Op(":").Id(pair(width)))
	}
	fields := []jen.Code{array("pair", "maxWidth", pairs)}
	for _, field := range []string{"count", "probe", "gather"} {
		var entries []jen.Code
		for lookups := 1; lookups <= p.maxLookups; lookups++ {
			entries = append(entries, jen.Lit(lookups).Op(":").Id(fmt.Sprint(field, lookups, suffix)))
		}
		fields = append(fields, array(field, "maxLookups", entries))
	}
	for _, field := range []string{"book", "tally", "filter", "dot"} {
		fields = append(fields, jen.Id(field).Op(":").Id(field+suffix))
	}
	return jen.Id("kernels").Add(lines(fields...))
}
