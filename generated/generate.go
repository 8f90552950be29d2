// Package generated holds what queensgen writes for n = 1 to 32, a package for
// each variant. This is its only hand-written file.
package generated

//go:generate go run ../gen/internal/regenerate
