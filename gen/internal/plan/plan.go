// Package plan decides what code each size of board gets. A plan is a plain
// value: the emitters in package gen turn it into Go and assembly, and make no
// choice of their own.
package plan

// MaxSize is the largest board whose rows fit the generated code's words.
const MaxSize = 32
