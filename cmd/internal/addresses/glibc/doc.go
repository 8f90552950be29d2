// Package glibc keeps the C library from using up the address limit that ulimit -v sets.
// A command imports it for that effect alone.
//
// In a build with cgo, which go install makes by default, glibc reserves a stack of 8 MB
// and a heap of 64 MB for each thread of the Go runtime. Go uses almost none of either,
// but dies when its own heap or a new thread then finds no addresses. glibc reads both
// sizes only as a process starts, so under a limit the process starts itself again.
package glibc

// StackSize is the stack of each thread under an address limit, in bytes.
const StackSize = 256 << 10
