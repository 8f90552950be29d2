package gen

import (
	"embed"
	"fmt"
	"strings"

	"github.com/queens/queens/gen/internal/plan"
)

// A Variant is one kind of solver that can be generated.
type Variant struct {
	Name    string // as [Spec] takes it
	Summary string // what it is for, in a line
}

// A variant is everything that is known of one kind of solver.
type variant struct {
	Variant

	// files plans the code for rising sizes, and emits it.
	files func(sizes []int) ([]file, error)

	// driver holds the hand-written code with the variant's general entry, and
	// the adapter through which a generated test reaches it.
	driver embed.FS

	// lists says that each size has a Solutions function and a Problem type beside its Count.
	lists bool

	// inStages says whether a search of the size starts as backtracking, and goes on in
	// batches. It is nil if none does.
	inStages func(n int) bool
}

// variants is the one table of variants. The default comes first.
var variants = []variant{
	{
		Variant: Variant{"unrolled", "the fastest in one file of plain Go, which joins your package"},
		files:   unrolledFiles, driver: unrolledDriver, lists: true,
		inStages: func(n int) bool { return plan.Unrolled(n).Packs() },
	},
	{
		Variant: Variant{"nested", "the textbook unrolling, a loop for each row; one file as well"},
		files:   nestedFiles, driver: nestedDriver, lists: true,
	},
	{
		Variant: Variant{"lattice", "the fastest counter, a package of its own; it lists no boards"},
		files:   latticeFiles, driver: latticeDriver,
	},
	{
		Variant: Variant{"sweep", "the fastest lister, a package of its own"},
		files:   sweepFiles, driver: sweepDriver, lists: true,
		inStages: func(int) bool { return true },
	},
}

// Variants returns every variant. The first is queensgen's default.
func Variants() (all []Variant) {
	for _, v := range variants {
		all = append(all, v.Variant)
	}
	return all
}

func variantNamed(name string) (variant, error) {
	var names []string
	for _, v := range variants {
		if v.Name == name {
			return v, nil
		}
		names = append(names, v.Name)
	}
	return variant{}, fmt.Errorf("unknown variant %q: choose from %s", name, strings.Join(names, ", "))
}
