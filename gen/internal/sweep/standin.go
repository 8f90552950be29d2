// Package sweep is the part of the vector lister that is ordinary Go. The
// generator copies every file here but this one and the tests, and adds the
// assembly and the sizes.
//
// This file stands in for those, so that the package builds and is tested on its own.
package sweep

func generatedFor(n int) bool { return n >= 1 && n <= 32 }

var kernelPaths = []kernelPath{{"portable", true, &portableKernels}}
