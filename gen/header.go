package gen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/queens/queens/gen/internal/marker"
)

// hasVariantHeader reports whether a file's text is marked as one of the spec's variant.
func (s Spec) hasVariantHeader(text []byte) bool {
	variant, _ := marker.Find(text)
	return variant == s.Variant
}

// header gives the command for the folder that the file is in, and so holds no path.
func (s Spec) header() string {
	command := fmt.Sprintf("go tool queensgen -n %s -variant %s -pkg %s", sizesText(s.Sizes), s.Variant, s.Package)
	if s.Test {
		command += " -test"
	}
	return marker.Line(s.Variant) + "\n// To make it again, run in this folder: " + command + "\n"
}

// sizesText writes rising sizes as in 4,8,10-12.
func sizesText(sizes []int) string {
	var parts []string
	for len(sizes) > 0 {
		run := 1
		for run < len(sizes) && sizes[run] == sizes[0]+run {
			run++
		}
		part := strconv.Itoa(sizes[0])
		if run > 1 {
			part += "-" + strconv.Itoa(sizes[run-1])
		}
		parts, sizes = append(parts, part), sizes[run:]
	}
	return strings.Join(parts, ",")
}
