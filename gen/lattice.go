package gen

import (
	"embed"
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/queens/queens/gen/internal/kernels"
	"github.com/queens/queens/gen/internal/plan"
)

const latticeDoc = `counts the solutions of N-Queens problems without visiting
them. It splits the board into four lattices by the parity of row and column,
lists the placements on each, and joins those 256 pairs at a time.`

//go:embed internal/lattice/*.go
var latticeDriver embed.FS

// latticePlan emits the kernels of a plan.
type latticePlan struct{ plan.Lattice }

func latticeFiles(sizes []int) ([]file, error) {
	p := latticePlan{plan.Lattices(sizes)}
	entries, err := latticeSizes(sizes).into(file{name: "sizes.go", doc: latticeDoc})
	if err != nil {
		return nil, err
	}
	plain, err := p.portableKernels().into(file{name: "lookups.go"})
	if err != nil {
		return nil, err
	}
	assembly, err := kernels.Lattice(p.Assembly)
	if err != nil {
		return nil, err
	}
	fast, err := assemblyFiles(assembly, avx512(p.table("AVX2", "AVX512"), "AVX512F", "AVX512BW", "AVX512BITALG"), avx2(p.table("AVX2", "AVX2")))
	return append(append(driverFiles(latticeDriver), entries, plain), fast...), err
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
	d.addGeneratedFor("generatedFor", sizes)
	return d
}

// portable ends the names of the kernels in plain Go.
const portable = "Portable"

// table returns a value of type kernels. The names of the kernels that have a
// form in AVX-512 end in wideSuffix, and the others in suffix.
func (p latticePlan) table(suffix, wideSuffix string) jen.Code {
	array := func(field, length string, entries []jen.Code) jen.Code {
		return jen.Id(field).Op(":").Index(jen.Id(length).Op("+").Lit(1)).Id(field + "Kernel").Add(lines(entries...))
	}
	need := p.Assembly
	if suffix == portable {
		need = p.Portable
	}
	byLookups := func(field, suffix string, needed []int) jen.Code {
		var entries []jen.Code
		for _, lookups := range needed {
			entries = append(entries, jen.Lit(lookups).Op(":").Id(fmt.Sprint(field, lookups, suffix)))
		}
		return array(field, "maxLookups", entries)
	}
	var extends []jen.Code
	for _, width := range need.Widths {
		name := fmt.Sprint("extend", width, suffix)
		if suffix == portable {
			name = "extend" + suffix // one loop serves every width
		}
		extends = append(extends, jen.Lit(width).Op(":").Id(name))
	}
	fields := []jen.Code{
		array("extend", "maxWidth", extends),
		byLookups("count", wideSuffix, need.Counting), byLookups("probe", wideSuffix, need.Booking), byLookups("gather", suffix, need.Booking),
		id("filter").Op(":").Id("filter" + wideSuffix),
	}
	for _, field := range []string{"book", "tally", "dot"} {
		fields = append(fields, jen.Id(field).Op(":").Id(field+suffix))
	}
	if need.Prefix {
		var meets []jen.Code
		for layers := 1; layers <= kernels.MaxLayers; layers++ {
			meet := id(fmt.Sprint("meet", layers, wideSuffix))
			if suffix == portable {
				meet = id("meetPortable").Call(jen.Lit(layers))
			}
			meets = append(meets, jen.Lit(layers).Op(":").Add(meet))
		}
		fields = append(fields, array("meet", "maxLayers", meets),
			id("sift").Op(":").Id("sift"+wideSuffix), id("spill").Op(":").Id("spill"+wideSuffix),
			id("slice").Op(":").Id("slice"+suffix), id("fill").Op(":").Id("fill"+suffix))
	}
	return jen.Id("kernels").Add(lines(fields...))
}
