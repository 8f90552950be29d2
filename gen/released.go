package gen

// releasedFiles has the name of every file that a release has written, or that the next will write,
// by variant and without the prefix. A test fails until a new name is here. A released name stays for good.
//
// A run removes such a file once its variant has no use for it. It removes no other,
// since a file of the user's may have begun as a copy of ours.
var releasedFiles = map[string][]string{
	"unrolled": {"unrolled.go"},
	"nested":   {"nested.go"},
	"lattice": {
		"batches.go", "cache.go", "class.go", "cost.go", "count.go", "counting.go", "cover.go", "crew.go",
		"cycles.go", "dispatch_amd64.go", "dispatch_arm64.go", "dispatch_other.go", "fixed.go", "forecast.go",
		"guide.go", "hits.go", "join.go", "kernels.go", "kernels_amd64.s", "kernels_arm64.s", "lanes.go",
		"lattice.go", "layers.go", "leaves.go", "lookups.go", "matrix.go", "memory.go", "memoryforecast.go",
		"meter.go", "mirrors.go", "pace.go", "pass.go", "paths.go", "placements.go", "plan.go", "plan1.go",
		"plan1cost.go", "plan1spread.go", "plan2.go", "plan2cost.go", "pool.go", "portable.go", "prefix.go",
		"prefixkernels.go", "product.go", "productkernels.go", "rules.go", "sheetmaker.go", "sheets.go",
		"shelf.go", "sizes.go", "span.go", "split.go", "spread.go", "stream.go", "sums.go", "symmetry.go",
		"tables.go", "tasks.go", "tree.go", "units.go", "worker.go",
	},
	"sweep": {
		"cases.go", "chunk.go", "dispatch_amd64.go", "dispatch_arm64.go", "dispatch_other.go",
		"kernels_amd64.s", "kernels_arm64.s", "keys.go", "paths.go", "portable.go", "problem.go",
		"roots.go", "search.go", "sizes.go", "sort.go", "stages.go",
	},
}
