// Package header recognises the files that queensgen wrote, in this release or an earlier one.
// It is apart from package gen so that a program can use it without linking the generator.
package header

import (
	"regexp"
	"strconv"

	"github.com/queens/queens/gen/internal/marker"
)

var countFunction = regexp.MustCompile(`(?m)^func Count([1-9]\d?)\(`)

// Read returns the variant that the header of a Go or assembly file names, or "" if queensgen did not write the file.
// It also returns the sizes for which that file has a function such as Count12, in the file's order.
func Read(text []byte) (variant string, sizes []int) {
	variant, _ = marker.Find(text)
	if variant == "" {
		return "", nil
	}
	for _, match := range countFunction.FindAllSubmatch(text, -1) {
		n, _ := strconv.Atoi(string(match[1])) // it is one digit or two
		sizes = append(sizes, n)
	}
	return variant, sizes
}
