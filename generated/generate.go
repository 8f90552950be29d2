// Package generated holds what queensgen writes for n = 1 to 32, a package for
// each variant. This is its only hand-written file.
package generated

//go:generate go run ../cmd/queensgen -n 1-32 -variant unrolled -o unrolled -pkg unrolled
//go:generate go run ../cmd/queensgen -n 1-32 -variant lattice -o lattice -pkg lattice
//go:generate go run ../cmd/queensgen -n 1-32 -variant sweep -o sweep -pkg sweep
