package kernels

import (
	"github.com/queens/queens/gen/internal/lattice"
	"github.com/queens/queens/gen/internal/vec"
)

// The lattice driver's types, spelled out. A driver that differs does not compile.
const (
	blocksType = "[][4]uint64"
	tablesType = "*[4096][4]uint64"
	matrixType = "[][8]uint32"
)

// Lattice returns the kernels of the lattice counter that are needed.
func Lattice(need lattice.Need) (all []Kernel) {
	if need.Prefix {
		all = prefixJoin()
	}
	for _, lookups := range need.Counting {
		all = append(all, numbered("count", lookups, countSignature, count))
	}
	for _, lookups := range need.Hits {
		all = append(all,
			numbered("probe", lookups, probeSignature, probe),
			numbered("gather", lookups, gatherSignature, gather))
	}
	return append(all,
		Kernel{"scatter", scatterSignature, scatter, eachSet},
		Kernel{"widen", widenSignature, widen, baseSet},
		Kernel{"slice", sliceSignature, slice, eachSet},
		Kernel{"fill", fillSignature, fill, eachSet},
		Kernel{"tally", tallySignature, tally, baseSet},
		Kernel{"filter", filterSignature, filter, eachSet},
		Kernel{"dot", dotSignature, dot, baseSet},
		Kernel{"unstrip", unstripSignature, unstrip, baseSet},
		Kernel{"interleave", interleaveSignature, interleave, baseSet},
		Kernel{"product", productSignature, product, baseSet})
}

// field reads one number of a record.
func field(m vec.Machine, record vec.Mem, i int) vec.Word {
	return m.Read(vec.Lane16, record.Plus(2*i))
}

// entries looks up a record's entry in each table.
func entries(m vec.Machine, tables vec.Word, record vec.Mem) func(i int) vec.Mem {
	return func(i int) vec.Mem { return vec.Indexed(tables, field(m, record, i), 8) }
}

// agreeing returns the lanes that a record's placement leaves alone.
func agreeing(m vec.Machine, tables vec.Word, record vec.Mem, lookups int) vec.Vector {
	return vec.Intersection(m, m.Widest(), lookups, entries(m, tables, record))
}
