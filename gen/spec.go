// Package gen writes N-Queens solvers that are specialised for given sizes. It
// is the library behind the queensgen command.
//
// It is a small compiler. A [Spec] says what to write. Package internal/plan
// decides what code each size and row gets, and the emitters here turn that
// into Go, with jennifer, and into assembly, with avo. What does not depend on
// the size is written once, under internal/, and copied.
package gen

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/queens/queens/gen/internal/plan"
)

// A Spec says what to generate. The same spec always gives the same bytes.
type Spec struct {
	Variant string // the name of one of [Variants]
	Sizes   []int  // from 1 to 32, in any order
	Package string // the name in the package clause
	Test    bool   // also write a test that verifies the generated functions
}

// Validate returns the reason, if any, that nothing can be generated for s.
func (s Spec) Validate() error {
	if _, err := variantNamed(s.Variant); err != nil {
		return err
	}
	if len(s.Sizes) == 0 {
		return fmt.Errorf("no size is given: choose from 1 to %d", plan.MaxSize)
	}
	for _, n := range s.Sizes {
		if n < 1 || n > plan.MaxSize {
			return fmt.Errorf("the size %d is outside the limit of 1 to %d", n, plan.MaxSize)
		}
	}
	if !token.IsIdentifier(s.Package) || s.Package == "_" {
		return fmt.Errorf("%q is not a name for a Go package", s.Package)
	}
	return nil
}

// render returns the spec's files, whole.
func (s Spec) render() ([]file, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	v, err := variantNamed(s.Variant)
	if err != nil {
		return nil, err
	}
	s.Sizes = slices.Compact(slices.Sorted(slices.Values(s.Sizes)))
	files, err := v.files(s.Sizes)
	if err != nil {
		return nil, err
	}
	if s.Test {
		test, err := v.testFile(s.Sizes)
		if err != nil {
			return nil, err
		}
		files = append(files, test)
	}
	for i := range files {
		if err := files[i].complete(s); err != nil {
			return nil, err
		}
	}
	return files, nil
}
