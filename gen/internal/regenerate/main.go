// Regenerate writes every variant at every size into a folder of its name. It is
// what go generate runs in generated/.
package main

import (
	"log"

	"github.com/queens/queens/gen"
	"github.com/queens/queens/gen/internal/plan"
)

func main() {
	var sizes []int
	for n := 1; n <= plan.MaxSize; n++ {
		sizes = append(sizes, n)
	}
	for _, v := range gen.Variants() {
		if err := gen.Write(v.Name, gen.Spec{Variant: v.Name, Sizes: sizes, Package: v.Name}); err != nil {
			log.Fatal(err)
		}
	}
}
