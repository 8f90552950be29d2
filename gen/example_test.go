package gen_test

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/queens/queens/gen"
)

func Example() {
	dir, err := os.MkdirTemp("", "queens")
	if err != nil {
		log.Fatal(err)
	}
	spec := gen.Spec{Variant: "unrolled", Sizes: []int{8, 12}, Package: "puzzle"}
	fmt.Println(spec.Validate())
	fmt.Println(errors.Is(gen.Check(dir, spec), gen.ErrStale))
	fmt.Println(gen.Write(dir, spec))
	fmt.Println(gen.Check(dir, spec))
	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <nil>
	// true
	// <nil>
	// <nil>
}
