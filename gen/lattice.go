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
	widths     []int // of the streamed lattices that have a row
	maxLookups int   // one for each two queens of the fullest streamed lattice
}

func planLattice(sizes []int) latticePlan {
	p := latticePlan{maxLookups: 1}
	for _, n := range sizes {
		rows := n / 2
		p.maxLookups = max(p.maxLookups, (rows+1)/2)
		if rows >= 1 {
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
	plain, err := plan.portableKernels().named(file{name: "lookups.go"})
	if err != nil {
		return nil, err
	}
	assembly, err := kernels.Lattice(plan.widths, plan.maxLookups)
	if err != nil {
		return nil, err
	}
	fast, err := assemblyFiles(assembly, avx512(plan.table("AVX2", "AVX512")), avx2(plan.table("AVX2", "AVX2")))
	return append(append(files, sizes, plain), fast...), err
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

// portable ends the names of the kernels in plain Go.
const portable = "Portable"

// table returns a value of type kernels. The names of its counting kernels end
// in countSuffix, and the others in suffix.
func (p latticePlan) table(suffix, countSuffix string) jen.Code {
	array := func(field, length string, entries []jen.Code) jen.Code {
		return jen.Id(field).Op(":").Index(jen.Id(length).Op("+").Lit(1)).Id(field + "Kernel").Add(lines(entries...))
	}
	byLookups := func(field, suffix string) jen.Code {
		var entries []jen.Code
		for lookups := 1; lookups <= p.maxLookups; lookups++ {
			entries = append(entries, jen.Lit(lookups).Op(":").Id(fmt.Sprint(field, lookups, suffix)))
		}
		return array(field, "maxLookups", entries)
	}
	var extends []jen.Code
	for _, width := range p.widths {
		name := fmt.Sprint("extend", width, suffix)
		if suffix == portable {
			name = "extend" + suffix // one loop serves every width
		}
		extends = append(extends, jen.Lit(width).Op(":").Id(name))
	}
	fields := []jen.Code{
		array("extend", "maxWidth", extends),
		byLookups("count", countSuffix), byLookups("probe", suffix), byLookups("gather", suffix),
	}
	for _, field := range []string{"book", "tally", "filter", "dot"} {
		fields = append(fields, jen.Id(field).Op(":").Id(field+suffix))
	}
	return jen.Id("kernels").Add(lines(fields...))
}
